import { t, type Words } from "../words";
import { button, type Child, h } from "./dom";
import { iconButton } from "./icons";

/** Shows a dialog, which is removed when it closes. */
export function dialog(title: Words, ...content: Child[]): HTMLDialogElement {
  const close = iconButton("close", t("Close", "とじる"), () => element.close());
  const element: HTMLDialogElement = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "dialog-top" }, h("h2", {}, title), close),
    ...content,
  );
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/** Asks before `act`, which cannot be undone with one key. */
export function confirm(title: Words, detail: Words, yes: Words, act: () => unknown): void {
  const agree = (): void => {
    element.close();
    act();
  };
  const element = dialog(
    title,
    h("p", {}, detail),
    h(
      "div",
      { class: "row" },
      button(yes, agree, { class: "primary" }),
      button(t("Cancel", "やめる"), () => element.close()),
    ),
  );
}
