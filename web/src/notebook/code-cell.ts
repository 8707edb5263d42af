// A cell of code, with its results.

import { StateEffect } from "@codemirror/state";
import { type EditorView, placeholder } from "@codemirror/view";
import { underline } from "../editor/colours";
import type { DuelSetup } from "../engine/protocol";
import type { Listener } from "../engine/remote";
import { Outputs } from "../results/outputs";
import type { Basis, CellRecord } from "../store/record";
import { button, h, nodes, speak } from "../ui/dom";
import { fromEngine } from "../ui/fitting";
import { iconButton } from "../ui/icons";
import { t, type Words } from "../words";
import { resultsOf, type Standing, stepsOf } from "../work/freshness";
import { importable } from "../work/shelf";
import { Cell, type Owner } from "./cell";
import type { Runner } from "./runner";

export interface CodeOwner extends Owner {
  runner: Runner;
  /** Runs a cell that the pupil chose. */
  runOne(cell: CodeCell): void;
  /** Runs every cell up to this one, in a fresh session. */
  runAll(last: CodeCell): unknown;
  showReference(): void;
  /** Stores results, which are no edit. */
  ran(): void;
  /** Marks the results that may mislead. */
  markResults(): void;
  /** Hears that some code has been folded away or brought back. */
  refolded(): void;
}

const WARNINGS: Record<Standing, Words | undefined> = {
  current: undefined,
  out_of_date: t(
    "Out of date: this cell, or code above it, has changed.",
    "古い結果です。このセルか、上のコードが変わっています。",
  ),
  out_of_order: t(
    "Not run from the top: Run all may give something else.",
    "はじめから順に実行すると、ちがう結果になるかもしれません。",
  ),
  from_file: t(
    "Not yet run here: this result came in a file.",
    "ファイルに入っていた結果です。ここでは、まだ実行していません。",
  ),
};

const SHOW_CODE = t("Show the code", "コードを見る");
const SHOW_CHECKS = t("Show the checks", "たしかめ用のコードを見る");

export class CodeCell extends Cell {
  readonly outputs: Outputs = new Outputs();
  /** Holds the panels that belong under this cell. */
  readonly panelSlot: HTMLElement = h("div");
  declare protected view: EditorView;
  declare protected readonly owner: CodeOwner;
  readonly #help = h("div", { role: "status" });
  /** Above the results: that they may mislead. */
  readonly #warning = h("div", { class: "result-note" });
  /** Below them: what becomes of a mistake. */
  readonly #aftermath = h("div", { class: "result-note" });
  readonly #unfold = button(undefined, () => this.#showCode(), { class: "small unfold" });
  #isForReading = false;
  /** Whether the reader has asked to see code that is folded. */
  #isOpened = false;
  #state: Standing = "current";
  #waiting = 0;
  #isRunning = false;
  #isGone = false;

