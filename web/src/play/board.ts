// A game against the engine, played by tapping stones.

import { mistakeOf } from "../engine/failure";
import { randomSeed } from "../engine/instance";
import type { Arguments, DuelSetup, DuelState, Heaps, Output } from "../engine/protocol";
import { button, enable, field, form, h, input, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { outputElement } from "../ui/outputs";
import { onLangChange, t } from "../words";
import { canDraw, picked, stones, written } from "./stones";

/** Long enough to see one's own move before the reply. */
const PAUSE_MS = 600;

interface Setup {
  game: Omit<DuelSetup, "seed">;
  ask(request: Arguments<"duel">): Promise<DuelState>;
  onEnd?: () => void;
  signal: AbortSignal;
}

export class Board {
  readonly element: HTMLElement;
  readonly #table = h("div");
  readonly #said = h("div", { class: "said", role: "status" });
  readonly #takeLabel = h("span");
  readonly #take = button(this.#takeLabel, (event) => this.#takePicked(event), {
    class: "primary",
  });
  readonly #hint = button([icon("help"), t("Hint", "ヒント")], () => this.#tell("hint"));
  readonly #undo = button([icon("undo"), t("Undo", "もどす")], () => this.#tell("undo"));
  readonly #typed = input({ size: 12 });
  readonly #typing = form(
    () => this.#tell(this.#typed.value),
    field(t("The position that you hand over", "渡す形"), this.#typed),
    h("button", { class: "primary" }, t("Move", "打つ")),
  );
  #seed = 0;
  #lines: string[] = [];
  #state: DuelState | undefined;
  #isBusy = false;

  constructor(private readonly setup: Setup) {
    const again = button(t("New game", "もう一回"), () => this.#start());
    const controls = h("div", { class: "row" }, this.#take, this.#hint, this.#undo, again);
    this.element = h("div", { class: "board" }, this.#table, this.#typing, controls, this.#said);
    onLangChange(() => this.element.isConnected && this.#send(this.#lines), setup.signal);
    for (const control of [this.#typing, this.#take, this.#hint, this.#undo]) control.hidden = true;
    this.#start();
  }

  #start(): void {
    if (this.#isBusy) return;
    [this.#seed, this.#state] = [randomSeed(), undefined];
    void this.#send([]);
  }

  #tell(line: string): Promise<void> {
    return this.#send([...this.#lines, line]);
  }

  async #send(lines: string[]): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.element.setAttribute("aria-busy", "true");
    try {
      const setup = { ...this.setup.game, seed: this.#seed };
      const state = await this.setup.ask({ setup, lines });
      this.#lines = lines;
      await this.#show(state);
    } catch (error) {
      this.#say([mistakeOf(error)]);
    }
    this.#isBusy = false;
    this.element.removeAttribute("aria-busy");
  }

  async #show(state: DuelState): Promise<void> {
    const [known, { positions, over }] = [this.#state?.positions.length ?? 0, state];
    const [now = [], before] = [positions.at(-1), positions.at(-2)];
    if (known > 0 && before && positions.length === known + 2) {
      this.#table.replaceChildren(stones(before, positions.at(-3)));
      this.#say(state.said.slice(0, 1));
      this.#countPicked();
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    this.#state = state;
    const isTapped = state.tappable && canDraw(now);
    const onPick = (heap: number): void => this.#pick(heap);
    this.#table.replaceChildren(stones(now, before, isTapped && !over ? onPick : undefined));
    [this.#typing.hidden, this.#take.hidden] = [isTapped || over, !isTapped || over];
    [this.#hint.hidden, this.#undo.hidden] = [over, over];
    if (positions.length !== known) this.#typed.value = "";
    enable(this.#undo, positions.length > 2);
    this.#countPicked();
    this.#say(state.said);
    if (over) this.setup.onEnd?.();
  }

  #say(said: Output[]): void {
    this.#said.replaceChildren(...said.map(outputElement));
  }

  #pick(heap: number): void {
    if (this.#state?.oneHeap) {
      const others = picked(this.#table).filter((_, index) => index !== heap);
      for (const stone of others.flat()) stone.setAttribute("aria-pressed", "false");
    }
    this.#countPicked();
  }

  #countPicked(): void {
    const count = picked(this.#table).flat().length;
    const take = t(`Take ${count} ${count === 1 ? "stone" : "stones"}`, `${count}個取る`);
    speak(this.#takeLabel, count > 0 ? take : t("Tap the stones to take", "取る石を選ぼう"));
    enable(this.#take, count > 0);
  }

  async #takePicked(event: MouseEvent): Promise<void> {
    const heaps: Heaps = this.#state?.positions.at(-1) ?? [];
    const left = picked(this.#table).map((taken, heap) => Number(heaps[heap]) - taken.length);
    await this.#tell(written(left));
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard)
      this.element.querySelector<HTMLElement>("button:not([hidden], form *)")?.focus();
  }
}
