// What a pupil does with one game: plays it, guesses, asks for the theorem, and starts a paper.

import { errorOutput } from "../engine/failure";
import type { Output } from "../engine/protocol";
import type { Session } from "../engine/session";
import { Board } from "../play/board";
import { mistakeElement, outputElement } from "../results/outputs";
import { go, routeOf } from "../routes";
import { Draft } from "../store/draft";
import { button, type Child, enable, h, nodes } from "../ui/dom";
import { t, type Words } from "../words";
import { freeName } from "../work/shelf";
import { answersCode, GAME, rulesCode, solveCode } from "./code";
import type { Design } from "./design";
import { Guesses, score } from "./guesses";
import { outline } from "./paper";
import { nameOf } from "./wording";

export function step(heading: Words, ...content: Child[]): HTMLElement {
  return h("section", {}, h("h2", {}, heading), ...content);
}

function row(...content: Child[]): HTMLElement {
  return h("div", { class: "row" }, ...content);
}

/** The pupil has written no code, so an error points at none. */
function shown(output: Output): HTMLElement {
  if (output.kind !== "error") return outputElement(output);
  return mistakeElement({ ...output, marks: [], text: output.message }, false);
}

const HOW_TO_GUESS = t(
  "A winning form is a position that wins for whoever hands it over. Tap those that you think are winning forms. It helps to start where the game ends.",
  "相手に渡せば必ず勝てる形を「必勝型」といいます。必勝型だと思う形をタップしましょう。ゲームが終わる形から考えると、わかりやすいですよ。",
);
const KEY_TO_MARKS = t(
  "✓ is a winning form that you found. ★ is one that you missed. ✗ is not a winning form.",
  "✓ は見つけた必勝型、★ は見のがした必勝型です。✗ は必勝型ではありません。",
);

export class Study {
  readonly element: HTMLElement;
  readonly #rules: string;
  readonly #guesses: Guesses;
  readonly #marks = h("div", { role: "status" });
  readonly #theorem = h("div", { class: "theorem", "aria-live": "polite" });
  readonly #check = button(t("Check my guesses", "答え合わせ"), () => this.#checkGuesses());
  readonly #ask = button(t("Ask for the theorem", "定理を聞く"), () => this.#solve());
  readonly #stop = button(t("Stop", "止める"), () => this.session.stop(), { class: "stop" });

  /** `signal` ends it, when the rules change or the page is left. */
  constructor(
    private readonly design: Design,
    private readonly session: Session,
    signal: AbortSignal,
  ) {
    this.#rules = rulesCode(design);
    this.#guesses = new Guesses(design, () => this.#forgetCheck());
    this.#forgetCheck();
    enable(this.#ask, this.#guesses.firstAttempt !== undefined);
    this.#stop.hidden = true;
    signal.addEventListener("abort", () => this.#stop.hidden || session.stop());

    const challenge = { position: "", second: false, rules: GAME };
    const game = { challenge, opponent: null, code: [this.#rules], files: {} };
    const setup = { game: () => game, place: "invent", resumes: true };
    const board = new Board(setup, (request) => session.ask("duel", request), signal);
    const code = h("details", {}, h("summary", {}, t("The rules as code", "ルールのコードを見る")));
    code.append(h("pre", { class: "rules-code" }, this.#rules));
    const write = button(t("Make it a notebook", "ノートにする"), () => this.#makeNotebook(), {
      class: "primary",
    });
    this.element = h(
      "div",
      {},
      step(t("2. Play it", "2. 遊んでみる"), board.element),
      step(
        t("3. Guess the winning forms", "3. 必勝型を予想する"),
        h("p", {}, HOW_TO_GUESS),
        this.#guesses.element,
        row(this.#check),
        this.#marks,
      ),
      step(
        t("4. Is there a pattern for ever?", "4. きまりは、どこまでも続く？"),
        h(
          "p",
          {},
          t(
            "Once you have checked your guesses, Miyama can look for a pattern and try to prove it.",
            "答え合わせがすんだら、Miyama にきまりをさがして、証明してもらいましょう。",
          ),
        ),
        row(this.#ask, this.#stop),
        this.#theorem,
      ),
      step(
        t("5. Write a paper", "5. レポートを書く"),
        h(
          "p",
          {},
          t(
            "The notebook has your rules, your guesses, and places for your own words. Press Run all there.",
            "ルールと予想が入った、レポートの下書きができます。ノートが開いたら「すべて実行」をおしましょう。",
          ),
        ),
        row(write),
        code,
      ),
    );
  }

  /** All that `code` shows under these rules, with any failure as the last of it. */
  async #run(code: string): Promise<Output[]> {
    const outputs: Output[] = [];
    try {
      await this.session.run(`${this.#rules}\n${code}`, {}, (news) => {
        if ("output" in news) outputs.push(news.output);
      });
    } catch (error) {
      outputs.push(errorOutput(error));
    }
    return outputs;
  }

  #forgetCheck(): void {
    this.#marks.replaceChildren();
    enable(this.#check, this.#guesses.marked.length > 0);
  }

  async #checkGuesses(): Promise<void> {
    const { positions } = this.#guesses;
    const outputs = await this.#run(answersCode(positions));
    const printed = outputs.flatMap((output) =>
      output.kind === "print" ? (output.text.match(/true|false/g) ?? []) : [],
    );
    if (printed.length !== positions.length) {
      const errors = outputs.filter(({ kind }) => kind === "error");
      this.#marks.replaceChildren(...errors.map(shown));
      return;
    }
    const wrong = this.#guesses.reveal(printed.map((answer) => answer === "true"));
    const result = h("strong", {}, score(wrong.length, positions.length));
    this.#marks.replaceChildren(h("p", {}, result, " ", KEY_TO_MARKS));
    enable(this.#ask, this.#stop.hidden === true);
  }

  async #solve(): Promise<void> {
    enable(this.#ask, false);
    this.#stop.hidden = false;
    this.#theorem.replaceChildren(...nodes(t("Thinking…", "考えています…")));
    const outputs = await this.#run(solveCode(this.design));
    this.#theorem.replaceChildren(...outputs.map(shown));
    this.#stop.hidden = true;
    enable(this.#ask, true);
  }

  #makeNotebook(): void {
    const { firstAttempt, marked } = this.#guesses;
    const cells = outline(this.design, firstAttempt ?? { marked });
    const draft = Draft.fresh(freeName(nameOf(this.design)), cells);
    draft.content.isNamed = true;
    draft.save();
    go(routeOf(draft));
  }
}
