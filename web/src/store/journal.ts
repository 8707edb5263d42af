// Edits on their way to the database. A write there takes a moment, and is lost if the tab closes
// first. Local storage is written at once, so each edit waits here until it is safe.

import { type CellRecord, type Content, decode, encode, type Version } from "./record";
import { fieldsOf, keysUnder, newId, read, write } from "./storage";

const KEY = "pending/";
const FORMAT = 2;
const TAB = newId();
/** A tab that is still open has cleared or changed its entry by then. */
const PATIENCE_MS = 300;

export interface Pending {
  id: string;
  content: Content;
  /** The version that was edited, and then any that was being written. */
  bases: Version[];
}

function light({ revision, content }: Version): object {
  const bare = ({ results: _, attachments: __, ...cell }: CellRecord): CellRecord => cell;
  const deleted = content.deleted.map((old) => ({ ...old, cell: bare(old.cell) }));
  return encode({ revision, content: { ...content, cells: content.cells.map(bare), deleted } });
}

/** Results and photos are too large to write at each keystroke, and go in only if `isWhole`. */
export function note({ id, content, bases }: Pending, isWhole: boolean): void {
  const latest = (isWhole ? encode : light)({ revision: "", content });
  const entry = { format: FORMAT, id, latest, bases: bases.map(light) };
  write(`${KEY}${TAB}/${id}`, JSON.stringify(entry));
}

export function strike(id: string): void {
  write(`${KEY}${TAB}/${id}`, null);
}

/** Hands on what closed tabs left. `take` must note it again, as this tab's own. */
export async function recover(take: (pending: Pending) => void): Promise<void> {
  const entries = keysUnder(KEY).map((key) => [KEY + key, read(KEY + key)] as const);
  if (entries.length > 0) await new Promise((resume) => setTimeout(resume, PATIENCE_MS));
  for (const [key, json] of entries) {
    const { id, latest, bases } = fieldsOf(json ?? "", FORMAT) ?? {};
    const content = decode(latest)?.content;
    if (read(key) !== json || typeof id !== "string" || !content || !Array.isArray(bases)) continue;
    write(key, null);
    take({ id, content, bases: bases.flatMap((base) => decode(base) ?? []) });
  }
}
