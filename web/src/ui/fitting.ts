// Keeping what the engine made readable on a narrow screen.

import { t } from "../words";
import { h } from "./dom";

/** Such as ↑(1,2,3) or (2,4n,m+1). A longer one than this may not fit on a line at all. */
const POSITION = /([↑↓]?\((?=[^()]*,)[\w+\-*/%^ ,…]{3,32}\))/;
const JAPANESE = /[\u3040-\u30ff\u4e00-\u9fff]/g;
/** Japanese may break anywhere, so a column would otherwise shrink to one character. */
const NARROWEST_EM = 6;
const MOST_STACKED_COLUMNS = 6;
const SCROLLS = t("↔ Scroll sideways for the rest", "↔ 横に動かすと、続きが見られます");

/** Marks each position, so that no line ends inside one. */
export function keepPositionsWhole(element: HTMLElement): void {
  const [walker, texts] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), [] as Text[]];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    const parts = text.data.split(POSITION);
    if (parts.length === 1 || text.parentElement?.closest("svg, math")) continue;
    const marked = document.createDocumentFragment();
    for (const [index, part] of parts.entries()) {
      marked.append(index % 2 ? h("span", { class: "unbroken" }, part) : part);
    }
    text.replaceWith(marked);
  }
}

/** Gives each entry its least width, and its heading for when the rows are stacked. */
function prepare(table: HTMLTableElement): void {
  const headings = [...(table.tHead?.rows[0]?.cells ?? [])].map((cell) => cell.textContent ?? "");
  for (const cell of table.querySelectorAll<HTMLTableCellElement>("th, td")) {
    const width = Math.min(cell.textContent?.match(JAPANESE)?.length ?? 0, NARROWEST_EM);
    if (width > 1) cell.style.minWidth = `${width}em`;
    if (headings.length <= MOST_STACKED_COLUMNS)
      cell.dataset.heading = headings[cell.cellIndex] ?? "";
  }
}

/** A table with a few headed columns shows each row as a card. Anything else says that it scrolls. */
function fit(frame: HTMLElement): void {
  const overflows = (): boolean => frame.scrollWidth > frame.clientWidth;
  frame.classList.remove("stacked");
  if (overflows() && frame.querySelector("thead [data-heading]")) frame.classList.add("stacked");
  const scrolls = overflows();
  frame.classList.toggle("scrolls", scrolls);
  // What scrolls sideways must be within reach of the keyboard.
  if (scrolls) frame.tabIndex = 0;
  else frame.removeAttribute("tabindex");
}

const widths = new WeakMap<Element, number>();
const frames = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!target.isConnected) frames.unobserve(target);
    if (widths.get(target) === contentRect.width) continue;
    widths.set(target, contentRect.width);
    // An observer may not change the size of what it is being told about.
    requestAnimationFrame(() => fit(target as HTMLElement));
  }
});

/** Puts each table and picture in a frame that follows the room it has. */
function frameWide(element: HTMLElement): void {
  for (const wide of element.querySelectorAll("table, svg")) {
    const frame = h("div", { class: "wide", "data-note": SCROLLS });
    if (wide instanceof HTMLTableElement) prepare(wide);
    wide.replaceWith(frame);
    frame.append(wide);
    frames.observe(frame);
  }
}

/** For HTML that the engine made, which has escaped all of a user's text, or that `cleaned` gave. */
export function fromEngine(html: string, className?: string): HTMLElement {
  const element = h("div", { class: className });
  element.innerHTML = html;
  keepPositionsWhole(element);
  frameWide(element);
  return element;
}
