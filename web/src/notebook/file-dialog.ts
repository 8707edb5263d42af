// Naming, downloading, sharing, resetting and deleting a notebook.

import { openFiles } from "../backup/open";
import { pickFiles } from "../device/files";
import type { Format } from "../engine/protocol";
import { go, routeOf } from "../routes";
import type { Draft } from "../store/draft";
import { contentOf } from "../store/record";
import { confirm, dialog } from "../ui/dialog";
import { button, field, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { notify } from "../ui/notices";
import { say, t, type Words } from "../words";
import { saveVersion } from "../work/deleted";
import { lessonCells } from "../work/lessons";
import { hasPassed, setPassed } from "../work/progress";
import { downloadAs } from "./downloads";
import { strategyWarning } from "./hand-in";
import type { Notebook } from "./notebook";
import { showShareLink } from "./sharing";
import { nameInput } from "./title";

/** Puts the lesson among the deleted as it is at this moment, in any tab. */
async function setAside(draft: Draft, label: Words): Promise<Draft | undefined> {
  await draft.settle();
  const name = `${draft.content.name}${say(label)}`;
  const version = { ...draft.content, name, trashed: true };
  return draft.isWork ? saveVersion(draft, version, hasPassed(draft.id)) : undefined;
}

async function reset(draft: Draft): Promise<void> {
  const copy = await setAside(draft, t(" (before reset)", "（リセット前）"));
  if (copy && !(await copy.settle())) {
    await copy.erase();
    const kept = t(
      "Your version could not be put away safely, so the lesson was not reset.",
      "今の内容を保存できなかったので、リセットしませんでした。",
    );
    notify(kept, { isTrouble: true });
    return;
  }
  const [old, wasPassed] = [draft.content, hasPassed(draft.id)];
  const show = (isPassed: boolean): void => {
    setPassed(draft.id, isPassed);
    go(routeOf(draft));
  };
  const undo = async (): Promise<void> => {
    await setAside(draft, t(" (after reset)", "（リセット後）"));
    draft.replace(old);
    draft.save();
    show(wasPassed);
    if (await draft.settle()) await copy?.erase();
  };
  draft.replace(contentOf(old.name, lessonCells(draft.id)?.cells ?? []));
  draft.keep();
  show(false);
  notify(t("The lesson is as it began.", "レッスンを最初の状態にもどしました。"), {
    topic: "reset",
    action: [t("Undo the reset", "リセットを取り消す"), undo],
  });
}

function askToReset(draft: Draft): void {
  const detail = t(
    "The lesson goes back to how it began. Your version is kept under Deleted notebooks, on the contents page.",
    "レッスンが最初の状態にもどります。今の内容は、もくじの「消したノート」に残ります。",
  );
  const title = t("Reset this lesson?", "リセットしますか？");
  confirm(title, detail, t("Reset", "リセット"), () => reset(draft));
}

function trash(draft: Draft): void {
  draft.content.trashed = true;
  draft.save();
  go({ page: "contents" });
  notify(t("It is now under Deleted notebooks.", "「消したノート」に移しました。"));
}

export function showFileDialog(notebook: Notebook): void {
  const { draft } = notebook;
  const closing = (label: Words | (Words | Node | string)[], act: () => unknown): HTMLElement =>
    button(label, () => {
      element.close();
      act();
    });
  const noCode = h("input", { type: "checkbox" });
  const format = (extension: Format, use: Words): HTMLElement =>
    closing([icon("download"), use, ` (.${extension})`], () =>
      downloadAs(notebook, extension, !noCode.checked),
    );
  const share = (): unknown => showShareLink(draft);
  const element = dialog(
    t("File", "ファイル"),
    ...strategyWarning(draft.content.cells),
    !draft.isLesson && field(t("Name", "名前"), nameInput(notebook)),
    h(
      "div",
      { class: "menu" },
      format("rhai", t("Script", "スクリプト")),
      format("ipynb", t("Jupyter notebook, with output", "結果つきの Jupyter ノート")),
      format("html", t("Page to read or print", "読んだり印刷したりできるページ")),
      h(
        "label",
        { class: "choice" },
        noCode,
        t(
          "Leave the code out (a Jupyter notebook folds it away)",
          "コードをのせない（Jupyter ノートでは折りたたむ）",
        ),
      ),
      h(
        "small",
        { class: "muted" },
        t(
          "For a notebook or a page, everything is first run afresh.",
          "ノートとページは、すべて実行し直してから作ります。",
        ),
      ),
      closing(t("Share link", "共有リンク"), share),
      closing(t("Open files", "ファイルを開く"), () => pickFiles(openFiles)),
      draft.state !== "new" &&
        (draft.isLesson
          ? closing(t("Reset this lesson", "このレッスンをリセット"), () => askToReset(draft))
          : closing(t("Delete this notebook", "このノートを消す"), () => trash(draft))),
    ),
  );
}
