// The first page: a game against the father, and the way on to the report.

import type { DuelSetup } from "../engine/protocol";
import { Session } from "../engine/session";
import type { Page } from "../frame/page";
import { Board, type BoardSetup, opening } from "../play/board";
import { forgetGame } from "../play/memory";
import { type Start, type StartForm, startForm } from "../play/start-form";
import { go, link, type Route } from "../routes";
import { h } from "../ui/dom";
import { t } from "../words";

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

const PLACE = "home";

function gameFrom(start: Start): Omit<DuelSetup, "seed"> {
  return { challenge: start, opponent: null, files: {} };
}

function otherStart({ start = "3,5,7", second }: Route, session: Session): StartForm {
  const wording = {
    summary: t("Start from other heaps", "石の数を変える"),
    label: t("Stones in each heap", "それぞれの山の石の数"),
  };
  const check = (chosen: Start): Promise<unknown> => session.ask("duel", opening(gameFrom(chosen)));
  const begin = (chosen: Start): void => {
    const route = { start: chosen.position, ...(chosen.second && { second: "1" }) };
    forgetGame(PLACE, route);
    go(route);
  };
  return startForm(wording, { position: start, second: second !== undefined }, { check, begin });
}

export function homePage(route: Route, signal: AbortSignal): Page {
  const title = t("Can you beat the father?", "お父さんに勝てるかな？");
  const rules = t(
    "Pick one heap, and take as many of its stones as you like. Whoever takes the last stone wins.",
    "山を1つ選んで、そこから石を好きなだけ取ります。最後の石を取った人の勝ちです。",
  );
  const [session, onward] = [new Session(signal), invitation()];
  const challenge = { position: route.start ?? "", second: route.second !== undefined };
  const other = otherStart(route, session);
  const setup: BoardSetup = {
    game: () => gameFrom(challenge),
    place: PLACE,
    resumes: true,
    onEnd: () => {
      onward.hidden = false;
      onward.scrollIntoView({ block: "nearest" });
    },
    onBadStart: other.open,
  };
  const board = new Board(setup, (request) => session.ask("duel", request), signal);
  const invent = link({ page: "invent" }, "", t("Invent your own game", "自分のゲームを作ろう"));
  const game = [h("p", {}, rules), board.element, onward, other.element];
  return { title, content: [h("h1", {}, title), ...game, h("p", {}, invent)] };
}
