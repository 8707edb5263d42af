// The buttons of the current cell.

import { button, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { t } from "../words";
import type { Cell } from "./cell";
import { CodeCell } from "./code-cell";
import type { Notebook } from "./notebook";
import { ProseCell } from "./prose-cell";

export function addButtons(notebook: Notebook, after?: Cell): HTMLElement[] {
  return [
    button(t("+ Code", "＋コード"), () => notebook.add("code", after)),
    button(t("+ Text", "＋文章"), () => notebook.add("markdown", after)),
  ];
}

function foldButton(cell: CodeCell): HTMLElement {
  const show = (): void => element.setAttribute("aria-pressed", `${cell.piece.hide === true}`);
  const element = iconButton("fold", t("Fold the code away", "コードをかくす"), () => {
    cell.toggleHidden();
    show();
  });
  show();
  return element;
}

/** The next cell's button comes to the same place, where a double tap would find it. */
const DOUBLE_TAP_MS = 500;
let lastRemoval = -DOUBLE_TAP_MS;

export function cellTools(notebook: Notebook, cell: Cell): HTMLElement {
  if (cell.isFixed) return h("div", { class: "cell-tools" }, ...addButtons(notebook, cell));
  const remove = (): void => {
    if (performance.now() - lastRemoval < DOUBLE_TAP_MS) return;
    lastRemoval = performance.now();
    notebook.remove(cell);
  };
  return h(
    "div",
    { class: "cell-tools" },
    cell instanceof CodeCell && iconButton("help", t("Help", "ヘルプ"), () => cell.showHelp()),
    cell instanceof CodeCell && foldButton(cell),
    cell instanceof ProseCell && iconButton("edit", t("Edit", "書きかえる"), () => cell.edit()),
    ...addButtons(notebook, cell),
    iconButton("up", t("Move up", "上へ動かす"), () => notebook.move(cell, -1)),
    iconButton("down", t("Move down", "下へ動かす"), () => notebook.move(cell, 1)),
    iconButton("remove", t("Delete this cell", "このセルを消す"), remove),
  );
}
