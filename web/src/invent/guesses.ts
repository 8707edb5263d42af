// The table of small positions, on which a pupil marks their guesses and sees which are right.

import { fingerprint } from "../fingerprint";
import { written } from "../play/table";
import { storedGuesses } from "../store/preferences";
import { button, h } from "../ui/dom";
import { t, type Words } from "../words";
import { type Design, largestAmount, routeOf } from "./design";

interface Layout {
  positions: number[][];
  columns: number;
}

/** Every list whose numbers are below these `sizes`, in the order of a dictionary. */
function below(...sizes: number[]): number[][] {
  const longer = (lists: number[][], size: number): number[][] =>
    lists.flatMap((list) => Array.from({ length: size }, (_, number) => [...list, number]));
  return sizes.reduce(longer, [[]]);
}

function layoutOf(design: Design): Layout {
  const { twist, start, goal } = design;
  if (twist === "count") return { positions: below(goal + 1).slice(-20), columns: 10 };
  if (twist === "fresh") {
    const columns = Math.min(largestAmount(design), 3) + 1;
    return { positions: below(9, columns), columns };
  }
  if (start.length === 1) return { positions: below(20), columns: 10 };
  if (start.length === 2) return { positions: below(6, 6), columns: 6 };
  return { positions: below(4, 4, 4), columns: 8 };
}

export function score(wrong: number, all: number): Words {
  return wrong === 0
    ? t(`All ${all} were right.`, `${all}個の形が、ぜんぶ当たりました。`)
    : t(
        `${all - wrong} of ${all} were right.`,
        `${all}個の形のうち、${all - wrong}個が当たりました。`,
      );
}

/** `isWrong` is undefined until the guesses are checked. */
function signFor(isMarked: boolean, isWrong: boolean | undefined): string {
  if (!isMarked) return isWrong ? "★" : "";
  if (isWrong === undefined) return "●";
  return isWrong ? "✗" : "✓";
}

/** What was marked at the first check. Later marks are made with the answers in sight. */
export interface Attempt {
  marked: string[];
  /** The positions that were guessed wrongly, marked or not. */
  wrong: string[];
}

/** Lists of positions, as `storedGuesses` has them. */
function listsIn(stored: string | null | undefined): string[][] {
  return (stored ?? "").split(";").map((list) => list.split(" ").filter(Boolean));
}

export class Guesses {
  readonly element: HTMLElement;
  readonly positions: number[][];
  /** The positions that the pupil takes for winning forms, as they are written. */
  readonly #marked: Set<string>;
  readonly #squares: HTMLElement[];
  /** Tells these rules from others. A game's name and its start make no difference to who wins. */
  readonly #rules: string;
  #firstAttempt: Attempt | undefined;

  constructor(design: Design, onMark: () => void) {
    const { positions, columns } = layoutOf(design);
    const rules = routeOf({ ...design, name: "", start: design.start.map(() => 0) });
    this.#rules = fingerprint(JSON.stringify(rules));
    const [[keptFor, ...kept] = [], marked, wrong] = listsIn(storedGuesses.get());
    this.#marked = new Set(keptFor === this.#rules ? kept : []);
    if (keptFor === this.#rules && marked && wrong) this.#firstAttempt = { marked, wrong };
    this.positions = positions;
    this.#squares = positions.map(written).map((position) =>
      button([position, h("b")], () => {
        this.#toggle(position);
        onMark();
      }),
    );
    const style = `--columns: ${columns}`;
    this.element = h("div", { class: "guesses", style }, ...this.#squares);
    this.#draw();
  }

  get marked(): string[] {
    return this.positions.map(written).filter((position) => this.#marked.has(position));
  }

  get firstAttempt(): Attempt | undefined {
    return this.#firstAttempt;
  }

  /** `answers` says of each position whether it is a winning form. Gives those that were guessed wrongly. */
  reveal(answers: boolean[]): string[] {
    const all = this.positions.map(written);
    const wrong = all.filter((position, index) => this.#marked.has(position) !== answers[index]);
    this.#firstAttempt ??= { marked: this.marked, wrong };
    this.#store();
    this.#draw(wrong);
    return wrong;
  }

  #toggle(position: string): void {
    if (!this.#marked.delete(position)) this.#marked.add(position);
    this.#store();
    this.#draw();
  }

  #store(): void {
    const first = this.#firstAttempt ? [this.#firstAttempt.marked, this.#firstAttempt.wrong] : [];
    const lists = [[this.#rules, ...this.#marked], ...first];
    storedGuesses.set(lists.map((list) => list.join(" ")).join(";"));
  }

  /** Without `wrong`, nothing is given away. */
  #draw(wrong?: string[]): void {
    for (const [index, square] of this.#squares.entries()) {
      const position = written(this.positions[index] ?? []);
      const [isMarked, isWrong] = [this.#marked.has(position), wrong?.includes(position)];
      square.setAttribute("aria-pressed", `${isMarked}`);
      square.className = isWrong ? "wrong" : wrong && isMarked ? "right" : "";
      square.lastElementChild?.replaceChildren(signFor(isMarked, isWrong));
    }
  }
}
