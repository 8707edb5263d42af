// The first page: a game against the father, and the way on to the report.

import { Session } from "../engine/session";
import { Board } from "../play/board";
import { go, link, type Route } from "../routes";
import { field, form, h, input } from "../ui/dom";
import { t } from "../words";
import type { Page } from "./page";

function invitation(): HTMLElement {
  const story = t(
    "Two sixth-grade twins in Japan lost to their father every time. So they counted and counted, until they found his secret.",
    "小学6年生のふたごは、お父さんに負けてばかりでした。そこで、ていねいに数え上げて、とうとうひみつを見つけました。",
  );
  const onward = t("Find the secret with them", "ふたごといっしょに、ひみつを見つける");
  return h(
    "div",
    { class: "panel", hidden: true },
    h("p", {}, story),
    link({ open: "report/01_first_tries" }, "button primary", onward),
  );
}

function otherStart({ start = "3,5,7", second }: Route): HTMLElement {
  const heaps = input({ value: start, size: 10 });
  const isSecond = h("input", { type: "checkbox", checked: second !== undefined });
  return h(
    "details",
    {},
    h("summary", {}, t("Start from other heaps", "石の数を変える")),
    form(
      () => go({ start: heaps.value, ...(isSecond.checked && { second: "1" }) }),
      field(t("Stones in each heap", "それぞれの山の石の数"), heaps),
      h("label", { class: "choice" }, isSecond, t("The father goes first", "お父さんが先手")),
      h("button", {}, t("Start", "始める")),
    ),
  );
}

export function homePage(route: Route, signal: AbortSignal): Page {
  const title = t("Can you beat the father?", "お父さんに勝てるかな？");
  const rules = t(
    "Pick one heap, and take as many of its stones as you like. Whoever takes the last stone wins.",
    "山を1つ選んで、そこから石を好きなだけ取ります。最後の石を取った人の勝ちです。",
  );
  const [session, onward] = [new Session(signal), invitation()];
  const challenge = { position: route.start ?? "", second: route.second !== undefined };
  const board = new Board({
    game: { challenge, opponent: null, files: {} },
    ask: (request) => session.ask("duel", request),
    onEnd: () => {
      onward.hidden = false;
      onward.scrollIntoView({ block: "nearest" });
    },
    signal,
  });
  const content = [h("h1", {}, title), h("p", {}, rules), board.element, onward, otherStart(route)];
  return { title, content };
}
