// Putting together what two tabs have each made of one notebook.

import { type CellRecord, type Content, copyOf, type Edits } from "./record";
import { newId } from "./storage";

/** One stretch of a text, and what takes its place. */
export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** The shortest stretch that holds every difference, with no character cut in half. */
export function changeBetween(old: string, fresh: string): Change {
  const [before, after] = [[...old], [...fresh]];
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const from = before.slice(0, start).join("").length;
  const kept = before.slice(before.length - end).join("").length;
  return { from, to: old.length - kept, insert: fresh.slice(from, fresh.length - kept) };
}

/** Undefined if both have changed the same stretch. */
function mergeText(base: string, mine: string, theirs: string): string | undefined {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const [a, b] = [changeBetween(base, theirs), changeBetween(base, mine)];
  const [first, second] = a.to <= b.from ? [a, b] : [b, a];
  if (first.to > second.from) return undefined;
  const between = base.slice(first.to, second.from);
  return base.slice(0, first.from) + first.insert + between + second.insert + base.slice(second.to);
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Theirs for each field that only they have changed, and otherwise mine. */
function mergeFields<T extends object>(base: Partial<T>, mine: T, theirs: T): T {
  const merged = { ...mine };
  for (const key of Object.keys({ ...mine, ...theirs }) as (keyof T)[]) {
    const isTheirChange = isSame(mine[key], base[key]) && !isSame(theirs[key], base[key]);
    if (isTheirChange) merged[key] = theirs[key];
  }
  return merged;
}

/** If the two texts cannot be put together, each gets a cell. */
function mergeCell(
  base: CellRecord | undefined,
  mine: CellRecord,
  theirs: CellRecord,
): CellRecord[] {
  const text = base ? mergeText(base.text, mine.text, theirs.text) : mine.text;
  if (text === undefined || (!base && text !== theirs.text)) {
    return [{ ...mine }, { ...theirs, id: newId() }];
  }
  const merged = { ...mergeFields(base ?? {}, mine, theirs), text };
  if (theirs.attachments) merged.attachments = { ...theirs.attachments, ...mine.attachments };
  return [merged];
}

function byId(cells: CellRecord[]): Map<string, CellRecord> {
  return new Map(cells.map((cell) => [cell.id, cell]));
}

function mergeCells(base: CellRecord[], mine: CellRecord[], theirs: CellRecord[]): CellRecord[] {
  const [old, own, other] = [byId(base), byId(mine), byId(theirs)];
  const common = (ids: Iterable<string>): string[] =>
    [...ids].filter((id) => old.has(id) && own.has(id));
  const haveIMoved = !isSame(common(own.keys()), common(old.keys()));
  const order = [...(haveIMoved ? own : other).keys()];
  let place = 0;
  for (const id of (haveIMoved ? other : own).keys()) {
    if (!order.includes(id)) order.splice(place, 0, id);
    place = order.indexOf(id) + 1;
  }
  return order.flatMap((id) => {
    const [a, b] = [own.get(id), other.get(id)];
    if (a && b) return mergeCell(old.get(id), a, b);
    // An edit outweighs a deletion.
    const only = a ?? b;
    return only && only.text !== old.get(id)?.text ? [{ ...only }] : [];
  });
}

/** Whether `a` has seen every edit that `b` has. */
export function covers(a: Edits, b: Edits): boolean {
  return Object.entries(b).every(([device, edit]) => (a[device] ?? 0) >= edit);
}

/** The devices may come in any order: a script's header sorts them. */
export function areSameEdits(a: Edits, b: Edits): boolean {
  return covers(a, b) && covers(b, a);
}

export function latestEdits(a: Edits, b: Edits): Edits {
  const devices = Object.keys({ ...a, ...b });
  return Object.fromEntries(devices.map((id) => [id, Math.max(a[id] ?? 0, b[id] ?? 0)]));
}

/** Both began as `base`. The result shares no cell with any of them. */
export function merge(base: Content, mine: Content, theirs: Content): Content {
  const merged = mergeFields(base, mine, theirs);
  merged.cells = mergeCells(base.cells, mine.cells, theirs.cells);
  const placed = new Set(merged.cells.map(({ id }) => id));
  merged.deleted = [...theirs.deleted, ...mine.deleted].filter(
    ({ cell }) => !placed.has(cell.id) && placed.add(cell.id),
  );
  if (![mine, theirs].some(({ edits }) => areSameEdits(edits, base.edits))) {
    merged.edits = latestEdits(mine.edits, theirs.edits);
  }
  return copyOf(merged);
}
