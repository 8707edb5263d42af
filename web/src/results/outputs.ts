// What a cell, a check or a game has to show.

import { downloadCsv } from "../device/files";
import { wordingOf } from "../engine/failure";
import type { Mark, Output, ShownError } from "../engine/protocol";
import { cleaned } from "../ui/clean";
import { button, type Child, h, inEachLang } from "../ui/dom";
import { fromEngine } from "../ui/fitting";
import { icon } from "../ui/icons";
import { t } from "../words";
import { figureButtons } from "./figures";

/** How much of a long line is shown on each side of its mark. */
const CONTEXT = 120;

/** Messages put code between backticks. Those around `${n}`, or around a space, are to be typed. */
export function withCode(text: string): Child[] {
  const parts = text.split(/`([^`\n]+)`/);
  const code = (part: string): Child => h("code", {}, /\$\{|^ $/.test(part) ? `\`${part}\`` : part);
  return parts.map((part, index) => (index % 2 ? code(part) : part));
}

/** A mark after the first is the call that led to it. */
function markedLine({ number, line, from, to }: Mark, index: number): HTMLElement {
  const place =
    index === 0
      ? t(`line ${number}`, `${number}行め`)
      : t(`called from line ${number}`, `呼び出し元の${number}行め`);
  return h(
    "pre",
    {},
    h("span", { class: "line-number" }, place),
    line.slice(Math.max(0, from - CONTEXT), from),
    h("mark", {}, line.slice(from, Math.min(to, from + CONTEXT)) || " "),
    line.slice(to, to + CONTEXT),
  );
}

export function mistakeElement(mistake: ShownError, isLive: boolean = true): HTMLElement {
  const isStop = mistake.cause === "Interrupted";
  const trouble = mistake.warning ? t("Warning: ", "注意：") : t("Error: ", "エラー：");
  const headline = (): Child[] =>
    isStop
      ? [
          t("Stopped. ", "止めました。"),
          isLive && t("Your variables are still there.", "変数はそのまま使えます。"),
        ]
      : [trouble, ...withCode(wordingOf(mistake).message)];
  return h(
    "div",
    { class: isStop || mistake.warning ? "mistake mild" : "mistake" },
    inEachLang(h("p", { class: "headline" }), headline),
    ...mistake.marks.map(markedLine),
    // Of an error that came in a notebook's file, only the text says where it was.
    !mistake.hint &&
      mistake.marks.length === 0 &&
      !isLive &&
      mistake.text.includes("\n") &&
      h("pre", {}, mistake.text),
    mistake.hint && inEachLang(h("p"), () => withCode(wordingOf(mistake).hint ?? "")),
  );
}

export function outputElement(output: Output): HTMLElement {
  if (output.kind === "print") return h("pre", { class: "printed" }, output.text);
  if (output.kind === "error") return mistakeElement(output);
  const element = fromEngine(output.html, "view");
  const { csv, svg } = output;
  if (svg) element.append(...figureButtons(svg));
  if (csv) {
    const label = t("Download this table as CSV", "この表を CSV でダウンロード");
    const save = (): void => downloadCsv("table", csv);
    element.append(
      button([icon("download"), "CSV"], save, { class: "small", "aria-label": label }),
    );
  }
  return element;
}

export class Outputs {
  readonly element: HTMLElement = h("div", { class: "outputs" });
  /** What is shown, or null if nothing has run. */
  all: Output[] | null = null;

  clear(): void {
    this.all = null;
    this.element.replaceChildren();
    for (const name of ["tabindex", "aria-live"]) this.element.removeAttribute(name);
  }

  /** Shows what was stored, which may have come from anywhere. */
  restore(outputs: Output[] | undefined): void {
    this.clear();
    if (!outputs) return;
    this.all = outputs;
    const element = (output: Output): HTMLElement =>
      output.kind === "error" ? mistakeElement(output, false) : outputElement(cleaned(output));
    this.element.append(...outputs.map(element));
    this.end();
  }

  /** Empties it for a new run. */
  begin(): void {
    this.all = [];
    this.element.replaceChildren();
    this.element.removeAttribute("tabindex");
  }

  add(output: Output): void {
    this.all ??= [];
    const last = this.all.at(-1);
    if (output.kind === "print" && last?.kind === "print") {
      last.text += output.text;
    } else {
      this.all.push(output);
    }
    this.element.append(outputElement(output));
  }

  /** Lets the keyboard scroll a long output, and brings an error at its end into sight. */
  end(): void {
    if ((this.all?.length ?? 0) === 0) return;
    requestAnimationFrame(() => {
      if (this.element.scrollHeight <= this.element.clientHeight) return;
      this.element.tabIndex = 0;
      if (this.all?.at(-1)?.kind === "error") this.element.scrollTop = this.element.scrollHeight;
    });
  }
}
