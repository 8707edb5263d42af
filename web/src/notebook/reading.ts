// A lesson as something to read first: its results are ready, and its code is a tap away.
// Reading stores nothing, and folding the code is no edit.

import type { Piece } from "../engine/protocol";
import { storedShowsCode } from "../store/preferences";
import { h } from "../ui/dom";
import { onLangChange, t } from "../words";
import type { Notebook } from "./notebook";

/** Exercises and strategies are there to be written. */
export function isForReading(path: string): boolean {
  return /^(report|beyond)\//.test(path);
}

/**
 * Runs the lesson's own cells as far as they are unchanged. What a pupil wrote may never end, or
 * may have come in a file, so it waits to be asked.
 */
function runOwnCells(notebook: Notebook, own: string[]): void {
  const cells = notebook.codeCells;
  const changed = cells.findIndex(({ piece }, index) => piece.text !== own[index]);
  if (changed === 0) return;
  notebook.restart();
  for (const cell of changed < 0 ? cells : cells.slice(0, changed)) void cell.runUnasked();
}

/** `shipped` is the lesson as it comes. Gives the control that shows all of its code. */
export function openForReading(notebook: Notebook, shipped: Piece[]): HTMLElement {
  const own = shipped.filter(({ kind }) => kind === "code").map(({ text }) => text);
  const box = h("input", { type: "checkbox", checked: storedShowsCode.get() === "yes" });
  const fold = (): void => {
    for (const cell of notebook.codeCells) {
      const { text } = cell.piece;
      cell.isForReading = !box.checked && text !== "" && own.includes(text);
    }
  };
  box.addEventListener("change", () => {
    storedShowsCode.set(box.checked ? "yes" : "no");
    fold();
  });
  notebook.events.addEventListener("change", fold);
  fold();

  for (const cell of notebook.codeCells) {
    if (cell.piece.text === "") cell.invite(t("Type here, and press ▶", "ここに打って、▶ をおす"));
  }
  runOwnCells(notebook, own);
  onLangChange(() => runOwnCells(notebook, own), notebook.signal);
  const label = t("Show all the code", "コードをすべて表示する");
  return h("div", { class: "reading" }, h("label", { class: "choice" }, box, label));
}
