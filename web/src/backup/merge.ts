// Where a notebook from a file goes. Whichever version gives way is kept among the deleted.

import { fileName } from "../files";
import { workIn } from "../scripts";
import { Draft } from "../store/draft";
import { covers, latestEdits } from "../store/merge";
import { setPassed } from "../store/progress";
import type { Content } from "../store/record";
import { freeName, isSameName, ownNotebooks, saveCopy } from "../store/shelf";
import { say, t } from "../words";
import type { Arrival } from "./arrivals";
import { askWhichToKeep } from "./question";

export type Outcome = "added" | "replaced" | "unchanged" | "older";

export interface Merged {
  outcome: Outcome;
  /** The notebook to show for it, and then any other that was written. */
  drafts: Draft[];
}

/** This device's version of the very same notebook. */
function relativeOf({ id, content }: Arrival): Draft | undefined {
  const ids = [id, ...(content.aliases ?? [])];
  const all = Draft.all();
  const isAlias = (draft: Draft): boolean =>
    [draft.id, ...(draft.content.aliases ?? [])].some((other) => ids.includes(other));
  return all.find((draft) => draft.id === id) ?? all.find(isAlias);
}

/** Format 1 kept a name only as a file can have it. */
function namesakeOf({ id, content }: Arrival): Draft | undefined {
  if (id?.includes("/") || content.trashed) return undefined;
  const own = ownNotebooks();
  const named = (form: (name: string) => string): Draft | undefined =>
    own.find((draft) => isSameName(form(draft.content.name), content.name));
  return named(String) ?? (id === undefined ? named(fileName) : undefined);
}

/** Where this version already is, perhaps as a copy that an earlier opening made. */
function holderOf({ id, content }: Arrival, work: string): Draft | undefined {
  const lesson = id?.includes("/") ? id : content.lesson;
  const bare = (name: string): string =>
    fileName(name.normalize().replace(/( \(.*\)|（.*）)$/, ""));
  const isKin = (draft: Draft): boolean =>
    (lesson !== undefined && draft.lesson === lesson) ||
    bare(draft.content.name) === bare(content.name);
  return Draft.all().find((draft) => isKin(draft) && workIn(draft.content.cells) === work);
}

function setAside(draft: Draft, content: Content): Draft {
  const name = say(t(`${content.name} (older version)`, `${content.name}（前のもの）`));
  return saveCopy(draft, { ...content, name, trashed: true });
}

/** From now on the two count as versions of one notebook, with this one made from both. */
function join(draft: Draft, { id, content }: Arrival): void {
  const ids = new Set([
    ...(draft.content.aliases ?? []),
    ...(content.aliases ?? []),
    id ?? draft.id,
  ]);
  ids.delete(draft.id);
  draft.content.aliases = [...ids];
  draft.content.edits = latestEdits(draft.content.edits, content.edits);
}

/** A file with no history of its own counts as an edit here. */
function store(draft: Draft, { content }: Arrival): void {
  if (!draft.isLesson && !draft.content.trashed) draft.content.name = freeName(content.name, draft);
  if (Object.keys(content.edits).length > 0) draft.keep();
  else draft.save();
}

function add(arrival: Arrival): Merged {
  const { id, content, isPassed } = arrival;
  const draft = (id && Draft.open(id)) || Draft.fresh("", [], id);
  draft.replace(content);
  store(draft, arrival);
  if (isPassed) setPassed(draft.id, true);
  return { outcome: "added", drafts: [draft] };
}

/** The cells are the same, but the file may bring results, a new name or a deletion. */
function absorb(draft: Draft, arrival: Arrival, isNewer: boolean): Merged {
  const [mine, theirs] = [draft.content, arrival.content];
  const cells = mine.cells.map((cell, index) => {
    const { results, jupyter } = theirs.cells[index] ?? {};
    return { ...cell, results: cell.results ?? results, jupyter: cell.jupyter ?? jupyter };
  });
  const content = { ...theirs, ...mine, cells };
  if (mine.deleted.length === 0) content.deleted = theirs.deleted;
  const isChanged = isNewer && (mine.trashed !== theirs.trashed || mine.name !== theirs.name);
  if (isChanged) {
    const name = draft.isLesson ? mine.name : freeName(theirs.name, draft);
    Object.assign(content, { name, isNamed: theirs.isNamed, trashed: theirs.trashed });
  }
  draft.replace(content);
  join(draft, arrival);
  draft.keep();
  if (arrival.isPassed) setPassed(draft.id, true);
  return { outcome: isChanged && !draft.isLesson ? "replaced" : "unchanged", drafts: [draft] };
}

function replace(draft: Draft, arrival: Arrival): Merged {
  const old = draft.content;
  const older = setAside(draft, old);
  const name = arrival.id === undefined ? old.name : arrival.content.name;
  const content = { ...arrival.content, name, aliases: old.aliases, edits: old.edits };
  draft.replace(content);
  join(draft, arrival);
  store(draft, { ...arrival, content: { ...arrival.content, name } });
  if (draft.isLesson) setPassed(draft.id, arrival.isPassed);
  return { outcome: "replaced", drafts: [draft, older] };
}

async function decide(draft: Draft, arrival: Arrival, isRelative: boolean): Promise<Merged> {
  const { content } = arrival;
  const choice = await askWhichToKeep(draft.content, content, isRelative);
  if (choice === "both" && !isRelative) return add(arrival);
  let merged: Merged;
  if (choice === "theirs") {
    merged = replace(draft, arrival);
  } else if (choice === "mine") {
    merged = { outcome: "older", drafts: [draft, setAside(draft, content)] };
  } else {
    const name = say(t(`${content.name} (from the file)`, `${content.name}（ファイルから）`));
    merged = { outcome: "added", drafts: [saveCopy(draft, { ...content, name }), draft] };
  }
  // The choice is an edit that comes after both, so the other device need not ask again.
  join(draft, arrival);
  draft.save();
  return merged;
}

export async function mergeIn(arrival: Arrival): Promise<Merged> {
  const { content } = arrival;
  const [relative, work] = [relativeOf(arrival), workIn(content.cells)];
  const draft = relative ?? namesakeOf(arrival);
  await draft?.settle();
  const hasHistory = relative !== undefined && Object.keys(content.edits).length > 0;
  const isOlder = hasHistory && covers(relative.content.edits, content.edits);
  const isNewer = hasHistory && !isOlder && covers(content.edits, relative.content.edits);
  if (draft && workIn(draft.content.cells) === work) return absorb(draft, arrival, isNewer);
  if (draft && isNewer) return replace(draft, arrival);

  const holder = holderOf(arrival, work);
  if (!draft) {
    const isKnown = holder && (content.trashed || (!arrival.id && !holder.content.trashed));
    return isKnown ? { outcome: "unchanged", drafts: [holder] } : add(arrival);
  }
  if (holder) {
    return holder.content.trashed
      ? { outcome: "older", drafts: [draft] }
      : { outcome: "unchanged", drafts: [holder] };
  }
  // Of a deletion and an edit that knew nothing of each other, the edit wins.
  if (isOlder || content.trashed) {
    return { outcome: "older", drafts: [draft, setAside(draft, content)] };
  }
  if (draft.content.trashed) return replace(draft, arrival);
  return decide(draft, arrival, relative !== undefined);
}
