// A bar of chocolate, coins on a strip, or a piece on a board. A tap on a square chooses the
// smallest move that changes it, and another tap the next.

import type { Heaps } from "../engine/protocol";
import { button, enable, h } from "../ui/dom";
import { t, type Words } from "../words";
import { extent, heapName, type Scene, type Table, type Turn, written } from "./table";

interface Square {
  label: Words;
  /** The number that is written on it. */
  caption?: string;
  /** The name of each thing that stands on it in a position. */
  holds(heaps: Heaps): string[];
}

interface Layout {
  columns: number;
  squares: Square[];
}

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

function bar(rows: number[]): Layout {
  const columns = Math.max(1, ...rows);
  const piece = (row: number, column: number): Square => ({
    label: t(
      `Row ${heapName(row)}, piece ${column + 1}`,
      `${heapName(row)}の列の${column + 1}個め`,
    ),
    holds: (heaps) => (column < Number(heaps[row]) ? [""] : []),
  });
  const line = (row: number): Square[] => upTo(columns).map((column) => piece(row, column));
  return { columns, squares: upTo(rows.length).flatMap(line) };
}

function strip(coins: number[]): Layout {
  const columns = 1 + Math.max(...coins);
  const square = (number: number): Square => ({
    label: t(`Square ${number}`, `${number}のマス`),
    caption: `${number}`,
    holds: (heaps) => heaps.flatMap((at, coin) => (Number(at) === number ? heapName(coin) : [])),
  });
  return { columns, squares: upTo(columns).map(square) };
}

function board([across = 0, down = 0]: number[]): Layout {
  const square = (x: number, y: number): Square => ({
    label: t(`Square (${x},${y})`, `(${x},${y}) のマス`),
    caption: `${x},${y}`,
    holds: (heaps) => (written(heaps) === written([x, y]) ? [""] : []),
  });
  const line = (y: number): Square[] => upTo(across + 1).map((x) => square(x, y));
  return { columns: across + 1, squares: upTo(down + 1).flatMap(line) };
}

const LAYOUTS = { bar, strip, board };

/** A move, and the squares that it changes. */
interface Move {
  heaps: Heaps;
  changes: Square[];
}

/** Those that do no more than they must. The ones most like the move `chosen` so far come first. */
function smallest(moves: Move[], chosen: Move | undefined): Move[] {
  const shared = (move: Move, other: Move | undefined): number =>
    move.changes.filter((square) => other?.changes.includes(square)).length;
  const kept: Move[] = [];
  for (const move of [...moves].sort((a, b) => a.changes.length - b.changes.length)) {
    const isPart = (part: Move): boolean =>
      part.changes.length < move.changes.length && shared(part, move) === part.changes.length;
    if (!kept.some(isPart)) kept.push(move);
  }
  return kept.sort((a, b) => shared(b, chosen) - shared(a, chosen));
}

export function squares(
  scene: Scene & { look: keyof typeof LAYOUTS },
  largest: number,
  turn?: Turn,
): Table {
  const [now = [], before = now] = [scene.positions.at(-1), scene.positions.at(-2)];
  const layout = LAYOUTS[scene.look](extent(scene, largest));
  const gain = (square: Square, from: Heaps, to: Heaps): number =>
    square.holds(to).length - square.holds(from).length;
  const moves: Move[] = (turn?.moves ?? []).map((heaps) => ({
    heaps,
    changes: layout.squares.filter((square) => gain(square, now, heaps) !== 0),
  }));

  let chosen: Move | undefined;
  /** The square that was tapped last, and the moves that further taps on it go through. */
  let cycle: { square: Square; rest: Move[] } | undefined;
  const show = (move: Move | undefined): void => {
    chosen = move;
    for (const [square, element] of turn ? elements : []) {
      const change = move ? gain(square, now, move.heaps) : 0;
      element.setAttribute("aria-pressed", `${change !== 0}`);
      element.classList.toggle("arriving", change > 0);
    }
  };
  const tap = (square: Square, changing: Move[]): void => {
    if (cycle?.square !== square) cycle = { square, rest: smallest(changing, chosen) };
    show(cycle.rest.shift());
    if (!chosen) cycle = undefined;
    turn?.onChoice(chosen?.heaps);
  };
  const elementOf = (square: Square): HTMLElement => {
    const names = square.holds(now);
    const isBitter = scene.bitter && square === layout.squares[0];
    const content = [
      square.caption && h("small", {}, square.caption),
      names.length > 0 && h("b", { class: "piece" }, isBitter ? "✕" : names.join("")),
      names.length === 0 && gain(square, before, now) < 0 && h("b", { class: "piece gone" }),
    ];
    if (!turn) return h("span", { class: "spot" }, ...content);
    const changing = moves.filter(({ changes }) => changes.includes(square));
    const element = button(content, () => tap(square, changing), {
      class: "spot",
      "aria-pressed": "false",
      "aria-label": isBitter ? t("The bitter piece", "苦い1かけ") : square.label,
      tabindex: changing.length === 0 && -1,
    });
    enable(element, changing.length > 0);
    return element;
  };
  const elements: Map<Square, HTMLElement> = new Map(
    layout.squares.map((square) => [square, elementOf(square)]),
  );

  const style = `--columns: ${layout.columns}`;
  return {
    element: h(
      "div",
      { class: "heaps" },
      h("div", { class: `spots look-${scene.look}`, style }, ...elements.values()),
      h("p", { class: "numbers" }, written(now)),
    ),
    preview: (heaps) => {
      cycle = undefined;
      show(moves.find((move) => move.heaps === heaps));
    },
  };
}
