// The buttons that stay in sight above a notebook.

import type { Draft } from "../store/draft";
import { button, enable, h, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { same, t, type Words } from "../words";
import { showFileDialog } from "./file-dialog";
import type { Notebook } from "./notebook";

const STATES: Record<Draft["state"] | "trashed", Words> = {
  new: same(""),
  saved: t("Saved", "保存ずみ"),
  trashed: t("Deleted", "消したノート"),
  unsaved: t("Not saved", "保存できていません"),
};

export function toolbar(notebook: Notebook): HTMLElement {
  const { runner, draft } = notebook;
  const runAll = button([icon("runAll"), t("Run all", "すべて実行")], () => notebook.runAll(), {
    class: "primary",
  });
  const stop = button([icon("stop"), t("Stop", "止める")], () => runner.stop(), { class: "stop" });
  const restore = button([icon("undo"), t("Restore cell", "セルをもどす")], () =>
    notebook.restore(),
  );
  restore.classList.add("restore");
  const saved = h("span", { class: "grow save-state" });
  const progress = h("progress", { "aria-label": t("Running", "実行中") });

  runner.onState = (isBusy, fraction) => {
    enable(stop, isBusy);
    progress.hidden = !isBusy;
    if (fraction === null) progress.removeAttribute("value");
    else progress.value = fraction;
  };
  const update = (): void => {
    const state = draft.content.trashed && draft.state === "saved" ? "trashed" : draft.state;
    speak(saved, STATES[state]);
    saved.dataset.state = state;
    restore.hidden = draft.content.deleted.length === 0;
  };
  notebook.events.addEventListener("change", update);
  draft.events.addEventListener("state", update, { signal: notebook.signal });
  runner.onState(runner.isBusy, null);
  update();
  const file = button(t("File", "ファイル"), () => showFileDialog(notebook));
  const reference = button(t("Reference", "関数をさがす"), () => notebook.showReference(), {
    class: "reference-button",
  });
  return h(
    "div",
    { class: "toolbar row" },
    runAll,
    stop,
    restore,
    saved,
    reference,
    file,
    progress,
  );
}
