// For a touch screen: the keys that its own keyboard hides away.

import { cursorCharLeft, cursorCharRight, undo } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { button, type Child, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { t, type Words } from "../words";

const SYMBOLS = '()[]{},;.="+-*/%<>!|&^_:`';

function focused(): EditorView | null {
  const element = document.activeElement?.closest<HTMLElement>(".cm-editor.code");
  return element ? EditorView.findFromDOM(element) : null;
}

function key(face: Child, act: (view: EditorView) => unknown, label?: Words): HTMLElement {
  const press = (): void => {
    const view = focused();
    if (view) act(view);
  };
  return button(face, press, { tabindex: -1, "aria-label": label });
}

function symbol(text: string): HTMLElement {
  return key(text, (view) =>
    view.dispatch(view.state.replaceSelection(text), {
      userEvent: "input.type",
      scrollIntoView: true,
    }),
  );
}

export function keyRow(): HTMLElement {
  const row = h(
    "aside",
    { class: "keys", hidden: true, "aria-label": t("Extra keys", "記号のキー") },
    ...Array.from(SYMBOLS, symbol),
    key("←", cursorCharLeft, t("Left", "左へ")),
    key("→", cursorCharRight, t("Right", "右へ")),
    key(icon("undo"), undo, t("Undo typing", "入力をもどす")),
  );
  // The editor must keep the focus, or the keyboard would close.
  row.addEventListener("mousedown", (event) => event.preventDefault());

  const update = (): void => {
    row.hidden = !focused() || !matchMedia("(any-pointer: coarse)").matches;
    // An iPad's keyboard covers the page's foot without making the page any shorter.
    const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
    row.style.top = `${offsetTop + height}px`;
  };
  addEventListener("focusin", update);
  addEventListener("focusout", () => setTimeout(update));
  visualViewport?.addEventListener("resize", update);
  visualViewport?.addEventListener("scroll", update);
  return row;
}
