// A cell of code, with its output.

import type { EditorView } from "@codemirror/view";
import { underline } from "../editor/colours";
import type { Piece } from "../engine/protocol";
import type { Listener } from "../engine/remote";
import { importable } from "../store/draft";
import { fromEngine, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { Outputs } from "../ui/outputs";
import { t } from "../words";
import { Cell, type Owner } from "./cell";
import type { Runner } from "./runner";

export interface CodeOwner extends Owner {
  runner: Runner;
  /** Runs a cell that the pupil chose. */
  runOne(cell: CodeCell): void;
}

export class CodeCell extends Cell {
  readonly outputs: Outputs = new Outputs();
  /** Holds the panels that belong under this cell. */
  readonly panelSlot: HTMLElement = h("div");
  declare protected view: EditorView;
  declare protected readonly owner: CodeOwner;
  readonly #help = h("div", { role: "status" });
  #waiting = 0;

  constructor(piece: Piece, owner: CodeOwner) {
    super(piece, owner);
    this.view = this.makeEditor(owner.runner.session, {
      F1: () => this.showHelp(),
      Escape: () => this.#help.replaceChildren(),
    });
    const run = iconButton("run", t("Run this cell", "このセルを実行"), () => this.submit());
    run.classList.add("run");
    this.element.append(
      h("div", { class: "source" }, run, this.view.dom),
      this.toolSlot,
      this.#help,
      this.outputs.element,
      this.panelSlot,
    );
  }

  /** Whether the session has what it defines. A tick shows it, as such a cell may have no output. */
  get hasRun(): boolean {
    return this.element.classList.contains("ran");
  }

  set hasRun(hasRun: boolean) {
    this.element.classList.toggle("ran", hasRun);
  }

  submit(): void {
    this.owner.runOne(this);
  }

  /** Nobody would see what it was doing. */
  destroy(): void {
    if (this.#waiting > 0) this.owner.runner.stop();
    super.destroy();
  }

  focus(): void {
    this.view.focus();
    this.view.dispatch({ scrollIntoView: true });
  }

  /** Gives whether it ran to its end, or undefined if it was called off. */
  async run(): Promise<boolean | undefined> {
    this.element.setAttribute("aria-busy", `${++this.#waiting > 0}`);
    const isOk = await this.owner.runner.perform(this.outputs, (listener) => this.#work(listener));
    this.element.setAttribute("aria-busy", `${--this.#waiting > 0}`);
    if (isOk !== undefined) {
      const last = this.outputs.all?.at(-1);
      underline(this.view, last?.kind === "error" ? last.marks : []);
    }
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
    this.#help.replaceChildren(h("div", { class: "panel help" }, close, fromEngine(html ?? "")));
  }

  async #work(listener: Listener): Promise<boolean> {
    const [{ runner }, files] = [this.owner, importable([this.piece])];
    const { text } = this.piece;
    this.hasRun = false;
    const { ok, challenge } = await runner.session.run(text, files, listener);
    this.hasRun = ok && text === this.piece.text;
    if (challenge) this.outputs.element.append(runner.board({ challenge, opponent: null, files }));
    return ok;
  }
}
