// The stored form of a notebook. A later format must migrate this one.

import type { Piece } from "../engine/protocol";
import { fieldsOf } from "./storage";

const FORMAT = 1;

export interface Content {
  name: string;
  cells: Piece[];
  /** The cells that can be restored and where they stood, the latest last. */
  deleted: { cell: Piece; index: number }[];
  /** In milliseconds since 1970. */
  updated: number;
  trashed: boolean;
  /** The path of the lesson that this is a copy of. */
  lesson?: string;
}

export function contentOf(name: string, cells: Piece[]): Content {
  return { name, cells, deleted: [], updated: 0, trashed: false };
}

export function encode(content: Content): string {
  return JSON.stringify({ format: FORMAT, ...content });
}

function isPiece(value: Partial<Piece> | null | undefined): boolean {
  return (
    ["code", "markdown", "raw"].includes(value?.kind ?? "") &&
    typeof value?.text === "string" &&
    ["string", "undefined"].includes(typeof value.lang) &&
    ["boolean", "undefined"].includes(typeof value.hint)
  );
}

/** Undefined for a record that is damaged, or from a later release. */
export function decode(json: string): Content | undefined {
  const { name, cells, deleted, updated, trashed, lesson } = fieldsOf(json, FORMAT) ?? {};
  const isSound =
    typeof name === "string" &&
    typeof updated === "number" &&
    Array.isArray(cells) &&
    cells.every(isPiece) &&
    Array.isArray(deleted) &&
    deleted.every((old) => isPiece(old?.cell) && typeof old.index === "number");
  if (!isSound) return undefined;
  const content = { name, cells, deleted, updated, trashed: trashed === true };
  return typeof lesson === "string" ? { ...content, lesson } : content;
}
