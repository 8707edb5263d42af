// The teacher's page: gather the entries, run the contest, show the result.

import { Failure, isStop, mistakeOf } from "../engine/failure";
import type { ContestSetup } from "../engine/protocol";
import type { Page } from "../pages/page";
import { link, type Route, rename } from "../routes";
import { button, enable, form, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { mistakeElement } from "../ui/outputs";
import { onLangChange, t } from "../words";
import { Entries } from "./entries";
import { playContest } from "./pool";
import { replaySection } from "./replay";
import { Settings } from "./settings";
import { standingsSection } from "./standings";

function introduction(): HTMLElement {
  const about = t(
    "Every strategy plays every other, from the same positions and from both sides. ",
    "すべての作戦が総当たりで、同じ形から先手と後手の両方を戦います。",
  );
  const write = t("Write a strategy to enter", "出場する作戦を作る");
  return h("p", {}, about, link({ open: "strategies/template" }, "", write));
}

function tooFew(): Failure {
  return Failure.of(
    t("a contest needs two entries or more", "大会には、作戦が2つ以上必要です"),
    t("Add some entries, or tick a guest.", "作戦を追加するか、ゲストを選んでください。"),
  );
}

export function contestPage(route: Route, signal: AbortSignal): Page {
  const [entries, settings] = [new Entries(route, signal), new Settings(route)];
  const progress = h("progress", { hidden: true, "aria-label": t("Playing", "対戦中") });
  const result = h("div", { tabindex: -1, class: "result" });
  let round = new AbortController();
  signal.addEventListener("abort", () => round.abort());
  const stop = button([icon("stop"), t("Stop", "止める")], () => round.abort(), { class: "stop" });
  const setBusy = (isBusy: boolean): void => {
    [progress.hidden, progress.value] = [!isBusy, 0];
    enable(stop, isBusy);
  };

  /** The contest whose result is showing. */
  let held: ContestSetup | undefined;
  const gather = (): ContestSetup => {
    const setup = { ...settings.read(), entries: entries.all() };
    if (setup.entries.length < 2) throw tooFew();
    rename({ page: "contest", ...settings.route(), ...entries.route() });
    return setup;
  };
  const play = async (
    { signal }: AbortController,
    again?: ContestSetup,
  ): Promise<HTMLElement[]> => {
    held = undefined;
    const setup = again ?? gather();
    const onProgress = (value: number): unknown => Object.assign(progress, { value });
    const { standings, hall } = await playContest(setup, onProgress, signal);
    held = setup;
    const names = setup.entries.map(([name]) => name);
    const ranked = standings.places.map(({ name }) => name);
    return [standingsSection(standings), replaySection(hall, names, ranked)];
  };
  const failed = (error: unknown): HTMLElement[] => {
    const stopped = h("p", {}, t("The contest was stopped.", "大会をとちゅうで止めました。"));
    return [isStop(error) ? stopped : mistakeElement(mistakeOf(error))];
  };
  const run = async (again?: ContestSetup): Promise<void> => {
    round.abort();
    const mine = new AbortController();
    round = mine;
    result.replaceChildren();
    setBusy(true);
    const shown = await play(mine, again).catch(failed);
    if (round !== mine) return;
    setBusy(false);
    result.append(...shown);
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "start" });
  };
  // The reasons for forfeits are worded as the games are played.
  onLangChange(() => held && run(held), signal);
  setBusy(false);

  const title = t("Class contest", "クラスの大会");
  const start = h(
    "button",
    { class: "primary" },
    icon("run"),
    t("Start the contest", "大会を始める"),
  );
  const controls = form(() => entries.takeLinks() && run(), settings.field("seed"), start, stop);
  return {
    title,
    content: [
      h("h1", {}, title),
      introduction(),
      entries.element,
      settings.more(),
      controls,
      progress,
      result,
    ],
    takeFiles: (files) => entries.takeFiles(files),
  };
}
