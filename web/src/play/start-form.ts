// Choosing where a game starts, and who begins.

import { errorOutput } from "../engine/failure";
import type { Challenge } from "../engine/protocol";
import { outputElement } from "../results/outputs";
import { field, form, h, input } from "../ui/dom";
import { t, type Words } from "../words";

export type Start = Pick<Challenge, "position" | "second">;

interface Wording {
  summary: Words;
  label: Words;
}

interface Actions {
  /** Fails if no game can start there. It is asked first, so that a typo does not end the game in hand. */
  check(start: Start): Promise<unknown>;
  begin(start: Start): void;
}

export interface StartForm {
  element: HTMLElement;
  /** For a start that must be typed again. */
  open(): void;
}

export function startForm(
  { summary, label }: Wording,
  { position, second }: Start,
  actions: Actions,
): StartForm {
  const heaps = input({ value: position, size: 10 });
  const isSecond = h("input", { type: "checkbox", checked: second });
  const refusal = h("div", { role: "alert" });
  const submit = async (): Promise<void> => {
    const start = { position: heaps.value, second: isSecond.checked };
    try {
      await actions.check(start);
    } catch (error) {
      refusal.replaceChildren(outputElement(errorOutput(error)));
      open();
      return;
    }
    // It may have been closed, or its page left, in the meantime.
    if (element.isConnected) actions.begin(start);
  };
  const element = h(
    "details",
    {},
    h("summary", {}, summary),
    form(
      submit,
      field(label, heaps),
      h("label", { class: "choice" }, isSecond, t("The father goes first", "お父さんが先手")),
      h("button", {}, t("Start", "始める")),
    ),
    refusal,
  );
  const open = (): void => {
    element.open = true;
    heaps.focus();
  };
  return { element, open };
}
