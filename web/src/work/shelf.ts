// All of the pupil's notebooks: loading them, naming them, and what they import from each other.

import { Failure } from "../engine/failure";
import type { Files, Piece } from "../engine/protocol";
import { readAll } from "../store/database";
import { Draft, report } from "../store/draft";
import { recover } from "../store/journal";
import { migrate } from "../store/migration";
import { allPacks } from "../store/packs";
import { contentOf, decode } from "../store/record";
import { read, troubleOf } from "../store/storage";
import { t } from "../words";
import { cellsOf } from "./lessons";

/** The text of each record that cannot be opened, by its id. These are never written over. */
export const unreadable: Map<string, string> = new Map();

function outOfReach(): Failure {
  return Failure.of(
    t(
      "the browser would not open your notebooks just now",
      "ブラウザーが、保存してあるノートを開けませんでした",
    ),
    t(
      "Miyama has erased nothing. Try again, or close the browser and open it afresh.",
      "Miyama は何も消していません。もう一度ためすか、ブラウザーをとじて開き直してください。",
    ),
  );
}

export async function loadNotebooks(): Promise<void> {
  const left = await migrate();
  const records = await readAll().catch((error) => {
    // To start with an empty shelf would tell the pupil that their notebooks are gone.
    const hasSavedBefore = read("device") !== null;
    if (troubleOf(error) === "dropped" && hasSavedBefore) throw outOfReach();
    report("blocked");
  });
  for (const [id, record] of records ?? []) {
    const version = decode(record);
    if (version) Draft.fromStore(id, version);
    else unreadable.set(id, JSON.stringify(record));
  }
  for (const [id, content] of left) {
    if (typeof content === "string") unreadable.set(id, content);
    else if (!Draft.open(id)) Draft.fromStore(id, { revision: "", content });
  }
  await recover(Draft.resume);

  addEventListener("pagehide", Draft.noteAll);
  document.addEventListener("visibilitychange", () => document.hidden && Draft.noteAll());
  // A page that comes back from the browser's history has missed what other tabs said.
  addEventListener("pageshow", async ({ persisted }) => {
    const all = persisted ? await readAll().catch(() => undefined) : undefined;
    for (const id of all?.keys() ?? []) void Draft.hear(id);
  });
}

/** A lesson that has only been run follows this release's wording, and keeps its results. */
export function lessonDraft(path: string, name: string, cells: Piece[]): Draft {
  const draft = Draft.open(path) ?? Draft.fresh(name, cells, path);
  if (draft.isWork) return draft;
  const [old, content] = [draft.content.cells, contentOf(name, cells)];
  for (const cell of content.cells) {
    cell.results = old.find(({ id, text }) => id === cell.id && text === cell.text)?.results;
  }
  draft.content = { ...content, seed: draft.content.seed };
  return draft;
}

/** The pupil's own, less the deleted. */
export function ownNotebooks(): Draft[] {
  return Draft.all().filter(({ isLesson, content }) => !isLesson && !content.trashed);
}

/** One system writes ゲ as one character, and another as two. */
export function isSameName(a: string, b: string): boolean {
  return a.normalize() === b.normalize();
}

/** `wanted`, with a number after it if it is taken. */
export function numbered(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted} (${number})`;
  return name;
}

/** A name that no notebook has but `owner`. */
export function freeName(wanted: string, owner?: Draft): string {
  const others = ownNotebooks().filter((draft) => draft !== owner);
  const isTaken = (name: string): boolean =>
    others.some(({ content }) => isSameName(content.name, name));
  return numbered(wanted.normalize(), isTaken);
}

export function codeOf(cells: Piece[]): Piece[] {
  const code = cells.filter(({ kind }) => kind === "code");
  return code.map(({ kind, text, error, check, model }) => ({ kind, text, error, check, model }));
}

function asks({ kind, text }: Piece): boolean {
  return kind === "code" && /import|--against|--rules/.test(text.normalize("NFKC"));
}

/** The scripts of the packs, each by its path there and by its path from its own top folder. */
export function importableFromPacks(cells: Piece[]): Files {
  const scripts = cells.some(asks)
    ? allPacks().flatMap(({ scripts }) => Object.entries(scripts))
    : [];
  const named = scripts.flatMap(([path, script]) =>
    [path, path.replace(/^[^/]+\//, "")].map((name) => [name, codeOf(cellsOf(script))]),
  );
  return Object.fromEntries(named);
}

/** What `import` or `:play` in these cells could ask for: lessons by path, the rest by name. */
export function importable(cells: Piece[], carried: Files = {}): Files {
  if (!cells.some(asks)) return {};
  const drafts = Draft.all().filter(({ content }) => !content.trashed);
  // Of two with one name, the later edited comes last and wins.
  const stored = drafts.reverse().map(({ id, isLesson, content }): [string, Piece[]] => {
    return [isLesson ? id : content.name, codeOf(content.cells)];
  });
  const files = [
    ...Object.entries(importableFromPacks(cells)),
    ...stored,
    ...Object.entries(carried),
  ].flatMap(([name, code]) => ["NFC", "NFD"].map((form) => [name.normalize(form), code]));
  return Object.fromEntries(files);
}