  constructor(piece: CellRecord, owner: CodeOwner) {
    super(piece, owner);
    this.view = this.makeEditor(piece.text, owner.runner.session, {
      F1: () => this.showHelp(),
      Escape: () => this.#help.replaceChildren(),
    });
    const run = iconButton("run", t("Run this cell", "このセルを実行"), () => this.submit());
    run.classList.add("run");
    this.element.append(
      h("div", { class: "source" }, run, this.view.dom, this.#unfold),
      this.toolSlot,
      this.#help,
      this.#warning,
      this.outputs.element,
      this.#aftermath,
      this.panelSlot,
    );
    this.outputs.restore(piece.results?.outputs);
    this.element.tabIndex = -1;
    this.#showFold();
    this.#showKeptMistake();
  }

  /** Whether the session has what it defines. A tick shows it, as such a cell may have no output. */
  get hasRun(): boolean {
    return this.element.classList.contains("ran");
  }

  set hasRun(hasRun: boolean) {
    this.element.classList.toggle("ran", hasRun);
  }

  get isFolded(): boolean {
    return !this.#isOpened && (this.#isForReading || this.piece.hide === true);
  }

  /** Folds the code away on this screen alone. It is no edit. */
  set isForReading(isForReading: boolean) {
    if (isForReading === this.#isForReading) return;
    this.#isForReading = isForReading;
    // Code does not fold under the hand that is typing it.
    this.#isOpened = this.view.hasFocus;
    this.#fold();
  }

  /** Shows the words while the cell is empty. */
  invite(words: Words): void {
    const invitation = placeholder(() => h("span", {}, words));
    this.view.dispatch({ effects: StateEffect.appendConfig.of(invitation) });
  }

  submit(): void {
    this.owner.runOne(this);
  }

  update(piece: CellRecord): void {
    const old = this.piece;
    this.piece = piece;
    this.showInEditor(piece.text);
    if (piece.text !== old.text) this.hasRun = false;
    if (piece.hide !== old.hide) this.#close();
    if (piece.error !== old.error) this.#showKeptMistake();
    if (piece.results?.outputs !== old.results?.outputs && !this.#isRunning) {
      this.outputs.restore(piece.results?.outputs);
    }
  }

  protected onTyped(text: string): void {
    this.piece.text = text;
    this.hasRun = false;
  }

  /** If it is running, nobody would see what it was doing. If it is waiting, it is passed over. */
  destroy(): void {
    this.#isGone = true;
    if (this.#isRunning) this.owner.runner.stop();
    super.destroy();
  }

  focus(): void {
    if (this.isFolded) {
      this.#unfold.focus();
      return;
    }
    this.view.focus();
    this.view.dispatch({ scrollIntoView: true });
  }

  /** Folds the code away or brings it back, here and in the page to hand in. */
  toggleHidden(): void {
    if (this.#isForReading) {
      this.#isOpened = !this.#isOpened;
      this.#fold();
      return;
    }
    this.piece.hide = !this.piece.hide || undefined;
    this.#close();
    this.owner.changed();
  }

  /** Says above the results if they may mislead. */
  mark(state: Standing = "current"): void {
    const shown = this.#isRunning || !this.piece.results?.outputs.length ? "current" : state;
    if (shown === this.#state) return;
    this.#state = shown;
    this.element.dataset.results = shown;
    const words = WARNINGS[shown];
    const again = button(t("Run up to here", "ここまで実行"), () => this.owner.runAll(this), {
      class: "small",
    });
    this.#warning.replaceChildren(...nodes(words && h("p", { class: "caution" }, words, again)));
  }

  /** For when Run all has halted here. `goOn` runs the rest. */
  offerToKeepMistake(goOn: () => unknown): void {
    const keep = (): void => {
      this.#keepMistake(true);
      goOn();
    };
    const label = t("Keep this mistake, and go on", "このまちがいは残して、先へ進む");
    this.#aftermath.replaceChildren(button(label, keep, { class: "small" }));
  }

  /** Gives whether it ran to its end, or undefined if it was called off. */
  run(): Promise<boolean | undefined> {
    return this.#run(
      () => true,
      () => this.owner.ran(),
    );
  }

  /** Runs the code as it is now, or not at all. Results that nobody asked for are not worth storing. */
  async runUnasked(): Promise<void> {
    const { text } = this.piece;
    await this.#run(
      () => this.piece.text === text,
      () => this.owner.markResults(),
    );
  }

  async #run(isWanted: () => boolean, onResults: () => void): Promise<boolean | undefined> {
    this.element.setAttribute("aria-busy", `${++this.#waiting > 0}`);
    let basis: Basis | undefined;
    const isOk = await this.owner.runner.perform(
      this.outputs,
      (listener) => this.#work(listener, (found) => (basis = found)),
      {
        isWanted: () => !this.#isGone && isWanted(),
        mayFail: () => this.piece.error === true,
        onEnd: () => this.#finish(basis, onResults),
      },
    );
    this.element.setAttribute("aria-busy", `${--this.#waiting > 0}`);
    return isOk;
  }

  /** Help on the name at the cursor, or else the list of all there is. */
  async showHelp(): Promise<void> {
    const { session } = this.owner.runner;
    const at = { code: this.piece.text, cursor: this.view.state.selection.main.head };
    const html =
      (await session.advise("help_at", at)) ?? (await session.advise("help", { name: "" }));
    const close = iconButton("close", t("Close the help", "ヘルプをとじる"), () => {
      this.#help.replaceChildren();
      this.focus();
    });
    const search = button(t("Search the reference", "ことばで関数をさがす"), () => {
      this.#help.replaceChildren();
      this.owner.showReference();
    });
    const panel = h("div", { class: "panel help" }, close, search, fromEngine(html ?? ""));
    this.#help.replaceChildren(panel);
  }

  async #work(listener: Listener, onBasis: (basis: Basis) => void): Promise<boolean> {
    const [{ runner, draft }, { id, text }] = [this.owner, this.piece];
    const step = stepsOf(draft.content).find(({ cell }) => cell.id === id);
    if (!step) return true;
    onBasis(runner.ledger.basisOf(step));
    [this.hasRun, this.#isRunning] = [false, true];
    this.mark();
    this.#showKeptMistake();
    const files = importable([this.piece], draft.content.carried);
    const ran = await runner.ledger.follow(step, () => runner.session.run(text, files, listener));
    this.hasRun = ran.ok && text === this.piece.text;
    const { challenge } = ran;
    if (challenge) {
      const game = (): Omit<DuelSetup, "seed"> => ({ challenge, opponent: null, files });
      this.outputs.element.append(runner.board({ game, place: id }));
    }
    return ran.ok;
  }

  #finish(basis: Basis | undefined, onResults: () => void): void {
    this.#isRunning = false;
    if (this.#isGone || !basis) return;
    const outputs = this.outputs.all ?? [];
    const last = outputs.at(-1);
    underline(this.view, last?.kind === "error" ? last.marks : []);
    const isEmpty = outputs.length === 0 && !this.piece.text.trim();
    this.piece.results = isEmpty ? undefined : resultsOf(this.piece, outputs, basis);
    onResults();
  }

  #fold(): void {
    this.#showFold();
    this.owner.refolded();
  }

  #showFold(): void {
    const { hide, text } = this.piece;
    this.element.classList.toggle("folded", this.isFolded);
    this.element.classList.toggle("for-reading", this.#isForReading);
    this.element.classList.toggle("hidden-code", hide === true);
    this.#unfold.hidden = !this.isFolded;
    speak(this.#unfold, hide && /\bassert/.test(text) ? SHOW_CHECKS : SHOW_CODE);
  }

  #close(): void {
    this.#isOpened = false;
    this.#fold();
  }

  /** On a touch screen, the editor would bring up a keyboard over what was to be read. */
  #showCode(): void {
    this.#isOpened = true;
    this.#fold();
    if (matchMedia("(pointer: coarse)").matches) this.element.focus({ preventScroll: true });
    else this.focus();
  }

  #keepMistake(isKept: boolean): void {
    this.piece.error = isKept || undefined;
    this.#showKeptMistake();
    this.owner.changed();
    this.focus();
  }

  #showKeptMistake(): void {
    const words = t(
      "Run all goes on past a mistake here.",
      "「すべて実行」は、ここでまちがいが出ても先へ進みます。",
    );
    const undo = button(
      t("Halt here again", "また止まるようにする"),
      () => this.#keepMistake(false),
      {
        class: "small",
      },
    );
    this.#aftermath.replaceChildren(
      ...nodes(this.piece.error && h("p", { class: "muted" }, words, undo)),
    );
  }
}
