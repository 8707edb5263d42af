// The page of a lesson, of one's own notebook, or of one that came in a link.

import { cellsOf } from "../backup";
import { addShared } from "../contest/entries";
import { Failure } from "../engine/failure";
import { local } from "../engine/local";
import type { Heading } from "../engine/protocol";
import { lessonsIn } from "../lessons";
import type { Page } from "../pages/page";
import { currentRoute, go, link, rename, routeOf } from "../routes";
import { asFile, readShare } from "../share";
import { Draft } from "../store/draft";
import { type Content, contentOf } from "../store/record";
import { button, h } from "../ui/dom";
import { notify } from "../ui/notices";
import { same, say, t } from "../words";
import { addButtons } from "./cell-tools";
import { markExercise } from "./exercise";
import { showShareLink } from "./file-dialog";
import { Notebook } from "./notebook";
import { definesStrategy, offerStrategyTools } from "./strategy";
import { toolbar } from "./toolbar";

/** The lessons before and after this one. */
function neighbours(path: string): [Heading | undefined, Heading | undefined] {
  const siblings = lessonsIn(path.split("/")[0] ?? "");
  const index = siblings.findIndex((sibling) => sibling.path === path);
  return [siblings[index - 1], siblings[index + 1]];
}

function open(draft: Draft, signal: AbortSignal, original?: Content): Notebook {
  const notebook = new Notebook(draft, signal);
  draft.follow(original, () => notebook.load(), signal);
  draft.onCopied = () => {
    if (!signal.aborted) rename(routeOf(draft));
    const copied = t(
      "Another version of this notebook was already saved, so yours is saved as a copy.",
      "このノートには別の内容が保存されていたので、こちらはコピーとして保存しました。",
    );
    notify(copied, { isTrouble: true });
  };
  offerStrategyTools(notebook);
  if (draft.lesson?.startsWith("exercises/")) {
    markExercise(notebook, draft.lesson, neighbours(draft.lesson)[1]);
  }
  return notebook;
}

function body(notebook: Notebook): HTMLElement[] {
  const adding = h("div", { class: "row adding" }, ...addButtons(notebook));
  return [toolbar(notebook), notebook.element, adding];
}

function pager(previous: Heading | undefined, next: Heading | undefined): HTMLElement {
  return h(
    "nav",
    { class: "row pager", "aria-label": t("Other lessons", "前後のレッスン") },
    previous && link({ open: previous.path }, "button", "← ", previous.title),
    next && link({ open: next.path }, "button next", next.title, " →"),
  );
}

export function lessonPage(wanted: string, signal: AbortSignal): Page {
  const lesson = local("lesson", { path: wanted.replace(/\.rhai$/, "") });
  if (!lesson) {
    throw Failure.of(
      t(`there is no lesson “${wanted}”`, `「${wanted}」というレッスンはありません`),
    );
  }
  const { path, title, cells } = lesson;
  const original = contentOf(say(title), structuredClone(cells));
  const notebook = open(Draft.open(path) ?? Draft.fresh(say(title), cells, path), signal, original);
  return { title, content: [...body(notebook), pager(...neighbours(path))] };
}

function namedPage(notebook: Notebook, ...above: HTMLElement[]): Page {
  const { draft } = notebook;
  const heading = h("h1", { class: "notebook-name" }, draft.content.name);
  notebook.events.addEventListener("change", () => {
    heading.textContent = draft.content.name;
  });
  return {
    title: same(draft.content.name),
    content: [heading, ...above, ...body(notebook)],
    share: () => showShareLink(draft.content.name, draft.content.cells),
  };
}

export function ownPage(id: string, signal: AbortSignal): Page {
  const draft = Draft.open(id);
  if (draft) return namedPage(open(draft, signal));
  throw Failure.of(
    t("this notebook is not on this device", "このノートは、この端末にはありません"),
    t(
      "To hand a notebook on, use Share link in its File menu.",
      "ノートを人に渡すときは、「ファイル」の「共有リンク」を使ってください。",
    ),
  );
}

/** It becomes one of the reader's own notebooks when they change it or ask to keep it. */
export function sharedPage(share: string, signal: AbortSignal): Page {
  const shared = readShare(share);
  const draft = Draft.fresh(shared.name, cellsOf(asFile(shared)));
  const notebook = open(draft, signal);
  const enter = (): void => {
    addShared(shared);
    go({ page: "contest" });
  };
  const about = t(
    "This notebook came in a link. Nothing in it runs until you ask.",
    "リンクで届いたノートです。実行のボタンをおすまで、何も動きません。",
  );
  const banner = h(
    "div",
    { class: "panel row" },
    h("p", { class: "grow" }, about),
    button(t("Keep a copy", "自分のノートにする"), () => notebook.changed()),
    draft.content.cells.some(definesStrategy) &&
      button(t("Add to the contest", "大会に出す"), enter),
  );
  notebook.events.addEventListener("change", () => {
    if (draft.state !== "saved" || currentRoute().notebook) return;
    rename(routeOf(draft));
    banner.remove();
  });
  return namedPage(notebook, banner);
}
