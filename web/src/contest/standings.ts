// A contest's result: as a table, and for the back of the classroom.

import type { Place, Standings } from "../engine/protocol";
import { downloadCsv } from "../files";
import { dialog } from "../ui/dialog";
import { button, fromEngine, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { t } from "../words";

const TITLE = t("Standings", "順位");
const MOST_ROWS = 12;
const MOST_COLUMNS = 4;

/** The share of games won, for the bar behind a name. */
function bar({ score }: Place): string {
  return `--won: ${(100 * score.wins) / Math.max(1, score.games)}%`;
}

function table(places: Place[]): HTMLElement {
  const headers = [
    t("Rank", "順位"),
    t("Name", "名前"),
    t("Wins", "勝ち"),
    t("Losses", "負け"),
    t("Forfeits", "反則負け"),
  ];
  const row = (place: Place): HTMLElement => {
    const { wins, games, forfeits } = place.score;
    return h(
      "tr",
      {},
      h("td", {}, `${place.rank}`),
      h("th", { scope: "row", class: "won", style: bar(place) }, h("bdi", {}, place.name)),
      ...[wins, games - wins, forfeits].map((count) => h("td", {}, `${count}`)),
    );
  };
  return h(
    "table",
    { class: "standings" },
    h("thead", {}, h("tr", {}, ...headers.map((header) => h("th", { scope: "col" }, header)))),
    h("tbody", {}, ...places.map(row)),
  );
}

/** A whole class fits on one screen, in columns. */
function project(places: Place[]): void {
  const columns = Math.min(MOST_COLUMNS, Math.ceil(places.length / MOST_ROWS));
  const rows = Math.ceil(places.length / columns);
  const item = (place: Place): HTMLElement => {
    const { wins } = place.score;
    return h(
      "li",
      { class: "won", style: bar(place) },
      h("b", {}, `${place.rank}`),
      h("bdi", {}, place.name),
      h("span", {}, `${wins}`, h("small", {}, t(wins === 1 ? " win" : " wins", "勝"))),
    );
  };
  const style = `--rows: ${rows}; --columns: ${columns}`;
  dialog(TITLE, h("ol", { style, tabindex: 0 }, ...places.map(item))).classList.add("projector");
}

export function standingsSection({ places, notes, csv }: Standings): HTMLElement {
  return h(
    "section",
    {},
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, TITLE),
      button(t("Show on the projector", "大きく映す"), () => project(places)),
      button([icon("download"), "CSV"], () => downloadCsv("contest", csv)),
    ),
    table(places),
    fromEngine(notes),
  );
}
