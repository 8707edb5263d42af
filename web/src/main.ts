// Starts the site, and shows the page that the address asks for.

import { remindToDownload } from "./backup/download";
import { openFiles } from "./backup/open";
import { watchStorage } from "./backup/warnings";
import { classPage } from "./class/page";
import { contestPage } from "./contest/page";
import { onFilesDropped } from "./device/files";
import { workOffline } from "./device/offline";
import { keyRow } from "./editor/keys";
import { Failure } from "./engine/failure";
import { loadEngine, local } from "./engine/local";
import { warmUp } from "./engine/warm-up";
import { footer, header } from "./frame/frame";
import { type Page, showTitle, troublePage } from "./frame/page";
import { inventPage } from "./invent/page";
import { lessonPage, ownPage, sharedPage } from "./notebook/page";
import { packInLink } from "./packs/formats";
import { contentsPage } from "./pages/contents";
import { homePage } from "./pages/home";
import { packPage } from "./pages/pack";
import { currentRoute, navigation, rename } from "./routes";
import { storedLang } from "./store/preferences";
import { button, h } from "./ui/dom";
import { notices } from "./ui/notices";
import { unfoldForPrinting } from "./ui/printing";
import { lang, langOf, onLangChange, setLang, t } from "./words";
import { shareIn } from "./work/share";
import { loadNotebooks } from "./work/shelf";

const main = h("main", { tabindex: -1 });
let page: Page | undefined;
let visit = new AbortController();

function pageFor(signal: AbortSignal): Page {
  const route = currentRoute();
  const share = shareIn(location.hash);
  if (share !== undefined) {
    const shared = local("link", { share });
    const pack = packInLink(shared);
    return pack ? packPage(pack) : sharedPage(shared, signal);
  }
  if (route.open !== undefined) return lessonPage(route.open, signal);
  if (route.notebook !== undefined) return ownPage(route.notebook, signal);
  if (route.page === "contents") return contentsPage(signal);
  if (route.page === "contest") return contestPage(route, signal);
  if (route.page === "invent") return inventPage(route, signal);
  if (route.page === "class") return classPage(route, signal);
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
  showTitle(page.title);
  onFilesDropped(page.takeFiles ?? openFiles, visit.signal);
  remindToDownload();
}

function follow(): void {
  putLangInAddress();
  show();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function cannotStart(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const advice =
    location.protocol === "file:" && !IS_ONE_FILE
      ? t(
          "Open miyama.html in this folder instead, or put the folder on a web server.",
          "同じフォルダーにある miyama.html を開くか、フォルダーを Web サーバーに置いてください。",
        )
      : t(
          `Check the connection and try again, or update the browser. (${error})`,
          `接続を確かめてからもう一度ためすか、ブラウザーを新しくしてください。（${error}）`,
        );
  return Failure.of(t("Miyama could not start", "Miyama を始められませんでした"), advice);
}

/** A reload alone may find the failure again in the browser's cache. */
async function tryAgain(): Promise<void> {
  await fetch(ENGINE_FILE, { cache: "reload" })
    .then((response) => response.blob())
    .catch(() => {});
  location.reload();
}

/** A link says its language, but an address in the history may be from before a change of it. */
function chooseLang(): void {
  const [linked, stored] = [new URLSearchParams(location.search).get("lang"), storedLang.get()];
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const tags = arrival?.type === "back_forward" ? [stored, linked] : [linked, stored];
  setLang([...tags, ...navigator.languages].map(langOf).find(Boolean) ?? "en");
  if (langOf(linked) && !stored) storedLang.set(lang());
}

function putLangInAddress(): void {
  const linked = langOf(new URLSearchParams(location.search).get("lang"));
  if (linked && linked !== lang()) rename(currentRoute(), location.hash);
}

async function start(): Promise<void> {
  chooseLang();
  putLangInAddress();
  watchStorage();
  unfoldForPrinting();
  try {
    await Promise.all([loadEngine(), loadNotebooks()]);
  } catch (error) {
    const again = button(t("Try again", "もう一度ためす"), tryAgain, {
      class: "primary",
    });
    document.body.replaceChildren(h("main", {}, ...troublePage(cannotStart(error), again).content));
    return;
  }
  const top = header(main, () => page);
  document.body.replaceChildren(top, main, footer(), notices, keyRow());
  onLangChange(() => rename(currentRoute(), location.hash));
  navigation.addEventListener("change", follow);
  addEventListener("popstate", follow);
  addEventListener("pageshow", ({ persisted }) => {
    const stored = langOf(storedLang.get());
    if (persisted && stored && stored !== lang()) setLang(stored);
  });
  show();
  await Promise.all([warmUp(), workOffline()]);
}

void start();
