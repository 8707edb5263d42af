// The lessons: ours, and those of each pack under `packs/NAME/`.

import { strToU8 } from "fflate";
import { baseName, stem } from "../device/files";
import { local } from "../engine/local";
import type { Book, Heading, LessonCells, Piece } from "../engine/protocol";
import { allPacks, byName, type Pack, packNamed } from "../store/packs";
import { type Lang, langOf } from "../words";
import { withGivenIds } from "./given";

let ours: Heading[] | undefined;
/** Packs' scripts, by their text. */
const parsed = new Map<string, Book>();

/** The engine reads every one to make the list, so it is asked only once. */
function ourLessons(): Heading[] {
  ours ??= local("lessons", {});
  return ours;
}

function bookOf(script: string): Book {
  const book = parsed.get(script) ?? local("read", { name: "" }, strToU8(script));
  parsed.set(script, book);
  return book;
}

export function cellsOf(script: string): Piece[] {
  return bookOf(script).cells;
}

/** The first heading of the top level. */
export function headingIn(cells: Piece[], tag: Lang): string | undefined {
  const isShown = ({ kind, lang, hint, answer }: Piece): boolean =>
    kind === "markdown" && !hint && !answer && (lang === undefined || langOf(lang) === tag);
  const prose = cells.filter(isShown).map(({ text }) => text);
  return /^# (.*\S)/m.exec(prose.join("\n"))?.[1];
}

export function isExercise(path: string): boolean {
  return /^(packs\/[^/]+\/)?exercises\/[^/]+$/.test(path);
}

/** `name` is what its teacher calls it now. Its path stays as it was first given out. */
export type Lesson = LessonCells & { name?: string };

function prepared(lesson: Lesson): Lesson {
  return isExercise(lesson.heading.path)
    ? { ...lesson, cells: withGivenIds(lesson.cells) }
    : lesson;
}

/** The lessons and then the exercises, each in order of name. */
export function lessonsOf(pack: Pack): Lesson[] {
  const lesson = ([place, script]: [string, string]): Lesson => {
    const below = place.replace(/^lessons\//, "").replaceAll("/", " ");
    const path = `packs/${pack.name}/${isExercise(place) ? place : `lessons/${below}`}`;
    const { cells, title: name = baseName(path) } = bookOf(script);
    const title = (tag: Lang): string => headingIn(cells, tag) ?? name;
    return prepared({
      heading: { path, title: { en: title("en"), ja: title("ja") } },
      cells,
      name,
    });
  };
  const kind = ({ heading }: Lesson): number => Number(isExercise(heading.path));
  const order = (a: Lesson, b: Lesson): number =>
    kind(a) - kind(b) || byName(a.name ?? "", b.name ?? "");
  return Object.entries(pack.scripts).map(lesson).sort(order);
}

/** The name of the pack that a path leads into. */
export function packOf(path: string): string | undefined {
  return /^packs\/([^/]+)/.exec(path)?.[1];
}

/** All the lessons of the pack that a path leads into. */
function packLessons(path: string): LessonCells[] {
  const pack = packNamed(packOf(path) ?? "");
  return pack ? lessonsOf(pack) : [];
}

/** As it is before any work. Ours may be asked for by number. */
export function lessonCells(path: string): LessonCells | undefined {
  if (packOf(path)) return packLessons(path).find(({ heading }) => heading.path === path);
  const lesson = local("lesson", { path });
  return lesson ? prepared(lesson) : undefined;
}

function headingsNear(path: string): Heading[] {
  return packOf(path) ? packLessons(path).map(({ heading }) => heading) : ourLessons();
}

export function lessonAt(path: string): Heading | undefined {
  return headingsNear(path).find((lesson) => lesson.path === path);
}

export function lessonsIn(folder: string): Heading[] {
  return headingsNear(folder).filter(({ path }) => path.startsWith(`${folder}/`));
}

/** The lesson that a file is named after, in whatever folders it has come to be, and `says` that it is. */
export function lessonNamed(file: string, says?: string): Heading | undefined {
  const [folder, name] = [file.split("/").at(-2), stem(file)];
  if (folder === "notebooks") return undefined;
  if (says) return name === baseName(says) ? lessonAt(says) : undefined;
  const ofPacks = allPacks().map((pack) => `packs/${pack.name}/exercises`);
  const folders = [folder, "exercises", "report", "beyond", ...ofPacks];
  return folders.map((one) => lessonAt(`${one}/${name}`)).find(Boolean);
}
