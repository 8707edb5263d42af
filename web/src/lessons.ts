// The lessons: ours, and those of each pack under `packs/NAME/`.

import { strToU8 } from "fflate";
import { local } from "./engine/local";
import type { Heading, LessonCells, Piece } from "./engine/protocol";
import { baseName, stem } from "./files";
import { allPacks, byName, type Pack, packNamed } from "./store/packs";
import { type Lang, langOf } from "./words";

let ours: Heading[] | undefined;
/** The cells of packs' scripts, by their text. */
const parsed = new Map<string, Piece[]>();

/** The engine reads every one to make the list, so it is asked only once. */
function ourLessons(): Heading[] {
  ours ??= local("lessons", {});
  return ours;
}

export function cellsOf(script: string): Piece[] {
  const cells = parsed.get(script) ?? local("read", { name: "" }, strToU8(script)).cells;
  parsed.set(script, cells);
  return cells;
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

/** The lessons and then the exercises, each in order of name. */
export function lessonsOf({ name, scripts }: Pack): LessonCells[] {
  const lesson = ([place, script]: [string, string]): LessonCells => {
    const below = place.replace(/^lessons\//, "").replaceAll("/", " ");
    const path = `packs/${name}/${isExercise(place) ? place : `lessons/${below}`}`;
    const cells = cellsOf(script);
    const title = (tag: Lang): string => headingIn(cells, tag) ?? baseName(place);
    return { heading: { path, title: { en: title("en"), ja: title("ja") } }, cells };
  };
  const all = Object.entries(scripts).map(lesson);
  const order = ({ heading: a }: LessonCells, { heading: b }: LessonCells): number =>
    Number(isExercise(a.path)) - Number(isExercise(b.path)) || byName(a.path, b.path);
  return all.sort(order);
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
  if (!packOf(path)) return local("lesson", { path }) ?? undefined;
  return packLessons(path).find(({ heading }) => heading.path === path);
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

/** The lesson that a file is named after, in whatever folders it has come to be. */
export function lessonNamed(file: string): Heading | undefined {
  const [folder, name] = [file.split("/").at(-2), stem(file)];
  if (folder === "notebooks") return undefined;
  const ofPacks = allPacks().map((pack) => `packs/${pack.name}/exercises`);
  const folders = [folder, "exercises", "report", "beyond", ...ofPacks];
  return folders.map((one) => lessonAt(`${one}/${name}`)).find(Boolean);
}
