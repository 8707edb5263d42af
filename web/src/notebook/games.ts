// A button under each cell that makes a game, and the board that it opens.

import { local } from "../engine/local";
import type { Challenge, DuelSetup } from "../engine/protocol";
import { opening } from "../play/board";
import { forgetGame, keptGame } from "../play/memory";
import { type Start, type StartForm, startForm } from "../play/start-form";
import { choose } from "../ui/dialog";
import { button, h } from "../ui/dom";
import { icon, iconButton } from "../ui/icons";
import { same, t } from "../words";
import { importable } from "../work/shelf";
import type { CodeCell } from "./code-cell";
import type { Notebook } from "./notebook";

/** How long typing must pause before the buttons follow it. */
const SETTLE_MS = 400;

const USUAL_START: Start = { position: "", second: false };
const WORDING = {
  summary: t("Start from another position", "最初の形を変える"),
  label: t("The starting position", "最初の形"),
};

const NO_START = {
  ...WORDING,
  summary: t("Where shall the game start?", "どの形から始めますか？"),
};

/** The game comes from the code down to `cell` as it is now, whatever has or has not run. */
function gameAt(notebook: Notebook, cell: CodeCell, challenge: Challenge): Omit<DuelSetup, "seed"> {
  const cells = notebook.codeCells;
  const above = cells.slice(0, cells.indexOf(cell) + 1).map(({ piece }) => piece);
  const files = importable(above, notebook.draft.content.carried);
  return { challenge, opponent: null, code: above.map(({ text }) => text), files };
}

class GamePanel {
  readonly element: HTMLElement = h("div", { class: "game" });
  readonly #buttons = h("div", { class: "row" });
  readonly #stage = h("div");
  readonly #place: string;
  /** Code that gives each game. */
  #games: string[] = [];

  constructor(
    private readonly notebook: Notebook,
    private readonly cell: CodeCell,
  ) {
    this.#place = `${cell.piece.id}/game`;
    this.element.append(this.#buttons, this.#stage);
    cell.panelSlot.prepend(this.element);
    const kept = keptGame(this.#place);
    if (kept) this.#open(kept.challenge, true);
  }

  offer(games: string[]): void {
    if (games.join() === this.#games.join()) return;
    this.#games = games;
    const play = (rules: string): HTMLElement => {
      const name = rules.length > 24 ? `${rules.slice(0, 24)}…` : rules;
      const label =
        games.length > 1
          ? t(`Play ${name}`, `${name} で遊ぶ`)
          : t("Play this game", "このゲームで遊ぶ");
      return button([icon("run"), label], () => this.#begin(rules), { "data-game": name });
    };
    this.#buttons.replaceChildren(...games.map(play));
  }

  /** A game that does not say where it starts asks, and suggests a position. */
  async #begin(rules: string): Promise<void> {
    const challenge = { ...USUAL_START, rules };
    const request = opening(gameAt(this.notebook, this.cell, challenge));
    // If the game cannot start, the board will say why.
    const state = await this.notebook.runner.duel(request).catch(() => undefined);
    if (!state || state.hasStart) {
      this.#open(challenge, false);
      return;
    }
    const position = state.positions[0]?.join(",") ?? "";
    const question = this.#startForm(NO_START, { ...challenge, position });
    forgetGame(this.#place);
    this.#show(question);
    question.open();
  }

  #startForm(wording: typeof WORDING, challenge: Challenge): StartForm {
    const { notebook, cell } = this;
    return startForm(wording, challenge, {
      check: (start) =>
        notebook.runner.duel(opening(gameAt(notebook, cell, { ...challenge, ...start }))),
      begin: (start) => this.#open({ ...challenge, ...start }, false),
    });
  }

  #open(challenge: Challenge, resumes: boolean): void {
    const { notebook, cell } = this;
    const other = this.#startForm(WORDING, challenge);
    const board = notebook.runner.board({
      game: () => gameAt(notebook, cell, challenge),
      place: this.#place,
      resumes,
      onBadStart: other.open,
    });
    this.#show(other, board);
  }

  #show(start: StartForm, board?: HTMLElement): void {
    const close = iconButton("close", t("Close the game", "ゲームをとじる"), () => {
      forgetGame(this.#place);
      this.#stage.replaceChildren();
      this.#buttons.querySelector("button")?.focus();
    });
    const foot = h("div", { class: "game-foot" }, start.element, close);
    this.#stage.replaceChildren(h("div", { class: "panel" }, board, foot));
  }
}

/** A `:play` cell's game, which the page held when it was loaded again. */
function resumeCommand(notebook: Notebook, cell: CodeCell): void {
  const place = cell.piece.id;
  const kept = keptGame(place);
  if (!kept || !/^\s*:/.test(cell.piece.text.normalize("NFKC"))) return;
  const game = (): Omit<DuelSetup, "seed"> => gameAt(notebook, cell, kept.challenge);
  cell.outputs.element.append(notebook.runner.board({ game, place, resumes: true }));
}

export function offerGames(notebook: Notebook): void {
  const panels = new WeakMap<CodeCell, GamePanel>();
  const update = (): void => {
    const cells = notebook.codeCells;
    const found = local("games", { cells: cells.map(({ piece }) => piece.text) });
    for (const [index, cell] of cells.entries()) {
      const games = found[index] ?? [];
      if (games.length > 0 && !panels.has(cell)) panels.set(cell, new GamePanel(notebook, cell));
      panels.get(cell)?.offer(games);
    }
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  notebook.events.addEventListener("change", () => {
    clearTimeout(timer);
    timer = setTimeout(() => notebook.signal.aborted || update(), SETTLE_MS);
  });
  for (const cell of notebook.codeCells) resumeCommand(notebook, cell);
  update();
}

/** For the top of a notebook that came in a link. Where there are several games, it asks which. */
export function playButton(notebook: Notebook): HTMLElement | undefined {
  const buttons = (): HTMLElement[] => [
    ...notebook.element.querySelectorAll<HTMLElement>(".game > .row > button"),
  ];
  const play = async (): Promise<void> => {
    const games = buttons();
    const names = games.map((game, index) => [index, same(game.dataset.game ?? "")]);
    const question = t("Which game?", "どのゲームで遊びますか？");
    const chosen = games.length > 1 ? await choose(question, [], Object.fromEntries(names)) : 0;
    const game = games[Number(chosen)];
    game?.click();
    game?.scrollIntoView({ block: "start" });
  };
  if (buttons().length === 0) return undefined;
  return button([icon("run"), t("Play the game", "ゲームで遊ぶ")], play, { class: "primary" });
}
