// The position on a board, and the choosing of a move there: by tapping it, from a list, or by typing.

import type { DuelState, Heaps } from "../engine/protocol";
import { button, field, form, h, input } from "../ui/dom";
import { t, type Words } from "../words";
import { canDraw, draw } from "./looks";
import { type Choice, type Scene, type Table, written } from "./table";

/** What the main button says, and the move that it makes, if there is one to make. */
export interface Offer {
  label: Words;
  move?: () => string;
}

/** How many stones a move takes, if it does nothing else. */
function stonesTaken(from: Heaps, to: Heaps): number | undefined {
  const taken = from.map((heap, index) => Number(heap) - Number(to[index]));
  const onlyTakes = from.length === to.length && taken.every((count) => count >= 0);
  return onlyTakes ? taken.reduce((a, b) => a + b) : undefined;
}

function lowersOneHeapAtMost(from: Heaps, to: Heaps): boolean {
  const lowered = from.filter((heap, index) => Number(to[index]) < Number(heap));
  return from.length !== to.length || lowered.length <= 1;
}

export class Chooser {
  /** It never gets lower during a game, so that the buttons below it stay where they are. */
  readonly table: HTMLElement = h("div", { class: "table" });
  readonly list: HTMLElement = h("fieldset", { class: "moves", hidden: true });

  constructor(
    private readonly onOffer: (offer: Offer) => void,
    private readonly onEnter: () => void,
  ) {}

  /** Shows a scene in which the person has no move to make. */
  watch(scene: Scene): void {
    this.clear();
    this.#lay(draw(scene).element);
  }

  clear(): void {
    this.#lay();
    this.list.replaceChildren();
    this.onOffer({ label: t("Move", "打つ") });
  }

  ask(state: DuelState): void {
    const now = state.positions.at(-1) ?? [];
    const isPicked = state.tappable && canDraw(state);
    const moves = isPicked ? undefined : (state.moves ?? undefined);
    this.list.hidden = !moves;
    if (!isPicked && !moves) {
      this.#askForTyping(state);
      return;
    }
    const takesStones = moves?.some((move) => stonesTaken(now, move)) ?? true;
    const items = new Map<Heaps, HTMLElement>();
    const onChoice = (choice: Choice): void => {
      for (const [move, item] of items) item.setAttribute("aria-pressed", `${move === choice}`);
      this.onOffer(this.#offer(state, choice, takesStones));
    };
    const oneHeap = moves?.every((move) => lowersOneHeapAtMost(now, move)) ?? state.oneHeap;
    const table: Table = draw(state, { moves, oneHeap, onChoice });
    for (const move of moves ?? []) {
      const choose = (): void => {
        table.preview(move);
        onChoice(move);
      };
      items.set(move, button(written(move), choose));
    }
    this.#lay(table.element);
    const legend = h("legend", {}, t("Positions that you can hand over", "渡せる形"));
    this.list.replaceChildren(legend, h("div", {}, ...items.values()));
    onChoice(undefined);
  }

  #askForTyping(scene: Scene): void {
    const typed = input({ size: 12 });
    const label = t("The position that you hand over", "渡す形");
    this.#lay(draw(scene).element, form(this.onEnter, field(label, typed)));
    this.onOffer({ label: t("Move", "打つ"), move: () => typed.value });
  }

  #offer(scene: Scene, choice: Choice, takesStones: boolean): Offer {
    const hasStones = takesStones && scene.look === "stones" && canDraw(scene);
    if (choice === "illegal") return { label: t("That is not a move", "その手は打てません") };
    if (!choice) {
      const tapStones = t("Tap the stones to take", "取る石を選ぼう");
      return { label: hasStones ? tapStones : t("Tap a move", "手を選ぼう") };
    }
    const move = written(choice);
    const count = hasStones && stonesTaken(scene.positions.at(-1) ?? [], choice);
    const label = count
      ? t(`Take ${count} ${count === 1 ? "stone" : "stones"}`, `${count}個取る`)
      : t(`Hand over ${move}`, `${move} を渡す`);
    return { label, move: () => move };
  }

  #lay(...content: HTMLElement[]): void {
    this.table.style.minHeight = `${this.table.getBoundingClientRect().height}px`;
    this.table.replaceChildren(...content);
  }
}
