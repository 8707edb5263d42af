// The notebooks in some files, each with what is known of where it belongs.

import { strFromU8 } from "fflate";
import { type Opened, stem } from "../device/files";
import { Failure } from "../engine/failure";
import { allEntries, type Entry, keepEntry } from "../store/entries";
import { areSameEdits } from "../store/merge";
import { isPack, keepPack, packNamed } from "../store/packs";
import { storedAuthor, storedNickname, storedOwnEntry } from "../store/preferences";
import { type Content, contentOf, decode, isEdits } from "../store/record";
import { fieldsOf } from "../store/storage";
import { say, t } from "../words";
import { asFromFile } from "../work/freshness";
import { lessonAt, lessonNamed } from "../work/lessons";
import { bookIn, script, workIn } from "../work/scripts";
import { FORMAT, type Header, type Manifest } from "./format";

export interface Arrival {
  /** A lesson's path, or the id that a notebook had where it came from, if that is known. */
  id: string | undefined;
  /** Its `edits` are empty if nothing says how it stands to other versions. */
  content: Content;
  isPassed: boolean;
}

export function manifestIn({ path, bytes }: Opened): Manifest {
  const fields = fieldsOf(strFromU8(bytes), FORMAT);
  const { notebooks, passed, entries } = fields ?? {};
  if (notebooks instanceof Object && Array.isArray(passed) && Array.isArray(entries)) {
    return fields as unknown as Manifest;
  }
  throw unreadable(path);
}

function unreadable(name: string): Failure {
  return Failure.of(
    t(`cannot read ${name}`, `${name} を読めません`),
    t(
      "It is damaged, or from a newer Miyama.",
      "こわれているか、新しい Miyama で作られたものです。",
    ),
  );
}

/** A lesson that this release lacks becomes a notebook of the pupil's own. */
function placed(id: string): string {
  return lessonAt(id) ? id : id.replaceAll("/", "-");
}

export function fromManifest(id: string, { notebooks, passed }: Manifest): Arrival {
  const content = decode(notebooks[id])?.content;
  if (!content) throw unreadable(id);
  const deleted = content.deleted.map((old) => ({ ...old, cell: asFromFile(old.cell) }));
  const cells = content.cells.map(asFromFile);
  try {
    // The engine refuses any cell that is not of its form.
    script([
      ...cells,
      ...deleted.map(({ cell }) => cell),
      ...Object.values(content.carried ?? {}).flat(),
    ]);
  } catch {
    throw unreadable(content.name);
  }
  return { id: placed(id), content: { ...content, cells, deleted }, isPassed: passed.includes(id) };
}

/** Takes in those of its packs that this device lacks, so that their lessons find their places. */
export function takePacks({ packs }: Manifest): void {
  for (const pack of Array.isArray(packs) ? packs : []) {
    if (isPack(pack) && !packNamed(pack.name)) keepPack(pack);
  }
}

/** Takes in who its pupil is, and its contest entries. Gives whether the entries could be stored. */
export function takeContest({ nickname, author, ownEntry, entries }: Manifest): boolean {
  if (typeof nickname === "string" && !storedNickname.get()) storedNickname.set(nickname);
  if (typeof author === "string" && !storedAuthor.get()) storedAuthor.set(author);
  if (typeof ownEntry === "string" && !storedOwnEntry.get()) storedOwnEntry.set(ownEntry);
  const what = ({ name, source }: Entry): string => JSON.stringify([name, source]);
  const here = new Set(allEntries().flatMap((entry) => [entry.id, what(entry)]));
  const fresh = entries.filter((entry) => !here.has(entry.id) && !here.has(what(entry)));
  return fresh.filter((entry) => keepEntry(entry)).length === 0;
}

function isHeader(value: unknown): value is Header {
  const { id, name, updated, edits, lesson = "" } = Object(value);
  const areTexts = [id, name, lesson].every((text) => typeof text === "string");
  return areTexts && typeof updated === "number" && isEdits(edits);
}

/** Undefined for a script that says no more than one of the `manifests` does. */
export function fromFile(file: Opened, manifests: Manifest[]): Arrival | undefined {
  const { cells, title, stamp, backup, jupyter } = bookIn(file);
  const content = { ...contentOf(title ?? stem(file.path), cells), isNamed: !!title, jupyter };
  if (isHeader(backup)) {
    const { id, name, updated, lesson, isPassed } = backup;
    const [work, edits] = [workIn(cells), { ...backup.edits }];
    const isListed = ({ notebooks }: Manifest): boolean => {
      const listed = decode(notebooks[id])?.content;
      return listed !== undefined && areSameEdits(listed.edits, edits);
    };
    // A file that has been edited since counts as a device of its own.
    if (work !== backup.work) edits[`file ${work}`] = 1;
    else if (manifests.some(isListed)) return undefined;
    Object.assign(content, { name, updated, edits, lesson });
    return { id: placed(id), content, isPassed: isPassed === true && work === backup.work };
  }
  const lesson = lessonNamed(file.path, stamp?.exercise);
  // A teacher's own copy is to be edited, not answered.
  const exercise = cells.some(({ model }) => model) ? undefined : stamp?.exercise;
  if (lesson && /\.rhai$/i.test(file.path)) {
    return { id: lesson.path, content: { ...content, name: say(lesson.title) }, isPassed: false };
  }
  return {
    id: undefined,
    content: { ...content, lesson: lesson?.path ?? exercise },
    isPassed: false,
  };
}
