// Messages at the foot of the screen.

import { t, type Words } from "../words";
import { button, h } from "./dom";
import { iconButton } from "./icons";

interface Notice {
  /** A notice replaces an earlier one on the same topic. */
  topic?: string;
  /** Trouble stays until it is closed. */
  isTrouble?: boolean;
  action?: [Words, () => unknown];
}

const SECONDS_SHOWN = 8;
const MOST_SHOWN = 3;

export const notices: HTMLElement = h("aside", {
  class: "notices",
  "aria-live": "polite",
  "aria-label": t("Messages", "お知らせ"),
});

export function dismiss(topic: string): void {
  notices.querySelector(`[data-topic="${topic}"]`)?.remove();
}

export function notify(message: Words | string, notice: Notice = {}): void {
  const { topic, isTrouble = false, action } = notice;
  const act = (): void => {
    if (!isTrouble) element.remove();
    action?.[1]();
  };
  const element: HTMLElement = h(
    "div",
    { class: isTrouble ? "notice trouble" : "notice", "data-topic": topic },
    h("p", { role: isTrouble ? "alert" : undefined }, message),
    action && button(action[0], act),
    iconButton("close", t("Close", "とじる"), () => element.remove()),
  );
  if (topic) dismiss(topic);
  if (notices.childElementCount >= MOST_SHOWN) {
    notices.querySelector(":scope > :not([data-topic])")?.remove();
  }
  notices.append(element);
  if (!isTrouble && !action) setTimeout(() => element.remove(), 1000 * SECONDS_SHOWN);
}
