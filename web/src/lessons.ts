// The list of lessons. The engine reads every one to make it, so it is asked only once.

import { local } from "./engine/local";
import type { Heading } from "./engine/protocol";

let all: Heading[] | undefined;

function allLessons(): Heading[] {
  all ??= local("lessons", {});
  return all;
}

export function lessonAt(path: string): Heading | undefined {
  return allLessons().find((lesson) => lesson.path === path);
}

export function lessonsIn(folder: string): Heading[] {
  return allLessons().filter(({ path }) => path.startsWith(`${folder}/`));
}
