// All of a pupil's work as one zip, and files opened as notebooks.

import { strToU8, zipSync } from "fflate";
import { explain, Failure } from "./engine/failure";
import { local } from "./engine/local";
import type { Piece } from "./engine/protocol";
import { download, fileName, type Opened, readFiles, reportAll, stem } from "./files";
import { lessonAt } from "./lessons";
import { go, routeOf } from "./routes";
import { Draft } from "./store/draft";
import { notify } from "./ui/notices";
import { say, t } from "./words";

const MAX_CELLS = 1000;
const MAX_CHARACTERS = 1_000_000;

export function script(cells: Piece[]): string {
  return local("write", { format: "rhai", name: "", cells, outputs: [] });
}

/** A file's cells, unless they are more than a page can edit and store. */
export function cellsOf({ path, bytes }: Opened): Piece[] {
  const cells = local("read", { name: path }, bytes);
  const characters = cells.reduce((sum, cell) => sum + cell.text.length, 0);
  if (cells.length <= MAX_CELLS && characters <= MAX_CHARACTERS) return cells;
  const [mostCells, mostText] = [MAX_CELLS, MAX_CHARACTERS].map((n) => n.toLocaleString("en"));
  throw Failure.of(
    t(`${path} is too long to open here`, `${path} は長すぎて、ここでは開けません`),
    t(
      `The limit is ${mostCells} cells and ${mostText} characters.`,
      `上限は、セルが${mostCells}個、文字が${mostText}字です。`,
    ),
  );
}

/** Lessons keep their paths, so `miyama exercises` can mark the unpacked folder. */
export function downloadBackup(): void {
  const drafts = Draft.all().filter(({ content, state }) => !content.trashed || state !== "saved");
  const wanted = drafts.map(({ id, isLesson, content }) =>
    isLesson ? id : `notebooks/${fileName(content.name)}`,
  );
  const paths = local("names", { names: wanted });
  const files = drafts.map(({ content }, index) => [
    `${paths[index]}.rhai`,
    strToU8(script(content.cells)),
  ]);
  download("miyama-work.zip", new Uint8Array(zipSync(Object.fromEntries(files))));
}

/** A lesson from a backup goes back to its place if that is free. Nothing is ever replaced. */
function adopt(file: Opened): Draft {
  const cells = cellsOf(file);
  const path = file.path.replace(/\.[^./]*$/, "");
  const lesson = lessonAt(path) ?? lessonAt(`exercises/${stem(file.path)}`);
  const isFree = lesson?.path === path && !Draft.open(path);
  const draft = isFree
    ? Draft.fresh(say(lesson.title), cells, path)
    : Draft.fresh(stem(file.path), cells);
  if (!isFree) draft.content.lesson = lesson?.path;
  draft.save();
  return draft;
}

export async function openFiles(files: File[]): Promise<void> {
  const [drafts, troubles]: [Draft[], string[]] = [[], []];
  for (const file of await readFiles(files)) {
    try {
      drafts.push(adopt(file));
    } catch (error) {
      troubles.push(explain(error));
    }
  }
  reportAll(troubles);
  const [first, second] = drafts;
  if (first) go(second ? { page: "contents" } : routeOf(first));
  if (second)
    notify(t(`Opened ${drafts.length} files.`, `${drafts.length}個のファイルを開きました。`));
}
