// Making elements. Any `Words` in them follow the language when it changes.

import { onLangChange, say, type Words } from "../words";

export type Child = Node | Words | string | false | null | undefined;
type Attributes = Record<string, Words | string | number | boolean | undefined>;

const TEXT = "";
const spoken = new WeakMap<Element, Map<string, Words>>();

function write(element: Element, attribute: string, text: string): void {
  if (attribute === TEXT) {
    element.textContent = text;
  } else {
    element.setAttribute(attribute, text);
  }
}

/** Sets an element's text, or one of its attributes. */
export function speak(element: Element, words: Words | string, attribute: string = TEXT): void {
  if (typeof words === "string") {
    spoken.get(element)?.delete(attribute);
  } else {
    spoken.set(element, (spoken.get(element) ?? new Map()).set(attribute, words));
    element.setAttribute("data-words", "");
  }
  write(element, attribute, say(words));
}

const drawn = new WeakMap<Element, () => void>();

/** Fills an element with what `draw` gives, now and whenever the language changes. */
export function inEachLang(element: HTMLElement, draw: () => Child[]): HTMLElement {
  const fill = (): void => element.replaceChildren(...nodes(...draw()));
  drawn.set(element, fill);
  element.setAttribute("data-words", "");
  fill();
  return element;
}

onLangChange(() => {
  for (const element of document.querySelectorAll("[data-words]")) {
    drawn.get(element)?.();
    for (const [attribute, words] of spoken.get(element) ?? []) {
      write(element, attribute, say(words));
    }
  }
});

export function nodes(...children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (!child) return [];
    if (typeof child === "string" || child instanceof Node) return child;
    const span = document.createElement("span");
    speak(span, child);
    return span;
  });
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      speak(element, typeof value === "object" ? value : value === true ? "" : `${value}`, name);
    }
  }
  element.append(...nodes(...children));
  return element;
}

export function button(
  label: Child | Child[],
  press: (event: MouseEvent) => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", (event) => {
    if (element.getAttribute("aria-disabled") !== "true") press(event);
  });
  return element;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(control: HTMLButtonElement, isEnabled: boolean): void {
  control.setAttribute("aria-disabled", `${!isEnabled}`);
}

export function form(submit: () => unknown, ...children: Child[]): HTMLFormElement {
  const element = h("form", { class: "row" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** Keeps a tablet from adding capitals or curling quotes. */
export const VERBATIM = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" } as const;

export function input(attributes: Attributes = {}): HTMLInputElement {
  return h("input", { type: "text", autocomplete: "off", ...VERBATIM, ...attributes });
}

export function field(label: Words, control: HTMLElement): HTMLLabelElement {
  return h("label", { class: "field" }, label, control);
}
