// The cells of a notebook, kept in step with its draft.

import type { Piece } from "../engine/protocol";
import type { Draft } from "../store/draft";
import { button, h, speak } from "../ui/dom";
import { notify } from "../ui/notices";
import { lang, langOf, onLangChange, t } from "../words";
import type { Cell } from "./cell";
import { cellTools } from "./cell-tools";
import { CodeCell, type CodeOwner } from "./code-cell";
import { ProseCell } from "./prose-cell";
import { Runner } from "./runner";

const MOST_DELETED = 50;

function isShown({ piece }: Cell): boolean {
  return piece.lang === undefined || langOf(piece.lang) === lang();
}

export class Notebook implements CodeOwner {
  readonly element: HTMLElement = h("div", { class: "cells" });
  readonly runner: Runner;
  /** Tells of `change` to the cells, and of a `finish` when the last code cell has run. */
  readonly events: EventTarget = new EventTarget();
  cells: Cell[] = [];
  #current: Cell | undefined;

  constructor(
    readonly draft: Draft,
    signal: AbortSignal,
  ) {
    this.runner = new Runner(signal);
    this.load();
    onLangChange(() => this.#label(), signal);
    signal.addEventListener("abort", () => {
      for (const cell of this.cells) cell.destroy();
    });
  }

  get codeCells(): CodeCell[] {
    return this.cells.filter((cell) => cell instanceof CodeCell);
  }

  /** Shows the draft's cells. Those that are as they were keep their output. */
  load(): void {
    const spare = [...this.cells];
    this.cells = this.draft.content.cells.map((piece) => {
      const index = spare.findIndex((old) => JSON.stringify(old.piece) === JSON.stringify(piece));
      const [cell = this.#make(piece)] = index < 0 ? [] : spare.splice(index, 1);
      return Object.assign(cell, { piece });
    });
    for (const cell of spare) cell.destroy();
    this.#arrange();
    this.events.dispatchEvent(new Event("change"));
  }

  changed(): void {
    Object.assign(this.draft.content, {
      cells: this.cells.map(({ piece }) => piece),
      trashed: false,
    });
    this.draft.save();
    this.events.dispatchEvent(new Event("change"));
  }

  /** Keeps a panel under the cell that `choose` gives. While it gives none, the panel stays put. */
  attach(panel: HTMLElement, choose: () => CodeCell | undefined): void {
    const place = (): void => {
      const slot = choose()?.panelSlot;
      if (slot !== panel.parentElement) slot?.append(panel);
    };
    this.events.addEventListener("change", place);
    place();
  }

  /** At the end, if it is to come `after` no cell. */
  add(kind: Piece["kind"], after?: Cell): void {
    const index = after ? this.cells.indexOf(after) + 1 : this.cells.length;
    const cell = this.#insert({ kind, text: "" }, index);
    if (cell instanceof ProseCell) cell.edit();
  }

  move(cell: Cell, step: 1 | -1): void {
    const other = this.#neighbour(cell, step);
    if (!other) return;
    const [from, to] = [this.cells.indexOf(cell), this.cells.indexOf(other)];
    const focused = document.activeElement;
    this.cells.splice(to, 0, ...this.cells.splice(from, 1));
    this.#arrange();
    this.changed();
    if (focused instanceof HTMLElement) focused.focus();
    cell.element.scrollIntoView({ block: "nearest" });
  }

  remove(cell: Cell): void {
    const [index, { deleted }] = [this.cells.indexOf(cell), this.draft.content];
    const next = this.#neighbour(cell, 1) ?? this.#neighbour(cell, -1);
    this.cells.splice(index, 1);
    if (cell.piece.text.trim()) {
      deleted.push({ cell: cell.piece, index });
      deleted.splice(0, deleted.length - MOST_DELETED);
    }
    cell.destroy();
    this.#label();
    this.changed();
    next?.focus();
  }

  /** Brings back the cell that was deleted last. */
  restore(): void {
    const last = this.draft.content.deleted.pop();
    if (last) this.#insert(last.cell, last.index);
  }

  advance(cell: Cell): void {
    const later = this.cells.slice(this.cells.indexOf(cell) + 1);
    const next = later.find((other) => other instanceof CodeCell);
    // In a lesson, an empty cell at the end would count as an edit.
    if (next) next.focus();
    else if (!this.draft.isLesson && cell.piece.text.trim()) this.add("code");
  }

  async runOne(cell: CodeCell): Promise<void> {
    const upToHere = this.codeCells.slice(0, this.codeCells.indexOf(cell) + 1);
    cell.outputs.element.setAttribute("aria-live", "polite");
    if ((await this.#run([cell])) !== cell) return;
    const last = cell.outputs.all?.at(-1);
    const wasSkipped = upToHere.some((other) => other !== cell && !other.hasRun);
    if (wasSkipped && last?.kind === "error" && last.cause === "Runtime") {
      const label = t("Run the cells above first", "先に、上のセルを実行する");
      const offer = button(label, () => {
        cell.focus();
        void this.#run(upToHere);
      });
      cell.outputs.element.append(h("div", { class: "row" }, offer));
    }
  }

  /** In a fresh session, so that the result is what anyone else would get. */
  async runAll(): Promise<void> {
    const cells = this.codeCells;
    const reset = this.runner.enqueue(async () => {
      for (const cell of cells) {
        cell.hasRun = false;
        cell.outputs.clear();
      }
      await this.runner.session.reset();
    });
    reset.catch((error: Error) => notify(error.message, { isTrouble: true }));
    (await this.#run(cells))?.outputs.element.scrollIntoView({ block: "nearest" });
  }

  /** Gives the cell that failed, if one did. */
  async #run(cells: CodeCell[]): Promise<CodeCell | undefined> {
    const results = await Promise.all(cells.map((cell) => cell.run()));
    if (results.at(-1) && cells.at(-1) === this.codeCells.at(-1)) {
      this.events.dispatchEvent(new Event("finish"));
    }
    return cells[results.indexOf(false)];
  }

  #make(piece: Piece): Cell {
    const cell = piece.kind === "code" ? new CodeCell(piece, this) : new ProseCell(piece, this);
    const select = (): void => this.#select(cell);
    // Safari gives no focus to a button that is tapped.
    for (const type of ["focusin", "click"]) cell.element.addEventListener(type, select, true);
    return cell;
  }

  #select(cell: Cell): void {
    if (cell === this.#current) return;
    this.#current?.element.classList.remove("current");
    this.#current?.toolSlot.replaceChildren();
    this.#current = cell;
    cell.element.classList.add("current");
    cell.toolSlot.append(cellTools(this, cell));
  }

  #insert(piece: Piece, index: number): Cell {
    const cell = this.#make(piece);
    this.cells.splice(index, 0, cell);
    this.#arrange();
    this.changed();
    cell.focus();
    return cell;
  }

  #neighbour(cell: Cell, step: 1 | -1): Cell | undefined {
    const shown = this.cells.filter(isShown);
    return shown[shown.indexOf(cell) + step];
  }

  /** Moves only what is out of place, since an element that moves loses the focus. */
  #arrange(): void {
    this.cells.forEach(({ element }, index) => {
      const there = this.element.children[index] ?? null;
      if (there !== element) this.element.insertBefore(element, there);
    });
    this.#label();
  }

  #label(): void {
    for (const cell of this.cells) cell.element.hidden = !isShown(cell);
    this.cells.filter(isShown).forEach(({ element }, index) => {
      speak(element, t(`Cell ${index + 1}`, `セル${index + 1}`), "aria-label");
    });
  }
}
