// The standings for the back of the classroom: a whole class on one screen, in columns.

import type { Place } from "../engine/protocol";
import { dialog } from "../ui/dialog";
import { type Child, h } from "../ui/dom";
import { t, type Words } from "../words";

const MOST_COLUMNS = 4;
/** In ems: what a row needs beside its name, the most that a name may take, and a row's height. */
const BESIDE_NAME = 8.5;
const WIDEST_NAME = 16;
const ROW_HEIGHT = 1.6;
/** In pixels. A larger class scrolls. */
const SMALLEST_TEXT = 14;
const LARGEST_TEXT = 64;

/** The share of games won, for the bar behind a name. */
export function bar({ score }: Place): string {
  return `--won: ${(100 * score.wins) / Math.max(1, score.games)}%`;
}

function isPerfect({ score }: Place): boolean {
  return score.thrown_away === 0 && score.forfeits === 0;
}

/** In ems. A Japanese character takes one, and a Latin one less. */
function widthOf(name: string): number {
  return [...name].reduce((sum, character) => sum + (character < "\u0400" ? 0.7 : 1), 0);
}

/** Takes the number of columns that gives the largest text. */
function fit(list: HTMLElement, places: Place[]): void {
  const name = Math.min(WIDEST_NAME, Math.max(...places.map(({ name }) => widthOf(name))));
  const height = innerHeight - list.offsetTop - 20;
  const layouts = Array.from({ length: MOST_COLUMNS }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(places.length / (index + 1))];
    const across = list.clientWidth / columns / (name + BESIDE_NAME);
    return { columns, rows, across, size: Math.min(across, height / rows / ROW_HEIGHT) };
  });
  const legible = layouts.filter(({ columns, across }) => columns === 1 || across >= SMALLEST_TEXT);
  const { columns, rows, across, size } = legible.reduce((a, b) => (b.size > a.size ? b : a));
  const pixels = Math.min(across, Math.max(SMALLEST_TEXT, size), LARGEST_TEXT);
  list.style.cssText = `--rows: ${rows}; --columns: ${columns}; font-size: ${pixels}px`;
}

export function project(title: Words, places: Place[], ...above: Child[]): void {
  const item = (place: Place): HTMLElement => {
    const { wins } = place.score;
    return h(
      "li",
      { class: "won", style: bar(place) },
      h("b", {}, `${place.rank}`),
      h("bdi", {}, place.name),
      h(
        "span",
        {},
        h("small", {}, isPerfect(place) && "★ "),
        `${wins}`,
        h("small", {}, t(wins === 1 ? " win" : " wins", "勝")),
      ),
    );
  };
  const key = places.some(isPerfect) && t("★ threw no win away", "★ のがした勝ちなし");
  const list = h("ol", { tabindex: 0 }, ...places.map(item));
  const element = dialog(title, h("div", { class: "row" }, ...above, key), list);
  element.classList.add("projector");
  const sizes = new ResizeObserver(() => fit(list, places));
  sizes.observe(element);
  element.addEventListener("close", () => sizes.disconnect());
}
