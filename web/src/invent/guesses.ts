// The table of small positions, on which a pupil marks their guesses and sees which are right.

import { fingerprint } from "../fingerprint";
import { written } from "../play/table";
import { storedGuesses } from "../store/preferences";
import { button, h } from "../ui/dom";
import { t, type Words } from "../words";
import { type Design, routeOf } from "./design";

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

function layoutOf({ twist, start, goal }: Design): Layout {
  if (twist === "count") return { positions: below(goal + 1).slice(-20), columns: 10 };
  if (twist === "fresh") return { positions: below(9, 4), columns: 4 };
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

export class Guesses {
  readonly element: HTMLElement;
  readonly positions: number[][];
  /** The positions that the pupil takes for winning forms, as they are written. */
  readonly #marked: Set<string>;
  readonly #squares: HTMLElement[];
  /** Tells these rules from others. A game's name and its start make no difference to who wins. */
  readonly #rules: string;

  constructor(design: Design, onMark: () => void) {
    const { positions, columns } = layoutOf(design);
    const rules = routeOf({ ...design, name: "", start: design.start.map(() => 0) });
    this.#rules = fingerprint(JSON.stringify(rules));
    const [keptFor, ...kept] = storedGuesses.get()?.split(" ") ?? [];
    this.#marked = new Set(keptFor === this.#rules ? kept : []);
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

  /** `answers` says of each position whether it is a winning form. Gives those that were guessed wrongly. */
  reveal(answers: boolean[]): string[] {
    const all = this.positions.map(written);
    const wrong = all.filter((position, index) => this.#marked.has(position) !== answers[index]);
    this.#draw(wrong);
    return wrong;
  }

  #toggle(position: string): void {
    if (!this.#marked.delete(position)) this.#marked.add(position);
    storedGuesses.set([this.#rules, ...this.#marked].join(" "));
    this.#draw();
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
