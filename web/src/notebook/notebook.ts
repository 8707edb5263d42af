// The cells of a notebook, kept in step with its draft.

import type { Opened } from "../device/files";
import { attachLinked } from "../device/photos";
import { explain } from "../engine/failure";
import { randomSeed } from "../engine/instance";
import type { Piece } from "../engine/protocol";
import { type Draft, news } from "../store/draft";
import type { CellRecord, Deleted } from "../store/record";
import { newId } from "../store/storage";
import { button, h, speak } from "../ui/dom";
import { notify } from "../ui/notices";
import { lang, langOf, onLangChange, t } from "../words";
import { stampArrivals, standingsOf } from "../work/freshness";
import { freeName } from "../work/shelf";
import type { Cell } from "./cell";
import { cellTools } from "./cell-tools";
import { CodeCell, type CodeOwner } from "./code-cell";
import { ProseCell } from "./prose-cell";
import { showReference } from "./reference";
import { Runner } from "./runner";

const MOST_DELETED = 50;

function isInLang({ piece }: Cell): boolean {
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
    readonly signal: AbortSignal,
  ) {
    this.runner = new Runner(signal, this.#seed());
    this.load();
    draft.events.addEventListener("replaced", () => this.load(), { signal });
    // What it imports may be edited in another tab.
    news.addEventListener("change", () => this.markResults(), { signal });
    onLangChange(() => this.#label(), signal);
    const closeNotes = (): void => {
      for (const cell of this.cells) {
        if (cell instanceof ProseCell && cell.isBeingEdited) cell.submit();
      }
    };
    addEventListener("beforeprint", closeNotes, { signal });
    signal.addEventListener("abort", () => {
      for (const cell of this.cells) cell.destroy();
    });
  }

  get codeCells(): CodeCell[] {
    return this.cells.filter((cell) => cell instanceof CodeCell);
  }

  /** Shows the draft's cells. Those that were there already keep their cursor and their work. */
  load(): void {
    this.#seed();
    stampArrivals(this.draft.content);
    const key = ({ kind, id }: CellRecord): string => `${kind} ${id}`;
    const spare = new Map(this.cells.map((cell) => [key(cell.piece), cell]));
    this.cells = this.draft.content.cells.map((piece) => {
      const cell = spare.get(key(piece));
      spare.delete(key(piece));
      cell?.update(piece);
      return cell ?? this.#make(piece);
    });
    for (const cell of spare.values()) cell.destroy();
    this.#arrange();
    this.markResults();
    this.events.dispatchEvent(new Event("change"));
  }

  changed(): void {
    const { content } = this.draft;
    if (content.trashed) content.name = freeName(content.name, this.draft);
    Object.assign(content, { cells: this.cells.map(({ piece }) => piece), trashed: false });
    this.draft.save();
    this.markResults();
    this.events.dispatchEvent(new Event("change"));
  }

  /** Running a notebook that came in a link does not make it the reader's own. */
  ran(): void {
    if (this.draft.isLesson || this.draft.state !== "new") this.draft.keepSoon();
    this.markResults();
  }

  refolded(): void {
    this.#label();
  }

  /** Each goes to the notes that link to it, or else into the open note or a new one. */
  async addPhotos(files: Opened[]): Promise<void> {
    const cells = this.draft.content.cells.map((cell) => ({ ...cell }));
    const used = await attachLinked(cells, files);
    for (const cell of used.length > 0 ? this.cells : []) {
      const attachments = cells.find(({ id }) => id === cell.piece.id)?.attachments;
      cell.update({ ...cell.piece, attachments });
    }
    if (used.length > 0) this.changed();
    const [rest, current] = [files.filter((file) => !used.includes(file)), this.#current];
    if (rest.length === 0) return;
    const isOpen = current instanceof ProseCell && current.isBeingEdited;
    const note = isOpen ? current : this.add("markdown", current);
    if (note instanceof ProseCell) await note.addPhotos(rest);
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
  add(kind: Piece["kind"], after?: Cell): Cell {
    const index = (after && this.cells.indexOf(after) + 1) || this.cells.length;
    const cell = this.#insert({ kind, text: "", id: newId() }, index);
    if (cell instanceof ProseCell) cell.edit();
    return cell;
  }

  /** Opens the reference. An example goes into a new cell, under the current one. */
  showReference(): void {
    showReference((text) => {
      const after = this.#current && this.cells.indexOf(this.#current) + 1;
      const cell = this.#insert({ kind: "code", text, id: newId() }, after || this.cells.length);
      cell.element.scrollIntoView({ block: "nearest" });
    });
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
    const [after, before] = [index - 1, index + 1].map((at) => this.cells[at]?.piece.id);
    this.cells.splice(index, 1);
    if (cell.piece.text.trim()) {
      deleted.push({ cell: cell.piece, index, after, before });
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
    if (last) this.#insert(last.cell, this.#placeFor(last));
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
    if ((await this.#run([cell]))[0] !== false) return;
    const last = cell.outputs.all?.at(-1);
    const wasSkipped = upToHere.some((other) => other !== cell && !other.hasRun);
    if (wasSkipped && last?.kind === "error" && last.cause === "Runtime") {
      const label = t("Run the cells above first", "先に、上のセルを実行する");
      const offer = button(label, () => {
        cell.focus();
        void this.runAll(cell);
      });
      cell.outputs.element.append(h("div", { class: "row" }, offer));
    }
  }

  /**
   * In a fresh session, so that the result is what anyone else would get. Gives whether it came to
   * the end, or to the `last` cell that was asked for.
   */
  async runAll(last?: CodeCell): Promise<boolean> {
    const all = this.codeCells;
    this.restart();
    return this.#runOn(last ? all.slice(0, all.indexOf(last) + 1) : all);
  }

  /** Whatever is run next begins in a fresh session. */
  restart(): void {
    const reset = this.runner.enqueue(() => {
      for (const cell of this.codeCells) cell.hasRun = false;
      return this.runner.reset(this.#seed());
    });
    reset.catch((error: Error) => notify(explain(error), { isTrouble: true }));
  }

  #seed(): number {
    this.draft.content.seed ??= randomSeed();
    return this.draft.content.seed;
  }

  async #runOn(cells: CodeCell[]): Promise<boolean> {
    const results = await this.#run(cells);
    const halt = cells.findIndex((cell, index) => results[index] === false && !cell.piece.error);
    const [failed, rest] = [cells[halt], cells.slice(halt + 1)];
    const error = failed?.outputs.all?.at(-1);
    if (error?.kind === "error" && error.cause !== "Interrupted") {
      failed?.offerToKeepMistake(() => this.#runOn(rest));
    }
    failed?.outputs.element.scrollIntoView({ block: "nearest" });
    return !failed && !results.includes(undefined);
  }

  async #run(cells: CodeCell[]): Promise<(boolean | undefined)[]> {
    const results = await Promise.all(cells.map((cell) => cell.run()));
    if (results.at(-1) && cells.at(-1) === this.codeCells.at(-1)) {
      this.events.dispatchEvent(new Event("finish"));
    }
    return results;
  }

  #make(piece: CellRecord): Cell {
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

  #insert(piece: CellRecord, index: number): Cell {
    const cell = this.#make(piece);
    this.cells.splice(index, 0, cell);
    this.#arrange();
    this.changed();
    cell.focus();
    return cell;
  }

  /** Beside whichever of its neighbours is still there. */
  #placeFor({ index, after, before }: Deleted): number {
    const [above = -1, below = -1] = [after, before].map((id) =>
      this.cells.findIndex(({ piece }) => piece.id === id),
    );
    if (above >= 0) return above + 1;
    return below >= 0 ? below : index;
  }

  markResults(): void {
    const standings = standingsOf(this.draft.content);
    for (const cell of this.codeCells) cell.mark(standings.get(cell.piece.id));
  }

  /** Those in the reader's language, less what is said about code that is folded away. */
  #shown(): Cell[] {
    const isAboutFolded = ({ piece }: Cell, index: number, cells: Cell[]): boolean => {
      const next = piece.about_code && cells.slice(index).find((cell) => cell instanceof CodeCell);
      return next instanceof CodeCell && next.isFolded;
    };
    return this.cells.filter(isInLang).filter((...place) => !isAboutFolded(...place));
  }

  #neighbour(cell: Cell, step: 1 | -1): Cell | undefined {
    const shown = this.#shown();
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
    const shown = this.#shown();
    const inSight = new Set(shown);
    for (const cell of this.cells) cell.element.hidden = !inSight.has(cell);
    shown.forEach(({ element }, index) => {
      speak(element, t(`Cell ${index + 1}`, `セル${index + 1}`), "aria-label");
    });
  }
}
