// Where a notebook from a file goes. Whichever version gives way is kept among the deleted.
//
// Two notebooks are versions of one just when they have the same id. A name is only a label, and
// `names.ts` makes the labels differ once a whole opening has been merged.

import { fileName } from "../device/files";
import { Draft } from "../store/draft";
import { areSameEdits, covers, latestEdits } from "../store/merge";
import type { CellRecord, Content } from "../store/record";
import { say, t, type Words } from "../words";
import { saveVersion } from "../work/deleted";
import { hasPassed, setPassed } from "../work/progress";
import { workIn } from "../work/scripts";
import type { Arrival } from "./arrivals";
import { askWhichToKeep } from "./question";

export type Outcome = "added" | "replaced" | "restored" | "unchanged" | "older";

export interface Merged {
  outcome: Outcome;
  /** The notebook to show for it, and then any other that was written. */
  drafts: [Draft, ...Draft[]];
  /** Whether the first of those has just taken its cells from the file. */
  hasNewCells?: boolean;
}

/** Only for a version that the other was made from. */
const OLDER = t(" (older version)", "（前のもの）");
const FROM_FILE = t(" (from the file)", "（ファイルから）");
const FROM_DEVICE = t(" (from this device)", "（この端末から）");

function hasHistory({ edits }: Content): boolean {
  return Object.keys(edits).length > 0;
}

function areSameOutputs(a: CellRecord | undefined, b: CellRecord): boolean {
  return JSON.stringify(a?.results?.outputs) === JSON.stringify(b.results?.outputs);
}

/** A notebook that already holds all of this version, as one that an earlier opening made does. */
function holderOf({ id, content }: Arrival, among: Draft[] = Draft.all()): Draft | undefined {
  const lesson = id?.includes("/") ? id : content.lesson;
  const bare = (name: string): string =>
    fileName(name.normalize().replace(/( \(.*\)|（.*）)$/, ""));
  const isKin = (draft: Draft): boolean =>
    (lesson !== undefined && draft.lesson === lesson) ||
    bare(draft.content.name) === bare(content.name);
  const work = workIn(content.cells);
  const holdsAll = ({ content: { cells } }: Draft): boolean =>
    workIn(cells) === work &&
    content.cells.every((cell, index) => !cell.results || areSameOutputs(cells[index], cell));
  return among.filter(isKin).find(holdsAll);
}

function setAside(draft: Draft, version: Arrival, label: Words): Draft {
  const others = Draft.all().filter((other) => other !== draft);
  const holder = holderOf(version, others);
  if (holder && (holder.content.passedWork || !version.isPassed)) return holder;
  const name = version.content.name + say(label);
  return saveVersion(draft, { ...version.content, name, trashed: true }, version.isPassed);
}

/** A number after a name tells notebooks apart on one device, and is no new name for another. */
function newerName(mine: Content, theirs: Content): string {
  const bare = ({ name }: Content): string => name.replace(/ \(\d+\)$/, "");
  return bare(mine) === bare(theirs) ? mine.name : theirs.name;
}

function add({ id, content, isPassed }: Arrival): Merged {
  const draft = (id && Draft.open(id)) || Draft.fresh("", [], id);
  draft.replace(content);
  // A file with no history of its own counts as an edit here.
  if (hasHistory(content)) draft.keep();
  else draft.save();
  if (isPassed) setPassed(draft.id, true);
  return { outcome: "added", drafts: [draft], hasNewCells: true };
}

/** Running is no edit, so each cell keeps whichever result was made later. */
function withLaterResult(mine: CellRecord, theirs: CellRecord | undefined): CellRecord {
  if (theirs?.text !== mine.text) return mine;
  const made = ({ results }: CellRecord): number => (results ? (results.made ?? 0) : -1);
  const cell = { ...mine, jupyter: mine.jupyter ?? theirs.jupyter };
  if (made(theirs) <= made(mine)) return cell;
  const isVouchedFor = mine.results?.state === "current" && areSameOutputs(mine, theirs);
  const results = isVouchedFor && mine.results ? mine.results : theirs.results;
  return { ...cell, results: results && { ...results, made: theirs.results?.made } };
}

