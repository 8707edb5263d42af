// The contest's entries. Each has a record of its own, so two tabs cannot overwrite each other.

import type { HandedStrategy, Identity, Source } from "../engine/protocol";
import { fieldsOf, keysUnder, newId, read, type Trouble, write } from "./storage";

export const KEY = "entry/";
const FORMAT = 1;

export interface Entry {
  id: string;
  name: string;
  source: Source;
  /** Grows with each entry, and decides which of two equal names is numbered. */
  order: number;
  /** Whose it is, as far as its hand-ins have said. */
  identity?: Identity;
  version?: HandedStrategy["version"];
  /** The code that it had before the latest replacement. */
  previous?: Source;
  /** A fingerprint of each hand-in that it has had, so that an old one does not come back. */
  history?: string[];
}

/** Those that could not be stored. */
const unsaved = new Map<string, Entry>();
let lastOrder = 0;

function stored(id: string): Entry[] {
  const { format: _, ...fields } = fieldsOf(read(KEY + id) ?? "", FORMAT) ?? {};
  const { name, source, order } = fields;
  const isSound = typeof name === "string" && typeof order === "number" && source instanceof Object;
  return isSound ? [{ ...fields, id, name, source: source as Source, order }] : [];
}

export function allEntries(): Entry[] {
  const saved = keysUnder(KEY).filter((id) => !unsaved.has(id));
  const entries = [...saved.flatMap(stored), ...unsaved.values()];
  return entries.sort((a, b) => a.order - b.order);
}

export function newEntry(name: string, source: Source): Entry {
  lastOrder = Math.max(lastOrder + 1, Date.now());
  return { id: newId(), name, source, order: lastOrder };
}

export function keepEntry(entry: Entry): Trouble | undefined {
  const { id, ...fields } = entry;
  const trouble = write(KEY + id, JSON.stringify({ format: FORMAT, ...fields }));
  if (trouble) unsaved.set(id, entry);
  else unsaved.delete(id);
  return trouble;
}

export function removeEntry({ id }: Entry): void {
  unsaved.delete(id);
  write(KEY + id, null);
}
