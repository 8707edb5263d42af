// The page that makes a game without code. It has no engine of its own: it writes rhai and runs that.

import { linksWork } from "../device/one-file";
import { Session } from "../engine/session";
import type { Page } from "../frame/page";
import { currentRoute, fullLink, type Route, rename } from "../routes";
import { h } from "../ui/dom";
import { showLink } from "../ui/link-dialog";
import { onLangChange, t } from "../words";
import { type Design, designIn, hasMoves, routeOf } from "./design";
import { designForm } from "./form";
import { Study, step } from "./study";

/** How long typing must pause before the game follows it. */
const SETTLE_MS = 300;

const UNFINISHED = t(
  "Finish the rules above, and your game appears here.",
  "上のルールを決めると、ここにゲームが出ます。",
);

const ABOUT_THE_LINK = t(
  "This link holds your game's name and rules, but not your guesses.",
  "このリンクには、ゲームの名前とルールが入っています。予想は入っていません。",
);

export function inventPage(route: Route, signal: AbortSignal): Page {
  const title = t("Invent your own game", "自分のゲームを作ろう");
  const session = new Session(signal);
  const stage = h("div");
  const first = designIn(route);
  let design: Design | undefined = first;
  let study = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const draw = (): void => {
    study.abort();
    study = new AbortController();
    stage.inert = false;
    stage.replaceChildren(
      design && hasMoves(design)
        ? new Study(design, session, study.signal).element
        : h("p", { class: "panel" }, UNFINISHED),
    );
  };
  const form = designForm(first, (changed) => {
    design = changed;
    // What is on the stage belongs to the old rules, so it must not be used in the meantime.
    stage.inert = true;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (design) rename(routeOf(design));
      draw();
    }, SETTLE_MS);
  });
  // The code holds the rules in words, so it is written again in the other language.
  onLangChange(draw, signal);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    study.abort();
  });
  draw();
  const choosing = step(t("1. Choose the rules", "1. ルールを決める"), form);
  const share = (): void => showLink(title, fullLink(currentRoute()), h("p", {}, ABOUT_THE_LINK));
  return { title, content: [h("h1", {}, title), choosing, stage], ...(linksWork && { share }) };
}
