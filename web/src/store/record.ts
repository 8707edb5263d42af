// The stored form of a notebook. A later format must migrate this one, as this does format 1.

import type { Files, Piece, Results } from "../engine/protocol";
import { newId } from "./storage";

const FORMAT = 2;

/** Where a result came from. */
export interface Basis {
  /** The fingerprint of the seed, the cell and those above it, as they were when it ran. */
  stamp: string;
  /** Whether its session had done anything other than what Run all does. */
  isOutOfOrder?: boolean;
}

/** Its `results` and `attachments` are replaced and never changed, so copies may share them. */
export interface CellRecord extends Piece {
  id: string;
  /** `made` grows with each run, on whichever device. It tells which of two results is the later. */
  results?: Results & { basis?: Basis; made?: number };
}

/** A cell that can be restored: where it stood, and the ids of its neighbours. */
export interface Deleted {
  cell: CellRecord;
  index: number;
  after?: string;
  before?: string;
}

/** For each device, a number that grows with each edit there. It tells which version is newer. */
export type Edits = Record<string, number>;

export interface Content {
  name: string;
  /** Whether the pupil chose the name, which makes it the title of the page to hand in. */
  isNamed?: boolean;
  cells: CellRecord[];
  /** Where its random choices begin. It is given one when it is first opened. */
  seed?: number;
  /** The latest last. */
  deleted: Deleted[];
  /** In milliseconds since 1970. */
  updated: number;
  trashed: boolean;
  /** Empty for a lesson that has only been run. */
  edits: Edits;
  /** The path of the lesson that this is a copy of. */
  lesson?: string;
  /** In such a copy, the fingerprint of the cells if they had the Done mark. */
  passedWork?: string;
  /** What it imports, if that came in its link and is not among the pupil's notebooks. */
  carried?: Files;
  /** The rest of the `.ipynb` that it came from. */
  jupyter?: object;
}

/** `revision` is new for each write. */
export interface Version {
  revision: string;
  content: Content;
}

/** Two tabs that open one lesson give its cells the same ids. */
function withIds(pieces: Piece[]): CellRecord[] {
  const taken = new Set<string>();
  return pieces.map((piece, index) => {
    const wanted = piece.id ?? `cell-${index + 1}`;
    const id = taken.has(wanted) ? newId() : wanted;
    taken.add(id);
    return { ...piece, id };
  });
}

export function contentOf(name: string, cells: Piece[]): Content {
  return { name, cells: withIds(cells), deleted: [], updated: 0, trashed: false, edits: {} };
}

export function copyOf(content: Content): Content {
  const cells = content.cells.map((cell) => ({ ...cell }));
  const deleted = content.deleted.map((old) => ({ ...old, cell: { ...old.cell } }));
  return { ...content, cells, deleted };
}

export function encode({ revision, content }: Version): object {
  return { format: FORMAT, revision, ...content };
}

function isPiece(value: Partial<Piece> | null | undefined): boolean {
  return (
    ["code", "markdown", "raw"].includes(value?.kind ?? "") &&
    typeof value?.text === "string" &&
    ["string", "undefined"].includes(typeof value.lang) &&
    ["boolean", "undefined"].includes(typeof value.hint)
  );
}

export function isEdits(value: unknown): value is Edits {
  return value instanceof Object && Object.values(value).every(Number.isFinite);
}

function isSeed(value: unknown): value is number {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

/** Whether it has all that both formats have. */
function isSound({ name, cells, deleted, updated, lesson }: Partial<Content>): boolean {
  return (
    typeof name === "string" &&
    typeof updated === "number" &&
    ["string", "undefined"].includes(typeof lesson) &&
    Array.isArray(cells) &&
    cells.every(isPiece) &&
    Array.isArray(deleted) &&
    deleted.every((old) => isPiece(old?.cell) && typeof old.index === "number")
  );
}

/** Undefined for a record that is damaged, or from a later release. */
export function decode(record: unknown): Version | undefined {
  const { format, revision, ...content } = Object(record) as Content & Record<string, unknown>;
  const isWhole =
    format === FORMAT &&
    isSound(content) &&
    isEdits(content.edits) &&
    (content.seed === undefined || isSeed(content.seed));
  if (!isWhole) return undefined;
  return { revision: String(revision), content: { ...content, cells: withIds(content.cells) } };
}

/** What the first release kept in local storage. It was last edited on this `device`. */
export function fromFormat1(fields: object | undefined, device: string): Content | undefined {
  if (!fields || !isSound(fields)) return undefined;
  const { name, cells, deleted, updated, trashed, lesson } = fields as Content;
  const wasUnnamed = /^(My notebook|自分のノート|Untitled|名前なし)$/.test(name);
  return {
    ...contentOf(name, cells),
    deleted: deleted.map(({ cell, index }) => ({ cell: { ...cell, id: newId() }, index })),
    isNamed: !wasUnnamed && lesson === undefined,
    updated,
    trashed: trashed === true,
    edits: { [device]: updated },
    lesson,
  };
}
