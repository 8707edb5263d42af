// Naming, downloading, sharing, resetting and deleting a notebook.

import { openFiles, script } from "../backup";
import { explain } from "../engine/failure";
import { local } from "../engine/local";
import type { Format, Piece } from "../engine/protocol";
import { baseName, download, fileName, pickFiles } from "../files";
import { go, routeOf } from "../routes";
import { shareLink } from "../share";
import { Draft } from "../store/draft";
import { setPassed } from "../store/progress";
import { confirm, dialog } from "../ui/dialog";
import { button, field, h, input } from "../ui/dom";
import { icon } from "../ui/icons";
import { showLink } from "../ui/link-dialog";
import { notify } from "../ui/notices";
import { say, t, type Words } from "../words";
import { CodeCell } from "./code-cell";
import type { Notebook } from "./notebook";

export function showShareLink(name: string, cells: Piece[]): void {
  const about = t(
    "The link holds a copy of your work as it is now. Whoever has the link can read it.",
    "今の内容が、そのままリンクの中に入っています。リンクを受け取った人は、だれでも読めます。",
  );
  try {
    showLink(t("Share link", "共有リンク"), shareLink({ name, text: script(cells) }), about);
  } catch (error) {
    notify(explain(error), { isTrouble: true });
  }
}

function save({ draft, cells: shown }: Notebook, format: Format): void {
  const name = draft.isLesson ? baseName(draft.id) : draft.content.name;
  const outputs = shown.map((cell) => (cell instanceof CodeCell ? cell.outputs.all : null));
  const text = local("write", { format, name, cells: draft.content.cells, outputs });
  download(`${fileName(name)}.${format}`, text);
}

function reset(draft: Draft): void {
  const { name, cells, deleted } = draft.content;
  const start = (): void => {
    const old = Draft.fresh(say(t(`${name} (before reset)`, `${name}（リセット前）`)), cells);
    Object.assign(old.content, { deleted, trashed: true, lesson: draft.id });
    // In this order, the copy fits where the lesson was even if the storage is full.
    draft.erase();
    old.save();
    setPassed(draft.id, false);
    go(routeOf(draft));
  };
  const detail = t(
    "The lesson goes back to how it began. Your version is kept under Deleted notebooks, on the contents page.",
    "レッスンが最初の状態にもどります。今の内容は、もくじの「消したノート」に残ります。",
  );
  confirm(t("Reset this lesson?", "リセットしますか？"), detail, t("Reset", "リセット"), start);
}

function trash(draft: Draft): void {
  draft.content.trashed = true;
  draft.save();
  go({ page: "contents" });
  notify(t("It is now under Deleted notebooks.", "「消したノート」に移しました。"));
}

function nameField(notebook: Notebook): HTMLElement {
  const name = input({ value: notebook.draft.content.name, maxlength: 60 });
  name.addEventListener("input", () => {
    notebook.draft.content.name = name.value.trim() || say(t("Untitled", "名前なし"));
    notebook.changed();
  });
  return field(t("Name", "名前"), name);
}

export function showFileDialog(notebook: Notebook): void {
  const { draft } = notebook;
  const closing = (label: Words, act: () => void): HTMLElement =>
    button(label, () => {
      element.close();
      act();
    });
  const format = (extension: Format, use: Words): HTMLElement =>
    button([icon("download"), use, ` (.${extension})`], () => save(notebook, extension));
  const element = dialog(
    t("File", "ファイル"),
    !draft.isLesson && nameField(notebook),
    h(
      "div",
      { class: "menu" },
      format("rhai", t("Script", "スクリプト")),
      format("ipynb", t("Jupyter notebook, with output", "結果つきの Jupyter ノート")),
      format("html", t("Page to read or print", "読んだり印刷したりできるページ")),
      closing(t("Share link", "共有リンク"), () =>
        showShareLink(draft.content.name, draft.content.cells),
      ),
      closing(t("Open files", "ファイルを開く"), () => pickFiles(openFiles)),
      draft.state !== "new" &&
        (draft.isLesson
          ? closing(t("Reset this lesson", "このレッスンをリセット"), () => reset(draft))
          : closing(t("Delete this notebook", "このノートを消す"), () => trash(draft))),
    ),
  );
}
