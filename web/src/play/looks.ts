// Draws a position as its rules say that it looks.

import { h } from "../ui/dom";
import { squares } from "./squares";
import { stones } from "./stones";
import { type Scene, type Table, type Turn, written } from "./table";

/** Beyond these a position is shown in numbers only. */
const MOST_HEAPS = 26;
const LARGEST = { stones: 60, strip: 60, bar: 30, board: 30 };

export function canDraw({ look, positions }: Scene): boolean {
  const now = positions.at(-1) ?? [];
  return now.length <= MOST_HEAPS && now.every((heap) => Number(heap) <= LARGEST[look]);
}

/** Without a `turn` it is only to look at. */
export function draw(scene: Scene, turn?: Turn): Table {
  const now = scene.positions.at(-1) ?? [];
  if (!canDraw(scene)) {
    return { element: h("p", { class: "position" }, written(now)), preview: () => {} };
  }
  const look = scene.look === "board" && now.length !== 2 ? "stones" : scene.look;
  if (look === "stones") return stones(scene, LARGEST.stones, turn);
  return squares({ ...scene, look }, LARGEST[look], turn);
}
