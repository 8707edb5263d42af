// A contest's result as a table.

import { downloadCsv } from "../device/files";
import type { Place } from "../engine/protocol";
import { withCode } from "../results/outputs";
import type { Held } from "../store/contest";
import { button, h, inEachLang } from "../ui/dom";
import { icon } from "../ui/icons";
import { say, t, type Words } from "../words";
import { bar, project } from "./projector";

const TITLE = t("Standings", "順位");
const OUT_OF_DATE = t(
  "Out of date: the entries or the settings have changed since this contest.",
  "古い結果です。この大会のあとで、作戦か設定が変わっています。",
);

export interface StandingsSection {
  element: HTMLElement;
  mark(isOutOfDate: boolean): void;
}

/** A paragraph from the engine, which may have code between backticks. */
export function remark(words: Words, className: string): HTMLElement {
  return h(
    "p",
    { class: className },
    inEachLang(h("span"), () => withCode(say(words))),
  );
}

function table(places: Place[]): HTMLElement {
  const headers = [
    t("Rank", "順位"),
    t("Name", "名前"),
    t("Wins", "勝ち"),
    t("Losses", "負け"),
    t("Forfeits", "反則負け"),
    t("Wins thrown away", "のがした勝ち"),
  ];
  const row = (place: Place): HTMLElement => {
    const { wins, games, forfeits, thrown_away } = place.score;
    return h(
      "tr",
      {},
      h("td", {}, `${place.rank}`),
      h("th", { scope: "row", class: "won", style: bar(place) }, h("bdi", {}, place.name)),
      ...[wins, games - wins, forfeits, thrown_away].map((count) => h("td", {}, `${count}`)),
    );
  };
  return h(
    "table",
    { class: "standings" },
    h("thead", {}, h("tr", {}, ...headers.map((header) => h("th", { scope: "col" }, header)))),
    h("tbody", {}, ...places.map(row)),
  );
}

export function standingsSection({ setup, standings }: Held): StandingsSection {
  const { places, captions, forfeits, warnings, csv } = standings;
  const seed = t(`Seed: ${setup.seed}`, `シード：${setup.seed}`);
  const warning = h("p", { class: "caution", hidden: true }, OUT_OF_DATE);
  const show = (): void =>
    project(TITLE, places, !warning.hidden && h("b", { class: "caution" }, OUT_OF_DATE), seed);
  const paragraphs = (notes: Words[], className: string): HTMLElement[] =>
    notes.map((note) => remark(note, className));
  const element = h(
    "section",
    {},
    h(
      "div",
      { class: "row" },
      h("h2", {}, TITLE),
      h("p", { class: "grow" }, seed),
      button(t("Show on the projector", "大きく映す"), show),
      button([icon("download"), "CSV"], () => downloadCsv("contest", say(csv))),
    ),
    warning,
    table(places),
    ...paragraphs(captions, "muted"),
    ...paragraphs(warnings, "caution"),
    ...paragraphs(forfeits, "forfeit"),
  );
  const mark = (isOutOfDate: boolean): void => {
    warning.hidden = !isOutOfDate;
  };
  return { element, mark };
}
