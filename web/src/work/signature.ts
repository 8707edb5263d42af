// What a notebook says of itself when it is handed on: whose it is, what it answers, and its version.

import type { Book, Piece } from "../engine/protocol";
import type { Draft } from "../store/draft";
import { authorId, storedNickname, storedOwnEntry } from "../store/preferences";
import { isExercise } from "./lessons";

export function definesStrategy({ kind, text }: Piece): boolean {
  return kind === "code" && /\b(fn|let|const)\s+strategy\b/.test(text.normalize("NFKC"));
}

export function nickname(): string | undefined {
  return storedNickname.get()?.trim() || undefined;
}

/** Only an answer or a strategy has a stamp, as nothing else is marked or entered. */
export function signature({ id, lesson, content }: Draft): Pick<Book, "nickname" | "stamp"> {
  const exercise = lesson && isExercise(lesson) ? lesson : undefined;
  const entry = storedOwnEntry.get() === id || undefined;
  if (!exercise && !entry && !content.cells.some(definesStrategy)) return { nickname: nickname() };
  // An old answer may go again in a later backup, while to hand in a strategy is to choose it anew.
  const version = exercise && !entry ? content.updated : Date.now();
  return { nickname: nickname(), stamp: { exercise, author: authorId(), version, entry } };
}
