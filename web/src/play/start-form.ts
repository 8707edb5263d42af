// Choosing where a game starts, and who begins.

import type { Challenge } from "../engine/protocol";
import { field, form, h, input } from "../ui/dom";
import { t, type Words } from "../words";

export type Start = Pick<Challenge, "position" | "second">;

interface Wording {
  summary: Words;
  label: Words;
}

export interface StartForm {
  element: HTMLElement;
  /** For a start that must be typed again. */
  open(): void;
}

export function startForm(
  { summary, label }: Wording,
  { position, second }: Start,
  onStart: (start: Start) => void,
): StartForm {
  const heaps = input({ value: position, size: 10 });
  const isSecond = h("input", { type: "checkbox", checked: second });
  const element = h(
    "details",
    {},
    h("summary", {}, summary),
    form(
      () => onStart({ position: heaps.value, second: isSecond.checked }),
      field(label, heaps),
      h("label", { class: "choice" }, isSecond, t("The father goes first", "お父さんが先手")),
      h("button", {}, t("Start", "始める")),
    ),
  );
  const open = (): void => {
    element.open = true;
    heaps.focus();
  };
  return { element, open };
}
