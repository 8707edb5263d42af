// A notebook's name, which is changed where it stands.

import { button, h, input } from "../ui/dom";
import { icon } from "../ui/icons";
import { say, t } from "../words";
import { freeName } from "../work/shelf";
import type { Notebook } from "./notebook";

/** Saves the name at each keystroke, with a number after it if another notebook has it. */
export function nameInput(notebook: Notebook): HTMLInputElement {
  const { draft } = notebook;
  const box = input({ value: draft.content.name, maxlength: 60, "aria-label": t("Name", "名前") });
  box.addEventListener("input", () => {
    const typed = box.value.trim();
    draft.content.name = freeName(typed || say(t("Untitled", "名前なし")), draft);
    draft.content.isNamed = typed !== "";
    notebook.changed();
  });
  return box;
}

export function titleOf(notebook: Notebook): HTMLElement {
  const name = h("span", {}, notebook.draft.content.name);
  const rename = (): void => {
    const box = nameInput(notebook);
    box.addEventListener("blur", () =>
      setTimeout(() => box.replaceWith(...(label.isConnected ? [] : [label]))),
    );
    box.addEventListener("keydown", (event) => {
      // An IME uses these keys too. Safari tells that only by the code 229.
      const isForIme = event.isComposing || event.keyCode === 229;
      if (isForIme || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      heading.append(label);
      label.focus();
    });
    heading.replaceChildren(box);
    box.focus();
    box.select();
  };
  const label = button([name, icon("edit")], rename, { title: t("Rename", "名前を変える") });
  const heading = h("h1", { class: "notebook-name" }, label);
  notebook.events.addEventListener("change", () => {
    name.textContent = notebook.draft.content.name;
  });
  return heading;
}
