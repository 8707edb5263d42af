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

export function cellTools(notebook: Notebook, cell: Cell): HTMLElement {
  return h(
    "div",
    { class: "cell-tools" },
    cell instanceof CodeCell && iconButton("help", t("Help", "ヘルプ"), () => cell.showHelp()),
    cell instanceof ProseCell && iconButton("edit", t("Edit", "書きかえる"), () => cell.edit()),
    ...addButtons(notebook, cell),
    iconButton("up", t("Move up", "上へ動かす"), () => notebook.move(cell, -1)),
    iconButton("down", t("Move down", "下へ動かす"), () => notebook.move(cell, 1)),
    iconButton("remove", t("Delete this cell", "このセルを消す"), () => notebook.remove(cell)),
  );
}
