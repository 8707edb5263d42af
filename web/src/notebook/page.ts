// The page of a lesson, of one's own notebook, or of one that came in a link.

import { openFiles } from "../backup/open";
import { readFiles, reportAll } from "../device/files";
import { isPhoto } from "../device/photos";
import { explain, Failure } from "../engine/failure";
import type { Heading } from "../engine/protocol";
import { type Page, showTitle } from "../frame/page";
import { enter } from "../handins/intake";
import { pasted } from "../handins/reading";
import { followPack } from "../packs/follow";
import { currentRoute, go, link, rename, routeOf } from "../routes";
import { Draft } from "../store/draft";
import { packNamed } from "../store/packs";
import { button, h } from "../ui/dom";
import { notify } from "../ui/notices";
import { same, say, t } from "../words";
import { lessonCells, lessonsIn, packOf } from "../work/lessons";
import type { Shared } from "../work/share";
import { lessonDraft } from "../work/shelf";
import { definesStrategy } from "../work/signature";
import { offerAuthoring } from "./authoring";
import { addButtons } from "./cell-tools";
import { markExercise } from "./exercise";
import { offerGames, playButton } from "./games";
import { Notebook } from "./notebook";
import { isForReading, openForReading } from "./reading";
import { carriedButtons, draftFrom, makeOwn, showShareLink } from "./sharing";
import { offerStrategyTools } from "./strategy";
import { titleOf } from "./title";
import { toolbar } from "./toolbar";

/** The lessons before and after this one. */
function neighbours(path: string): [Heading | undefined, Heading | undefined] {
  const pack = packOf(path);
  const siblings = lessonsIn(pack ? `packs/${pack}` : (path.split("/")[0] ?? ""));
  const index = siblings.findIndex((sibling) => sibling.path === path);
  return [siblings[index - 1], siblings[index + 1]];
}

function open(draft: Draft, signal: AbortSignal): Notebook {
  followPack(draft);
  const notebook = new Notebook(draft, signal);
  const onCopied = (): void => {
    rename(routeOf(draft));
    const copied = t(
      "Another version of this notebook was already saved, so yours is saved as a copy.",
      "このノートには別の内容が保存されていたので、こちらはコピーとして保存しました。",
    );
    notify(copied, { isTrouble: true });
  };
  draft.events.addEventListener("copied", onCopied, { signal });
  offerGames(notebook);
  offerStrategyTools(notebook);
  offerAuthoring(notebook);
  markExercise(notebook, draft.lesson ? neighbours(draft.lesson)[1] : undefined);
  return notebook;
}

/** Photos that are dropped alone go into the notebook. */
function fileTaker(notebook: Notebook): Page["takeFiles"] {
  return async (files) => {
    if (!files.every(({ name }) => isPhoto(name))) return openFiles(files);
    await notebook.addPhotos(await readFiles(files)).catch((error) => reportAll([explain(error)]));
  };
}

function sharer({ draft }: Notebook): () => void {
  return () => showShareLink(draft);
}

function body(notebook: Notebook, ...aboveCells: HTMLElement[]): HTMLElement[] {
  const adding = h("div", { class: "row adding" }, ...addButtons(notebook));
  return [toolbar(notebook), ...aboveCells, notebook.element, adding];
}

/** Where the report leads on to. */
function afterTheReport(): HTMLElement[] {
  const [exercise] = lessonsIn("exercises");
  const inventing = lessonsIn("beyond").find(({ path }) => path.endsWith("invent_a_game"));
  return [
    exercise && link({ open: exercise.path }, "button next", t("Exercises", "練習問題"), " →"),
    inventing && link({ open: inventing.path }, "button", inventing.title, " →"),
  ].flatMap((element) => element ?? []);
}

function pager(path: string): HTMLElement {
  const [previous, next] = neighbours(path);
  return h(
    "nav",
    { class: "row pager", "aria-label": t("Other lessons", "前後のレッスン") },
    previous && link({ open: previous.path }, "button", "← ", previous.title),
    next && link({ open: next.path }, "button next", next.title, " →"),
    ...(!next && path.startsWith("report/") ? afterTheReport() : []),
  );
}

export function lessonPage(wanted: string, signal: AbortSignal): Page {
  const lesson = lessonCells(wanted.replace(/\.rhai$/, ""));
  if (!lesson) {
    const pack = packOf(wanted);
    const advice = t(
      "Open the link or zip from your teacher first.",
      "先に、先生からもらったリンクか zip を開いてください。",
    );
    throw Failure.of(
      t(`there is no lesson “${wanted}”`, `「${wanted}」というレッスンはありません`),
      pack && !packNamed(pack) ? advice : undefined,
    );
  }
  const [{ path, title }, cells] = [lesson.heading, lesson.cells];
  const notebook = open(lessonDraft(path, say(title), cells), signal);
  const reading = isForReading(path) ? [openForReading(notebook, cells)] : [];
  const content = [...body(notebook, ...reading), pager(path)];
  return { title, content, takeFiles: fileTaker(notebook), shareWork: sharer(notebook) };
}

function namedPage(notebook: Notebook, ...above: HTMLElement[]): Page {
  const { draft } = notebook;
  notebook.events.addEventListener("change", () => showTitle(same(draft.content.name)));
  return {
    title: same(draft.content.name),
    content: [titleOf(notebook), ...above, carriedButtons(notebook), ...body(notebook)],
    takeFiles: fileTaker(notebook),
    share: sharer(notebook),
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
export function sharedPage(shared: Shared, signal: AbortSignal): Page {
  const draft = draftFrom(shared);
  const notebook = open(draft, signal);
  const address = location.href;
  const compete = (): void => {
    enter(pasted(address));
    go({ page: "contest" });
  };
  const about = t(
    "This notebook came in a link. Nothing in it runs until you ask.",
    "リンクで届いたノートです。実行のボタンをおすまで、何も動きません。",
  );
  const banner = h(
    "div",
    { class: "panel row banner" },
    h("p", { class: "grow" }, about),
    playButton(notebook),
    button(t("Keep a copy", "自分のノートにする"), () => notebook.changed()),
    draft.content.cells.some(definesStrategy) &&
      button(t("Add to the contest", "大会に出す"), compete),
  );
  notebook.events.addEventListener("change", () => {
    if (draft.state === "new" || currentRoute().notebook) return;
    rename(routeOf(draft));
    makeOwn(draft);
    banner.remove();
  });
  return namedPage(notebook, banner);
}
