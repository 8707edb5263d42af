// Which exercises are done. A mark holds a fingerprint of the answer that earned it, and counts only
// while the lesson has that answer.

import { Draft } from "../store/draft";
import { keysUnder, read, write } from "../store/storage";
import { answerPrint } from "./answer";
import { lessonCells } from "./lessons";

const KEY = "passed/";
/** A mark with no fingerprint: from the first release, or from a backup that lacks the lesson. */
const UNTIED = "1";

function printOf(path: string): string {
  const [draft, lesson] = [Draft.open(path), lessonCells(path)];
  return draft?.isWork && lesson ? answerPrint(draft.content, lesson.cells) : UNTIED;
}

export function hasPassed(path: string): boolean {
  const mark = read(KEY + path);
  return mark === UNTIED || (mark !== null && mark === printOf(path));
}

export function allPassed(): string[] {
  return keysUnder(KEY).filter(hasPassed);
}

/** For the lesson as it stands. */
export function setPassed(path: string, isPassed: boolean): void {
  write(KEY + path, isPassed ? printOf(path) : null);
}

/** The fingerprint of the answer that last passed. A mark that has none is given that of `present`. */
export function earnedBy(path: string, present: string): string | undefined {
  if (read(KEY + path) === UNTIED && Draft.open(path)?.isWork) keepEarned(path, present);
  return read(KEY + path) ?? undefined;
}

export function keepEarned(path: string, print: string | undefined): void {
  write(KEY + path, print ?? null);
}
