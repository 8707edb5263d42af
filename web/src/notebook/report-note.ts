// Saying that what a panel shows was worked out for code that has changed since.

import { h } from "../ui/dom";
import { t } from "../words";
import { stepsOf } from "../work/freshness";
import type { Notebook } from "./notebook";

export class ReportNote {
  readonly element: HTMLElement = h(
    "p",
    { class: "caution", hidden: true },
    t(
      "Out of date: the code has changed since this was worked out.",
      "古い結果です。このあとで、コードが変わっています。",
    ),
  );
  #madeFor: string | undefined;

  constructor(private readonly notebook: Notebook) {
    notebook.events.addEventListener("change", () => this.#update());
  }

  /** The panel now shows something about the code as it is. */
  begin(): void {
    this.#madeFor = this.#code();
    this.#update();
  }

  /** It shows nothing that could go out of date. */
  clear(): void {
    this.#madeFor = undefined;
    this.#update();
  }

  #code(): string {
    const steps = stepsOf(this.notebook.draft.content).filter(({ cell }) => cell.text.trim());
    return steps.map(({ print, cell }) => [print, cell.check, cell.model, cell.error]).join();
  }

  #update(): void {
    this.element.hidden = this.#madeFor === undefined || this.#madeFor === this.#code();
  }
}
