// The pupil's own notebooks, deleted ones too.

import { downloadBackup } from "../backup/download";
import { openFiles } from "../backup/open";
import { download, fileName, pickFiles } from "../device/files";
import { isOnHomeScreen } from "../device/ipad";
import { nicknameInput, OWN_NICKNAME } from "../notebook/hand-in";
import { go, link, routeOf } from "../routes";
import { Draft } from "../store/draft";
import { allEntries } from "../store/entries";
import { confirm } from "../ui/dialog";
import { button, type Child, field, h } from "../ui/dom";
import { say, t, when } from "../words";
import { restore } from "../work/deleted";
import { freeName, unreadable } from "../work/shelf";

const APART_FROM_SAFARI = t(
  "On the home screen, work starts empty: it is kept apart from Safari's. To bring yours, press Download all my work in Safari, and open that file here.",
  "ホーム画面の Miyama は、Safari とは別に保存するので、はじめは空です。Safari で「まとめてダウンロード」をおして、そのファイルをここで開いてください。",
);

function create(): void {
  const draft = Draft.fresh(freeName(say(t("My notebook", "自分のノート"))), [
    { kind: "code", text: "" },
  ]);
  draft.save();
  go(routeOf(draft));
}

function deleted(drafts: Draft[], redraw: () => void): Child {
  const item = (draft: Draft): HTMLElement => {
    const { name } = draft.content;
    const erase = (): void =>
      confirm(
        t("Delete for good?", "完全に消しますか？"),
        t(
          `“${name}” cannot be brought back after this.`,
          `「${name}」は、もとにもどせなくなります。`,
        ),
        t("Delete for good", "完全に消す"),
        async () => {
          await draft.erase();
          redraw();
        },
      );
    return h(
      "li",
      { class: "row" },
      h(
        "span",
        { class: "grow" },
        name,
        " ",
        h("small", { class: "muted" }, when(draft.content.updated)),
      ),
      button(t("Restore", "もどす"), () => go(routeOf(restore(draft)))),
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
  const save = (): unknown => download(`${fileName(id)}.json`, json);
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
    const time = h("small", { class: "muted" }, when(draft.content.updated));
    return h("li", {}, link(routeOf(draft), "", h("span", {}, draft.content.name), time));
  };
  const hasWork = all.length + allEntries().length > 0;
  const kept = drafts.filter(({ content }) => !content.trashed);
  return h(
    "section",
    {},
    h("h2", {}, t("Your notebooks", "自分のノート")),
    h(
      "div",
      { class: "row" },
      button(t("New notebook", "新しいノート"), create, { class: "primary" }),
      link({ page: "invent" }, "button", t("Invent your own game", "自分のゲームを作ろう")),
      button(t("Open files", "ファイルを開く"), () => pickFiles(openFiles)),
      hasWork && button(t("Download all my work", "まとめてダウンロード"), downloadBackup),
      hasWork && field(OWN_NICKNAME, nicknameInput()),
    ),
    isOnHomeScreen && !hasWork && h("p", { class: "muted" }, APART_FROM_SAFARI),
    kept.length > 0 && h("ul", { class: "cards" }, ...kept.map(item)),
    deleted(
      drafts.filter(({ content }) => content.trashed),
      redraw,
    ),
    ...[...unreadable].map(damaged),
  );
}
