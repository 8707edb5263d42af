// Writing an exercise in a notebook: what each cell is for, and trying it before it is given out.

import type { Piece } from "../engine/protocol";
import { showGiveOut } from "../packs/give-out";
import { Outputs } from "../results/outputs";
import { go, routeOf } from "../routes";
import { Draft } from "../store/draft";
import { newId } from "../store/storage";
import { button, h, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { say, t, type Words } from "../words";
import { codeOf, freeName } from "../work/shelf";
import type { Cell } from "./cell";
import { checkCell } from "./exercise";
import type { Notebook } from "./notebook";
import { ReportNote } from "./report-note";

type Purpose = "" | "check" | "model" | "hint";

const CODE_PURPOSES: [Purpose, Words][] = [
  ["", t("Starting code for the pupil", "はじめのコード（生徒に配る）")],
  ["model", t("Model answer, not given out", "解答例（配らない）")],
  ["check", t("The check", "答え合わせ")],
];
const PROSE_PURPOSES: [Purpose, Words][] = [
  ["", t("Text", "文章")],
  ["hint", t("Hint", "ヒント")],
];

/** A whole small exercise, as changing one is easier than starting from nothing. */
export function newExercise(): void {
  const question = t(
    "Make `double(n)` give twice `n`. So `double(4)` is 8.",
    "`double(n)` が、`n` の2倍を答えるようにしましょう。`double(4)` なら 8 です。",
  );
  const [place, correct] = [
    t("Write your answer here.", "ここに答えを書こう。"),
    t("Correct!", "正解！"),
  ];
  const check = [
    "assert_own_work();",
    'assert_eq(double(4), 8, "double(4)");',
    'assert_eq(double(25), 50, "double(25)");',
    `print("${say(correct)}");`,
  ];
  const draft = Draft.fresh(freeName(say(t("My exercise", "自分の問題"))), [
    { kind: "markdown", text: say(question) },
    { kind: "code", text: `fn double(n) {\n    // ${say(place)}\n\n}` },
    { kind: "code", text: "fn double(n) {\n    2 * n\n}", model: true },
    { kind: "code", text: check.join("\n"), check: true },
    {
      kind: "markdown",
      text: say(t("To multiply, write `*`.", "かけ算は `*` と書きます。")),
      hint: true,
    },
  ]);
  draft.save();
  go(routeOf(draft));
}

/** The cell is made anew, under a new id, since its purpose decides how it is drawn. */
function setPurpose(notebook: Notebook, { piece }: Cell, purpose: string): void {
  const { content } = notebook.draft;
  const is = (wanted: Purpose): true | undefined => purpose === wanted || undefined;
  const changed = {
    ...piece,
    id: newId(),
    check: is("check"),
    model: is("model"),
    hint: is("hint"),
  };
  content.cells = content.cells.map((other) => (other.id === piece.id ? changed : other));
  notebook.load();
  notebook.changed();
  notebook.cells
    .find((cell) => cell.piece.id === changed.id)
    ?.element.querySelector("select")
    ?.focus();
}

function purposeChoice(notebook: Notebook, cell: Cell): HTMLElement {
  const option = ([value, words]: [Purpose, Words]): HTMLElement => {
    const element = h("option", { value, selected: value !== "" && cell.piece[value] });
    speak(element, words);
    return element;
  };
  const purposes = cell.piece.kind === "code" ? CODE_PURPOSES : PROSE_PURPOSES;
  const label = t("What this cell is for", "このセルの役目");
  const select = h(
    "select",
    { class: "small purpose", "aria-label": label },
    ...purposes.map(option),
  );
  select.addEventListener("change", () => setPurpose(notebook, cell, select.value));
  return select;
}

function trialPanel(notebook: Notebook): HTMLElement {
  const [{ runner, draft }, outputs, note] = [notebook, new Outputs(), new ReportNote(notebook)];
  const sound = t(
    "The starting code fails, and the model answer passes.",
    "はじめのコードは不正解、解答例は正解になりました。",
  );
  const noModel = t(
    "The starting code fails. There is no model answer to try.",
    "はじめのコードは不正解になりました。解答例がないので、正解になるかは確かめていません。",
  );
  const tryIt = (): unknown =>
    runner.perform(outputs, async () => {
      const cells = codeOf(draft.content.cells);
      note.begin();
      const flaws = await runner.session.ask("flaws", {
        exercise: { path: "", title: draft.content.name, cells },
      });
      for (const flaw of flaws) outputs.add({ kind: "error", ...flaw });
      const hasModel = cells.some(({ model, text }) => model && text.trim());
      const result = hasModel
        ? h("p", { class: "done" }, icon("check"), sound)
        : h("p", {}, noModel);
      if (flaws.length === 0) outputs.element.append(result);
      return true;
    });
  return h(
    "div",
    { class: "panel authoring" },
    h(
      "div",
      { class: "row" },
      button(t("Try the exercise", "問題をためす"), tryIt, { class: "primary" }),
      button(t("Give out…", "配る…"), () => showGiveOut(draft)),
    ),
    note.element,
    h("div", { role: "status" }, outputs.element),
  );
}

/** For a notebook of one's own, from when it has a model answer until the page is left. */
export function offerAuthoring(notebook: Notebook): void {
  const { draft } = notebook;
  if (draft.lesson !== undefined) return;
  const panel = trialPanel(notebook);
  let isAuthor = false;
  const equip = (): void => {
    isAuthor ||= draft.content.cells.some(({ model }: Piece) => model);
    for (const cell of isAuthor ? notebook.cells : []) {
      const isEquipped = cell.piece.kind === "raw" || cell.element.querySelector(".purpose");
      if (!isEquipped) cell.element.prepend(purposeChoice(notebook, cell));
    }
  };
  notebook.events.addEventListener("change", equip);
  equip();
  notebook.attach(panel, () => (isAuthor ? checkCell(notebook) : undefined));
}
