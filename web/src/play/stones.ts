// Heaps of stones, to look at or to pick from.

import type { Heaps } from "../engine/protocol";
import { button, type Child, h } from "../ui/dom";
import { t } from "../words";
import { type Choice, extent, heapName, type Scene, type Table, type Turn, written } from "./table";

/** For each heap, whether each of its stones is picked. */
type Picks = boolean[][];

function leftOf(heap: boolean[]): number {
  return heap.filter((isPicked) => !isPicked).length;
}

/** The stretches of a heap that the picked stones leave between them. */
function partsOf(heap: boolean[]): number[] {
  const stretches = heap.map((isPicked) => (isPicked ? " " : "o")).join("");
  const parts = stretches.split(" ").map((part) => part.length);
  return leftOf(heap) === 0 ? [0] : parts.filter(Boolean).sort((a, b) => a - b);
}

function total(heaps: (string | number)[]): number {
  return heaps.map(Number).reduce((a, b) => a + b, 0);
}

/** Where taking stones can break a heap in two, they stand in a row, and only neighbours go together. */
function skipsOverAStone(picks: Picks, moves: Heaps[]): boolean {
  const stones = picks.flat().length;
  const standInRows = moves.some((move) => move.length > picks.length && total(move) < stones);
  const hasGap = (heap: boolean[]): boolean =>
    heap.slice(heap.indexOf(true), heap.lastIndexOf(true) + 1).includes(false);
  return standInRows && picks.some(hasGap);
}

/**
 * The move that picking these stones means. Under other rules, taking from the middle may split a
 * heap, taking all of a heap may leave none in its place, and taking from one heap may change another.
 */
function moveOf(picks: Picks, moves: Heaps[] | undefined): Choice {
  const left = picks.map(leftOf);
  if (!picks.flat().includes(true)) return undefined;
  if (!moves) return left.map(String);
  if (skipsOverAStone(picks, moves)) return "illegal";
  const exactly = (heaps: number[]): Heaps | undefined =>
    moves.find((move) => written(move) === written(heaps));
  const takesThem = (move: Heaps): boolean =>
    move.length === picks.length &&
    picks.every((heap, index) => !heap.includes(true) || Number(move[index]) === left[index]);
  const remaining = picks.filter((heap) => heap.length === 0 || leftOf(heap) > 0).map(leftOf);
  return (
    exactly(picks.flatMap(partsOf)) ??
    exactly(left) ??
    exactly(remaining) ??
    moves.find(takesThem) ??
    "illegal"
  );
}

/** The stones that the last move took leave an outline, and the others keep their places. */
export function stones(scene: Scene, largest: number, turn?: Turn): Table {
  const [now = [], before] = [scene.positions.at(-1), scene.positions.at(-2)];
  const earlier = before?.length === now.length ? before : now;
  const picks: Picks = now.map((heap) => Array.from({ length: Number(heap) }, () => false));

  const mark = (isPicked: (heap: number, stone: number) => boolean): void => {
    for (const [heap, pile] of piles.entries()) {
      const marks = pile.map((_, stone) => isPicked(heap, stone));
      picks[heap] = marks;
      for (const [stone, element] of turn ? pile.entries() : []) {
        element.setAttribute("aria-pressed", `${marks[stone]}`);
      }
    }
  };
  const toggle = (heap: number, stone: number): void => {
    mark((other, index) => {
      const wasPicked = picks[other]?.[index] === true;
      return other === heap ? wasPicked !== (index === stone) : wasPicked && !turn?.oneHeap;
    });
    turn?.onChoice(moveOf(picks, turn.moves));
  };
  const stone = (heap: number, index: number): HTMLElement => {
    if (!turn) return h("span", { class: "stone" });
    const [name, number] = [heapName(heap), index + 1];
    return button([], () => toggle(heap, index), {
      class: "stone",
      "aria-pressed": "false",
      "aria-label": t(`Heap ${name}, stone ${number}`, `山${name}の${number}個めの石`),
    });
  };
  const piles: HTMLElement[][] = picks.map((pile, heap) =>
    pile.map((_, index) => stone(heap, index)),
  );

  const meaning = (heap: number): Child => scene.names?.[heap] && h("small", {}, scene.names[heap]);
  const row = (room: number, heap: number): HTMLElement => {
    const place = (_: unknown, index: number): HTMLElement =>
      piles[heap]?.[index] ??
      h("span", { class: index < Number(earlier[heap]) ? "stone gone" : "vacant" });
    return h(
      "div",
      { class: "heap" },
      h("span", { class: "heap-name" }, h("b", {}, heapName(heap)), " ", now[heap], meaning(heap)),
      h("div", { class: "pile" }, ...Array.from({ length: room }, place)),
    );
  };
  return {
    element: h("div", { class: "heaps" }, ...extent(scene, largest).map(row)),
    preview: (move) =>
      mark((heap, index) => move?.length === now.length && index >= Number(move[heap])),
  };
}
