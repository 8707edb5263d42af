// Starts the site, and shows the page that the address asks for.

import { openFiles } from "./backup";
import { contestPage } from "./contest/page";
import { keyRow } from "./editor/keys";
import { Failure } from "./engine/failure";
import { loadEngine } from "./engine/local";
import { warmUp } from "./engine/warm-up";
import { onFilesDropped } from "./files";
import { lessonPage, ownPage, sharedPage } from "./notebook/page";
import { workOffline } from "./offline";
import { contentsPage } from "./pages/contents";
import { homePage } from "./pages/home";
import { type Page, troublePage } from "./pages/page";
import { currentRoute, navigation, rename } from "./routes";
import { shareIn } from "./share";
import { storedLang } from "./store/preferences";
import { watchStorage } from "./store/warnings";
import { h, speak } from "./ui/dom";
import { footer, header } from "./ui/frame";
import { notices } from "./ui/notices";
import { langOf, onLangChange, setLang, t, type Words } from "./words";

const main = h("main", { tabindex: -1 });
let page: Page | undefined;
let visit = new AbortController();

function pageFor(signal: AbortSignal): Page {
  const route = currentRoute();
  const share = shareIn(location.hash);
  if (share !== undefined) return sharedPage(share, signal);
  if (route.open !== undefined) return lessonPage(route.open, signal);
  if (route.notebook !== undefined) return ownPage(route.notebook, signal);
  if (route.page === "contents") return contentsPage(signal);
  if (route.page === "contest") return contestPage(route, signal);
  return homePage(route, signal);
}

function show(): void {
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  try {
    page = pageFor(visit.signal);
  } catch (error) {
    page = troublePage(error);
  }
  main.replaceChildren(...page.content);
  const { title } = page;
  const titled: Words = t(`${title.en} · Miyama`, `${title.ja} · Miyama`);
  speak(document.querySelector("title") ?? h("title"), titled);
  onFilesDropped(page.takeFiles ?? openFiles, visit.signal);
}

function follow(): void {
  show();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function cannotStart(error: unknown): Failure {
  const advice =
    location.protocol === "file:"
      ? t(
          "Put this folder on a web server. A browser does not run it straight from a file.",
          "このフォルダーを Web サーバーに置いてください。ファイルを直接開いても動きません。",
        )
      : t(
          `Check the connection and reload the page, or update the browser. (${error})`,
          `接続を確かめてページを読みこみ直すか、ブラウザーを新しくしてください。（${error}）`,
        );
  return Failure.of(t("Miyama could not start", "Miyama を始められませんでした"), advice);
}

async function start(): Promise<void> {
  const tags = [new URLSearchParams(location.search).get("lang"), storedLang.get()];
  setLang([...tags, ...navigator.languages].map(langOf).find(Boolean) ?? "en");
  try {
    await loadEngine();
  } catch (error) {
    document.body.replaceChildren(h("main", {}, ...troublePage(cannotStart(error)).content));
    return;
  }
  const top = header(main, () => page);
  document.body.replaceChildren(top, main, footer(), notices, keyRow());
  onLangChange(() => rename(currentRoute(), location.hash));
  navigation.addEventListener("change", follow);
  addEventListener("popstate", follow);
  watchStorage();
  show();
  await Promise.all([warmUp(), workOffline()]);
}

void start();
