// Marking an exercise.

import type { Heading } from "../engine/protocol";
import { link } from "../routes";
import { importable } from "../store/draft";
import { hasPassed, setPassed } from "../store/progress";
import { button, h, nodes } from "../ui/dom";
import { icon } from "../ui/icons";
import { Outputs } from "../ui/outputs";
import { t, type Words } from "../words";
import type { Notebook } from "./notebook";

const SOLVED = t("You solved it!", "できました！");

/** Puts its panel under the last code cell, which holds the exercise's own check. */
export function markExercise(notebook: Notebook, path: string, next: Heading | undefined): void {
  const [outputs, praise] = [new Outputs(), h("div", { class: "row" })];
  const congratulate = (hasPassed: boolean, words: Words = SOLVED): void => {
    const done = h("p", { class: "done" }, icon("check"), words);
    const onward = next && link({ open: next.path }, "button", t("Next exercise", "次の問題へ"));
    praise.replaceChildren(...(hasPassed ? nodes(done, onward) : []));
  };
  const judge = async (): Promise<void> => {
    const { runner, draft } = notebook;
    const isOk = await runner.perform(outputs, async () => {
      congratulate(false);
      const { cells } = draft.content;
      await runner.session.ask("judge", { path, cells, files: importable(cells) });
      return true;
    });
    if (isOk === undefined) return;
    setPassed(path, isOk);
    congratulate(isOk);
    panel.scrollIntoView({ block: "nearest" });
  };
  const panel: HTMLElement = h(
    "div",
    { class: "panel exercise" },
    button(t("Check my answer", "答え合わせ"), judge, { class: "primary" }),
    h("div", { role: "status" }, outputs.element, praise),
  );
  congratulate(hasPassed(path), t("This passed its last check.", "前の答え合わせでは正解でした。"));
  notebook.events.addEventListener("finish", judge);
  notebook.attach(panel, () => notebook.codeCells.at(-1));
}
