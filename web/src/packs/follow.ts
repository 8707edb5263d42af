// Keeping a pupil's copy of an exercise up to date with its pack.

import type { Piece } from "../engine/protocol";
import type { Draft } from "../store/draft";
import { notify } from "../ui/notices";
import { t } from "../words";
import { upToDate } from "../work/given";
import { isExercise, lessonCells } from "../work/lessons";

/** Gives a pupil's copy of an exercise the pack's question, hints and check. That is no edit. */
export function followPack(draft: Draft, now?: Piece[], before?: Piece[]): void {
  const { lesson, content } = draft;
  const exercise = lesson && isExercise(lesson) && (now ?? lessonCells(lesson)?.cells);
  if (!exercise) return;
  const fresh = upToDate(content, exercise, before);
  const outline = ({ cells }: Draft["content"]): string =>
    `${cells.map(({ id, text }) => id + text)}`;
  if (outline(fresh) === outline(content)) return;
  draft.replace(fresh);
  if (draft.state !== "new") draft.keep();
  const setAside = t(
    "The check has been brought up to date. If you had written in it, Restore cell brings that back.",
    "答え合わせのセルを新しくしました。そこに書きこんだものがあれば、「セルをもどす」でもどせます。",
  );
  if (fresh.deleted.length > content.deleted.length) notify(setAside, { topic: "check" });
}
