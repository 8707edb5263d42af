// A game against the engine, played by tapping.

import { errorOutput } from "../engine/failure";
import { randomSeed } from "../engine/instance";
import type { Arguments, DuelSetup, DuelState, Output } from "../engine/protocol";
import { outputElement } from "../results/outputs";
import { button, enable, h, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { lang, onLangChange, t } from "../words";
import { Chooser, type Offer } from "./chooser";
import { type KeptGame, keepGame, keptGame } from "./memory";

/** Long enough to see one's own move before the reply, and for a double tap to be over. */
const PAUSE_MS = 600;

export interface BoardSetup {
  /** Asked at the start of each game. */
  game(): Omit<DuelSetup, "seed">;
  /** Tells this board from the others on its page, so that its game can be kept. */
  place: string;
  /** Whether to go on with the game that was kept, if there is one. */
  resumes?: boolean;
  onEnd?: () => void;
  onBadStart?: () => void;
}

/** The request that starts a game, and goes no further. */
export function opening(game: Omit<DuelSetup, "seed">): Arguments<"duel"> {
  return { setup: { ...game, seed: randomSeed() }, lines: [] };
}

function pause(): Promise<void> {
  return new Promise((resume) => setTimeout(resume, PAUSE_MS));
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export class Board {
  readonly element: HTMLElement;
  readonly #said = h("div", { class: "said", role: "status" });
  readonly #moveLabel = h("span");
  readonly #move = button(this.#moveLabel, (event) => this.#makeMove(event.detail === 0), {
    class: "primary",
  });
  readonly #hint = button([icon("help"), t("Hint", "ヒント")], () => this.#tell("hint"));
  readonly #undo = button([icon("undo"), t("Undo", "もどす")], () => this.#takeBack());
  readonly #again = button(t("New game", "もう一回"), () => this.#start());
  readonly #chooser = new Chooser(
    (offer) => this.#setOffer(offer),
    () => this.#makeMove(true),
  );
  #offer: Offer = { label: t("Move", "打つ") };
  #game: DuelSetup;
  #lines: string[] = [];
  #state: DuelState | undefined;
  #isBusy = false;

  constructor(
    private readonly setup: BoardSetup,
    private readonly ask: (request: Arguments<"duel">) => Promise<DuelState>,
    signal: AbortSignal,
  ) {
    const { table, list } = this.#chooser;
    const buttons = [this.#move, this.#hint, this.#undo, this.#again];
    const controls = h("div", { class: "row controls" }, ...buttons);
    this.element = h("div", { class: "board" }, table, controls, list, this.#said);
    onLangChange(() => this.element.isConnected && this.#send(this.#lines), signal);
    this.#setOffer(this.#offer);
    for (const control of [this.#hint, this.#undo]) enable(control, false);
    const kept = setup.resumes ? keptGame(setup.place) : undefined;
    this.#game = { ...setup.game(), seed: kept?.seed ?? randomSeed() };
    void this.#send(kept?.lines ?? [], kept);
  }

  #start(): void {
    if (this.#isBusy) return;
    [this.#game, this.#state] = [{ ...this.setup.game(), seed: randomSeed() }, undefined];
    void this.#send([]);
  }

  #tell(line: string): Promise<void> {
    return this.#send([...this.#lines, line]);
  }

  /** A game that is over hears nothing more, so it is played again without the move that ended it. */
  #takeBack(): Promise<void> {
    return this.#state?.over ? this.#send(this.#lines.slice(0, -1)) : this.#tell("undo");
  }

  /** A `kept` game that no longer goes as it went is begun afresh. */
  async #send(lines: string[], kept?: KeptGame): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.element.setAttribute("aria-busy", "true");
    const [setup, spoken] = [this.#game, lang()];
    try {
      let state = await this.ask({ setup, lines });
      this.#lines = lines;
      if (kept && !isSame(state.positions, kept.positions)) {
        this.#lines = [];
        state = await this.ask({ setup, lines: [] });
      }
      const { challenge, seed } = setup;
      const game = { challenge, seed, lines: this.#lines, positions: state.positions };
      if (this.element.isConnected) keepGame(this.setup.place, game);
      await this.#show(state);
    } catch (error) {
      this.#say([errorOutput(error)]);
      if (!this.#state) this.#failToStart();
    }
    this.#isBusy = false;
    this.element.removeAttribute("aria-busy");
    if (lang() !== spoken) await this.#send(this.#lines);
  }

  #failToStart(): void {
    this.#lines = [];
    this.#chooser.clear();
    for (const control of [this.#hint, this.#undo]) enable(control, false);
    this.setup.onBadStart?.();
  }

  async #show(state: DuelState): Promise<void> {
    const [known, { positions, over }] = [this.#state, state];
    if (known && positions.length === known.positions.length + 2) {
      this.#chooser.watch({ ...state, positions: positions.slice(0, -1) });
      this.#say(state.said.slice(0, 1));
      await pause();
    }
    this.#state = state;
    // After a hint, a refused move or a change of language, what was picked stays picked.
    if (over) this.#chooser.watch(state);
    else if (!isSame(positions, known?.positions)) this.#chooser.ask(state);
    enable(this.#hint, !over);
    enable(this.#undo, over ? this.#lines.length > 0 : positions.length > 2);
    this.#say(state.said);
    if (over && !known?.over) void pause().then(this.setup.onEnd);
  }

  #say(said: Output[]): void {
    this.#said.replaceChildren(...said.map(outputElement));
  }

  #setOffer(offer: Offer): void {
    this.#offer = offer;
    speak(this.#moveLabel, offer.label);
    enable(this.#move, offer.move !== undefined);
  }

  async #makeMove(isByKeyboard: boolean): Promise<void> {
    if (!this.#offer.move) return;
    await this.#tell(this.#offer.move());
    const next = 'input, button:not([aria-disabled="true"])';
    if (isByKeyboard && !this.#state?.over) this.element.querySelector<HTMLElement>(next)?.focus();
  }
}
