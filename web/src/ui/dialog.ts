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

/** Gives the key of the answer that is pressed, or undefined if the dialog is closed. */
export function choose<Key extends string>(
  title: Words,
  content: Child[],
  answers: Record<Key, Words>,
): Promise<Key | undefined> {
  return new Promise((resolve) => {
    const answer = (key: Key, index: number): HTMLElement => {
      const press = (): void => {
        resolve(key);
        element.close();
      };
      return button(answers[key], press, { class: index === 0 && "primary" });
    };
    const buttons = (Object.keys(answers) as Key[]).map(answer);
    const element = dialog(title, ...content, h("div", { class: "row" }, ...buttons));
    element.addEventListener("close", () => resolve(undefined));
  });
}
