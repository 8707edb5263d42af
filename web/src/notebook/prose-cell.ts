// A cell of Markdown: shown as prose, and edited as text.

import { local } from "../engine/local";
import type { Piece } from "../engine/protocol";
import { button, fromEngine, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { t } from "../words";
import { Cell, type Owner } from "./cell";

function prose({ kind, text, hint }: Piece): HTMLElement {
  if (!text.trim()) return h("p", { class: "muted" }, t("(Empty text)", "（空の文章）"));
  const shown = kind === "raw" ? h("pre", {}, text) : fromEngine(local("markdown", { text }));
  for (const anchor of shown.querySelectorAll("a")) {
    // Any other link would lead nowhere, and would take a shared notebook out of the address.
    if (anchor.getAttribute("href")?.startsWith("http")) {
      Object.assign(anchor, { target: "_blank", rel: "noreferrer" });
    } else {
      anchor.replaceWith(...anchor.childNodes);
    }
  }
  if (!hint) return shown;
  return h("details", {}, h("summary", {}, t("Show a hint", "ヒントを見る")), shown);
}

export class ProseCell extends Cell {
  readonly #body = h("div", { class: "prose" });

  constructor(piece: Piece, owner: Owner) {
    super(piece, owner);
    const { element } = this;
    element.tabIndex = 0;
    element.classList.toggle("hint", piece.hint === true);
    if (piece.lang) this.#body.lang = piece.lang;
    element.append(this.#body, this.toolSlot);
    this.#body.append(prose(piece));
    this.#body.addEventListener("dblclick", () => piece.hint || this.edit());
    element.addEventListener("keydown", (event) => {
      if (event.target !== element || event.key !== "Enter") return;
      event.preventDefault();
      if (event.shiftKey) owner.advance(this);
      else this.edit();
    });
  }

  edit(): void {
    this.view ??= this.makeEditor(undefined, { Escape: () => this.submit() });
    if (!this.view.dom.isConnected) {
      const done = button([icon("check"), t("Done", "できた")], () => this.submit());
      this.#body.replaceChildren(this.view.dom, h("div", { class: "row" }, done));
    }
    this.view.focus();
  }

  submit(): void {
    this.#body.replaceChildren(prose(this.piece));
    this.focus();
  }

  focus(): void {
    this.element.focus();
  }
}
