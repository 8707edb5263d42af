// The teacher's page: gather the entries, run the contest, show the result.

import { Failure, isStop, mistakeOf } from "../engine/failure";
import type { ContestSetup } from "../engine/protocol";
import type { Page } from "../frame/page";
import { mistakeElement } from "../results/outputs";
import { link, type Route, rename } from "../routes";
import { heldContest, keepContest, keepSettings, RESULT, storedSettings } from "../store/contest";
import { watch } from "../store/storage";
import { button, enable, form, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { notices, notify } from "../ui/notices";
import { t } from "../words";
import { Entries } from "./entries";
import { playContest } from "./pool";
import { replaySection } from "./replay";
import { Settings } from "./settings";
import { type StandingsSection, standingsSection } from "./standings";

const TITLE = t("Class contest", "クラスの大会");
const UNSAVED = t(
  "The browser cannot store the standings. Save them as CSV before you close this page.",
  "順位表をブラウザーに保存できません。ページをとじる前に、CSV で保存してください。",
);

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

/** An address that has any settings gives them all. Otherwise they are as they were last time. */
function settingsFor({ page: _, ...given }: Route): Route {
  const { seed, ...others } = storedSettings();
  return { ...(seed && { seed }), ...(Object.keys(given).length > 0 ? given : others) };
}

/** Takes the notices into the page while it shows, where they cannot cover the table. */
function noticeBoard(signal: AbortSignal): HTMLElement {
  const next = notices.nextSibling;
  signal.addEventListener("abort", () => document.body.insertBefore(notices, next));
  return h("div", { class: "notice-board" }, notices);
}

class ContestPage {
  readonly content: HTMLElement[];
  readonly entries: Entries;
  readonly #settings: Settings;
  readonly #progress = h("progress", { hidden: true, "aria-label": t("Playing", "対戦中") });
  readonly #stop = button([icon("stop"), t("Stop", "止める")], () => this.#round.abort(), {
    class: "stop",
  });
  /** Why the latest try gave no standings. */
  readonly #trouble = h("div");
  readonly #result = h("div", { tabindex: -1, class: "result" });
  #standings: StandingsSection | undefined;
  #round = new AbortController();

  constructor(
    route: Route,
    private readonly signal: AbortSignal,
  ) {
    const settings = settingsFor(route);
    this.#settings = new Settings(settings, () => {
      this.entries.draw();
      this.#changed();
    });
    const [guests, game] = [settings.guests?.split(",") ?? [], () => this.#settings.game()];
    this.entries = new Entries(guests, game, () => this.#changed(), signal);
    const label = t("Start the contest", "大会を始める");
    const controls = form(
      () => this.entries.takeLinks() && this.#run(),
      this.#settings.field("seed"),
      h("button", { class: "primary" }, icon("run"), label),
      this.#stop,
    );
    this.content = [
      h("h1", {}, TITLE),
      introduction(),
      this.entries.element,
      noticeBoard(signal),
      this.#settings.more(),
      controls,
      this.#progress,
      this.#trouble,
      this.#result,
    ];
    signal.addEventListener("abort", () => this.#round.abort());
    watch(RESULT, () => this.#showResult(), signal);
    this.#setBusy(false);
    this.#showResult();
    this.#changed();
  }

  #setup(): ContestSetup {
    return { ...this.#settings.read(), entries: this.entries.all() };
  }

  #changed(): void {
    const guests = this.entries.guests().join(",");
    const settings = { ...this.#settings.route(), ...(guests && { guests }) };
    keepSettings(settings);
    if (!this.signal.aborted) rename({ page: "contest", ...settings });
    this.#markResult();
  }

  #markResult(): void {
    const held = heldContest();
    if (!held) this.#result.replaceChildren();
    try {
      this.#standings?.mark(JSON.stringify(this.#setup()) !== JSON.stringify(held?.setup));
    } catch {
      // A setting that cannot be read is not the one that was used.
      this.#standings?.mark(true);
    }
  }

  #showResult(): void {
    const held = heldContest();
    this.#standings = held && standingsSection(held);
    if (held && this.#standings) {
      this.#result.replaceChildren(this.#standings.element, replaySection(held, this.signal));
    }
    this.#markResult();
  }

  #setBusy(isBusy: boolean): void {
    [this.#progress.hidden, this.#progress.value, this.#result.hidden] = [!isBusy, 0, isBusy];
    enable(this.#stop, isBusy);
  }

  /** The standings before it stay, if it fails or is stopped. */
  async #run(): Promise<void> {
    this.#round.abort();
    const round = new AbortController();
    this.#round = round;
    this.#changed();
    this.#trouble.replaceChildren();
    this.#setBusy(true);
    try {
      const setup = this.#setup();
      if (setup.entries.length < 2) throw tooFew();
      const onProgress = (value: number): unknown => Object.assign(this.#progress, { value });
      const held = await playContest(setup, onProgress, round.signal);
      if (keepContest(held)) notify(UNSAVED, { topic: "standings", isTrouble: true });
      this.#showResult();
      this.#setBusy(false);
      this.#result.focus({ preventScroll: true });
      this.#result.scrollIntoView({ block: "start" });
    } catch (error) {
      if (this.#round !== round) return;
      const stopped = h("p", {}, t("The contest was stopped.", "大会をとちゅうで止めました。"));
      this.#trouble.append(isStop(error) ? stopped : mistakeElement(mistakeOf(error)));
      this.#setBusy(false);
      this.#trouble.scrollIntoView({ block: "nearest" });
    }
  }
}

export function contestPage(route: Route, signal: AbortSignal): Page {
  const { content, entries } = new ContestPage(route, signal);
  return { title: TITLE, content, takeFiles: (files) => entries.takeFiles(files) };
}
