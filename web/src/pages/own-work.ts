// The pupil's own notebooks, deleted ones too.

import { downloadBackup, openFiles } from "../backup";
import { download, fileName, pickFiles } from "../files";
import { go, link, routeOf } from "../routes";
import { Draft, unreadable } from "../store/draft";
import { confirm } from "../ui/dialog";
import { button, type Child, h } from "../ui/dom";
import { say, t, type Words } from "../words";

function when({ content }: Draft): Words {
  const [en = "", ja = ""] = ["en", "ja"].map((tag) =>
    new Date(content.updated).toLocaleString(tag, { dateStyle: "medium", timeStyle: "short" }),
  );
  return t(en, ja);
}

function create(): void {
  const draft = Draft.fresh(say(t("My notebook", "自分のノート")), [{ kind: "code", text: "" }]);
  draft.save();
  go(routeOf(draft));
}

function deleted(drafts: Draft[], redraw: () => void): Child {
  const item = (draft: Draft): HTMLElement => {
    const { name } = draft.content;
    const restore = (): void => {
      draft.content.trashed = false;
      draft.save();
      go(routeOf(draft));
    };
    const erase = (): void =>
      confirm(
        t("Delete for good?", "完全に消しますか？"),
        t(
          `“${name}” cannot be brought back after this.`,
          `「${name}」は、もとにもどせなくなります。`,
        ),
        t("Delete for good", "完全に消す"),
        () => {
          draft.erase();
          redraw();
        },
      );
    return h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, name, " ", h("small", { class: "muted" }, when(draft))),
      button(t("Restore", "もどす"), restore),
      button(t("Delete for good", "完全に消す"), erase),
    );
  };
  const count = drafts.length;
  const summary = t(`Deleted notebooks (${count})`, `消したノート（${count}）`);
  const list = h("ul", { class: "lines" }, ...drafts.map(item));
  return count > 0 && h("details", {}, h("summary", {}, summary), list);
}

function damaged([id, json]: [string, string]): HTMLElement {
  const trouble = t(
    `The notebook ${id} cannot be opened: it is damaged, or from a newer Miyama. It is kept as it is.`,
    `ノート ${id} は開けません。こわれているか、新しい Miyama で作られたものです。中身はそのまま残してあります。`,
  );
  const save = (): void => download(`${fileName(id)}.json`, json);
  return h(
    "p",
    { class: "mistake mild" },
    trouble,
    " ",
    button(t("Download", "ダウンロード"), save),
  );
}

export function ownWork(redraw: () => void): HTMLElement {
  const all = Draft.all();
  const drafts = all.filter(({ isLesson }) => !isLesson);
  const item = (draft: Draft): HTMLElement => {
    const time = h("small", { class: "muted" }, when(draft));
    return h("li", {}, link(routeOf(draft), "", h("span", {}, draft.content.name), time));
  };
  const kept = drafts.filter(({ content }) => !content.trashed);
  return h(
    "section",
    {},
    h("h2", {}, t("Your notebooks", "自分のノート")),
    h(
      "div",
      { class: "row" },
      button(t("New notebook", "新しいノート"), create, { class: "primary" }),
      button(t("Open files", "ファイルを開く"), () => pickFiles(openFiles)),
      all.length > 0 && button(t("Download all my work", "まとめてダウンロード"), downloadBackup),
    ),
    kept.length > 0 && h("ul", { class: "cards" }, ...kept.map(item)),
    deleted(
      drafts.filter(({ content }) => content.trashed),
      redraw,
    ),
    ...unreadable().map(damaged),
  );
}
