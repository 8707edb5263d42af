import { explain } from "../engine/failure";
import { link } from "../routes";
import { h, speak } from "../ui/dom";
import { t, type Words } from "../words";

export interface Page {
  title: Words;
  content: HTMLElement[];
  /** Takes the files that are dropped on it, which would otherwise open as notebooks. */
  takeFiles?: (files: File[]) => unknown;
  /** Shows a link to it, if its address would not work on another device. */
  share?: () => void;
  /** Shows a link to what was written on it, which its address does not hold. */
  shareWork?: () => void;
}

export function showTitle({ en, ja }: Words): void {
  speak(document.querySelector("title") ?? h("title"), t(`${en} · Miyama`, `${ja} · Miyama`));
}

/** `wayOn` is offered in place of the contents. */
export function troublePage(error: unknown, wayOn?: HTMLElement): Page {
  const title = t("This page cannot be opened", "このページは開けません");
  const contents = link({ page: "contents" }, "button", t("Go to the contents", "もくじへ"));
  return { title, content: [h("h1", {}, title), h("p", {}, explain(error)), wayOn ?? contents] };
}
