// Line drawings for buttons, each on a grid of 20 by 20.

import type { Words } from "../words";
import { button } from "./dom";

const PATHS = {
  run: "M6 4l10 6-10 6z",
  runAll: "M3 5l7 5-7 5zM11 5l7 5-7 5z",
  stop: "M5 5h10v10H5z",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  remove: "M4 6h12M8 6V3h4v3M6 6l1 11h6l1-11",
  edit: "M4 16l1-4 8-8 3 3-8 8z",
  help: "M7 7a3 3 0 1 1 4.5 2.6C10.5 10.2 10 11 10 12.5M10 16v.1",
  fold: "M2 10q8-9 16 0q-8 9-16 0zM4 17L16 3",
  check: "M4 11l4 4 8-10",
  close: "M5 5l10 10M15 5L5 15",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  qr: "M3 3h5v5H3zM12 3h5v5h-5zM3 12h5v5H3zM12 12h2v2h-2zM17 14v3h-3",
} as const;

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGSVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

export function iconButton(name: Icon, label: Words, press: () => unknown): HTMLButtonElement {
  return button(icon(name), press, { class: "square", "aria-label": label, title: label });
}