/** The cells are the same, but the file may bring results, a new name or a deletion. */
function absorb(draft: Draft, { content: theirs, isPassed }: Arrival, isNewer: boolean): Merged {
  const mine = draft.content;
  const cells = mine.cells.map((cell, index) => withLaterResult(cell, theirs.cells[index]));
  const known = new Set([...cells, ...mine.deleted.map(({ cell }) => cell)].map(({ id }) => id));
  const deleted = [...theirs.deleted.filter(({ cell }) => !known.has(cell.id)), ...mine.deleted];
  const edits = latestEdits(mine.edits, theirs.edits);
  const content = { ...theirs, ...mine, cells, deleted, edits };
  if (isNewer && !draft.isLesson) {
    const { isNamed, trashed } = theirs;
    Object.assign(content, { name: newerName(mine, theirs), isNamed, trashed });
  }
  draft.replace(content);
  draft.keep();
  if (isPassed) setPassed(draft.id, true);
  const isChanged =
    content.name !== mine.name ||
    content.trashed !== mine.trashed ||
    cells.some((cell, index) => !areSameOutputs(mine.cells[index], cell));
  return { outcome: isChanged ? "replaced" : "unchanged", drafts: [draft] };
}

function replace(draft: Draft, { content: theirs, isPassed }: Arrival, label: Words): Merged {
  const [mine, wasPassed] = [draft.content, hasPassed(draft.id)];
  const old = setAside(draft, { id: draft.id, content: mine, isPassed: wasPassed }, label);
  // This ties the mark to its answer, so it goes on counting if the file has that answer too.
  if (wasPassed) setPassed(draft.id, true);
  const [name, edits] = [newerName(mine, theirs), latestEdits(mine.edits, theirs.edits)];
  draft.replace({ ...theirs, name, edits, seed: theirs.seed ?? mine.seed });
  draft.keep();
  if (isPassed) setPassed(draft.id, true);
  return { outcome: "replaced", drafts: [draft, old], hasNewCells: true };
}

/** Neither version was made from the other. */
async function decide(draft: Draft, arrival: Arrival): Promise<Merged> {
  const { content, isPassed } = arrival;
  // Of a deletion and an edit that knew nothing of each other, the edit wins.
  const winner = content.trashed ? "mine" : draft.content.trashed ? "theirs" : undefined;
  const choice = winner ?? (await askWhichToKeep(draft.content, content));
  let merged: Merged;
  if (choice === "theirs") {
    merged = replace(draft, arrival, FROM_DEVICE);
  } else if (choice === "mine") {
    merged = { outcome: "older", drafts: [draft, setAside(draft, arrival, FROM_FILE)] };
  } else {
    const copy = saveVersion(draft, { ...content, name: content.name + say(FROM_FILE) }, isPassed);
    merged = { outcome: "added", drafts: [copy, draft], hasNewCells: true };
  }
  // The choice is an edit that comes after both, so the other device need not ask again.
  draft.content.edits = latestEdits(draft.content.edits, content.edits);
  draft.save();
  return merged;
}

async function mergeVersions(draft: Draft, arrival: Arrival): Promise<Merged> {
  const [mine, theirs] = [draft.content, arrival.content];
  const isOlder = hasHistory(theirs) && covers(mine.edits, theirs.edits);
  const isNewer = !isOlder && covers(theirs.edits, mine.edits);
  // One version may read differently on two devices, where an import has followed a name.
  if (areSameEdits(mine.edits, theirs.edits) || workIn(mine.cells) === workIn(theirs.cells)) {
    return absorb(draft, arrival, isNewer);
  }
  if (isNewer) return replace(draft, arrival, OLDER);
  if (isOlder) return { outcome: "older", drafts: [draft, setAside(draft, arrival, OLDER)] };
  const holder = hasHistory(theirs) ? undefined : holderOf(arrival);
  if (!holder) return decide(draft, arrival);
  return holder.content.trashed
    ? { outcome: "older", drafts: [draft] }
    : { outcome: "unchanged", drafts: [holder] };
}

export async function mergeIn(arrival: Arrival): Promise<Merged> {
  const { id, content } = arrival;
  const draft = Draft.all().find((draft) => draft.id === id);
  if (!draft) {
    const live = Draft.all().filter((draft) => !draft.content.trashed);
    const holder = content.trashed ? holderOf(arrival) : !id && holderOf(arrival, live);
    return holder ? { outcome: "unchanged", drafts: [holder] } : add(arrival);
  }
  await draft.settle();
  const merged = await mergeVersions(draft, arrival);
  if (content.trashed || !draft.content.trashed) return merged;
  // Whoever opens a file that has a notebook expects to find that notebook.
  draft.content.trashed = false;
  draft.save();
  return { ...merged, outcome: "restored" };
}
