// Marking an exercise.

import { Failure, isStop } from "../engine/failure";
import type { Heading, Piece } from "../engine/protocol";
import { Outputs } from "../results/outputs";
import { link } from "../routes";
import { button, h, nodes } from "../ui/dom";
import { icon } from "../ui/icons";
import { t } from "../words";
import { answerPrint } from "../work/answer";
import { isExercise, lessonCells } from "../work/lessons";
import { earnedBy, keepEarned } from "../work/progress";
import { codeOf, importable } from "../work/shelf";
import type { CodeCell } from "./code-cell";
import type { Notebook } from "./notebook";
import { ReportNote } from "./report-note";

const SOLVED = t("You solved it!", "できました！");
const SOLVED_BEFORE = t("This passed its last check.", "前の答え合わせでは正解でした。");

/** The teacher's copy. A notebook that came alone has only its own check to go by. */
function exerciseOf({ draft }: Notebook): Piece[] | undefined {
  const { lesson, content } = draft;
  const original = lesson && isExercise(lesson) ? lessonCells(lesson)?.cells : undefined;
  const has = (purpose: "check" | "model"): boolean => content.cells.some((cell) => cell[purpose]);
  return original ?? (has("check") && !has("model") ? content.cells : undefined);
}

/** Puts its panel under the check, if there is one. Only the lesson itself counts as progress. */
export function markExercise(notebook: Notebook, next: Heading | undefined): void {
  const { runner, draft } = notebook;
  const [outputs, note, praise] = [
    new Outputs(),
    new ReportNote(notebook),
    h("div", { class: "row" }),
  ];
  const print = (): string => answerPrint(draft.content, exerciseOf(notebook) ?? []);
  // A mark with no fingerprint is not to be taken over by whatever is typed next.
  const atFirst = draft.isWork ? print() : "";
  const earned = (): string | undefined =>
    draft.isLesson ? earnedBy(draft.id, atFirst) : undefined;
  /** The answer that has passed on this visit. */
  let solved: string | undefined;
  let shown: typeof SOLVED | undefined;

  const update = (): void => {
    panel.hidden = !exerciseOf(notebook);
    if (panel.hidden) return;
    const now = print();
    const hasPassedBefore = earned() === now;
    const words = solved === now ? SOLVED : hasPassedBefore ? SOLVED_BEFORE : undefined;
    if (words === shown) return;
    shown = words;
    const onward = next && link({ open: next.path }, "button", t("Next exercise", "次の問題へ"));
    const done = words && nodes(h("p", { class: "done" }, icon("check"), words), onward);
    praise.replaceChildren(...(done ?? []));
  };
  const record = (answer: string, isRight: boolean): void => {
    solved = isRight ? answer : undefined;
    const wasEarned = earned() === answer;
    if (draft.isLesson && (isRight || wasEarned)) keepEarned(draft.id, solved);
  };
  const judge = async (): Promise<void> => {
    if (panel.hidden) return;
    await runner.perform(outputs, async () => {
      const [cells, answer] = [codeOf(draft.content.cells), print()];
      const exercise = { path: "", title: null, cells: codeOf(exerciseOf(notebook) ?? []) };
      const files = importable([...cells, ...exercise.cells], draft.content.carried);
      note.begin();
      try {
        const request = { exercise, cells, files, timed: false };
        const unproved = await runner.session.ask("judge", request);
        if (unproved) throw new Failure(unproved);
      } catch (error) {
        if (!isStop(error)) record(answer, false);
        throw error;
      }
      note.clear();
      record(answer, true);
      return true;
    });
    update();
    panel.scrollIntoView({ block: "nearest" });
  };
  const panel: HTMLElement = h(
    "div",
    { class: "panel exercise" },
    button(t("Check my answer", "答え合わせ"), judge, { class: "primary" }),
    note.element,
    h("div", { role: "status" }, outputs.element, praise),
  );
  update();
  notebook.events.addEventListener("change", update);
  notebook.events.addEventListener("finish", judge);
  notebook.attach(panel, () => (exerciseOf(notebook) ? checkCell(notebook) : undefined));
}

export function checkCell({ codeCells }: Notebook): CodeCell | undefined {
  return codeCells.filter(({ piece }) => piece.check).at(-1) ?? codeCells.at(-1);
}
