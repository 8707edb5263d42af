// Heaps of stones, to look at or to pick from.

import type { Heaps } from "../engine/protocol";
import { button, h } from "../ui/dom";
import { t } from "../words";

/** Beyond these a position is shown in numbers only. */
const MOST_STONES = 60;
const MOST_HEAPS = 26;

/** Called when a stone is tapped, with the heap that it is in. */
type OnPick = (heap: number) => void;

export function canDraw(heaps: Heaps): boolean {
  return heaps.length <= MOST_HEAPS && heaps.every((heap) => Number(heap) <= MOST_STONES);
}

export function written(heaps: (string | number)[]): string {
  return `(${heaps.join(",")})`;
}

function pickable(heap: number, name: string, number: number, onPick: OnPick): HTMLElement {
  const toggle = (): void => {
    stone.setAttribute("aria-pressed", `${stone.getAttribute("aria-pressed") !== "true"}`);
    onPick(heap);
  };
  const label = t(`Heap ${name}, stone ${number}`, `山${name}の${number}個めの石`);
  const stone = button([], toggle, {
    class: "stone",
    "aria-pressed": "false",
    "aria-label": label,
  });
  return stone;
}

/** Stones that were there `before` leave an outline. */
export function stones(heaps: Heaps, before: Heaps | undefined, onPick?: OnPick): HTMLElement {
  if (!canDraw(heaps)) return h("p", { class: "position" }, written(heaps));
  const earlier = before?.length === heaps.length && canDraw(before) ? before : heaps;
  const row = (digits: string, heap: number): HTMLElement => {
    const [name, count] = [String.fromCharCode(65 + heap), Number(digits)];
    const stone = (_: unknown, index: number): HTMLElement => {
      if (index >= count) return h("span", { class: "stone gone" });
      return onPick ? pickable(heap, name, index + 1, onPick) : h("span", { class: "stone" });
    };
    const all = Array.from({ length: Math.max(count, Number(earlier[heap])) }, stone);
    return h(
      "div",
      { class: "heap" },
      h("span", { class: "heap-name" }, h("b", {}, name), " ", digits),
      h("div", { class: "pile" }, ...all),
    );
  };
  return h("div", { class: "heaps" }, ...heaps.map(row));
}

/** The stones that are picked, heap by heap. */
export function picked(drawn: Element): Element[][] {
  const piles = [...drawn.querySelectorAll(".pile")];
  return piles.map((pile) => [...pile.querySelectorAll('[aria-pressed="true"]')]);
}
