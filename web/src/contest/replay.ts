// Any game of the contest, move by move.

import { mistakeOf } from "../engine/failure";
import type { Game, Pair } from "../engine/protocol";
import { draw } from "../play/looks";
import { written } from "../play/table";
import { mistakeElement } from "../results/outputs";
import type { Held } from "../store/contest";
import { button, enable, field, form, h, inEachLang, nodes, speak } from "../ui/dom";
import { fromEngine } from "../ui/fitting";
import { say, t, type Words } from "../words";
import { replayMatch } from "./pool";
import { remark } from "./standings";

function resultOf({ winner, forfeits }: Game, names: string[]): Words {
  const name = names[winner ?? -1];
  if (name === undefined) return t("nobody won", "どちらも負け");
  if (forfeits.some(Boolean)) return t(`${name} won by a forfeit`, `${name} の勝ち（相手の反則）`);
  return t(`${name} won`, `${name} の勝ち`);
}

function reasons({ entries, forfeits }: Game, names: string[]): HTMLElement[] {
  return forfeits.flatMap((why, player) => {
    if (!why) return [];
    const name = names[entries[player] ?? -1];
    const words = t(`${name} forfeited: ${why.en}`, `${name} の反則負け：${why.ja}`);
    return remark(words, "forfeit");
  });
}

function stepper(game: Game, names: string[]): HTMLElement {
  const { entries, look, positions, review } = game;
  const [table, caption] = [h("div"), h("p", { role: "status" })];
  const [first, second] = entries.map((entry) => names[entry]);
  let step = 0;
  const show = (next: number): void => {
    step = next;
    const [now = [], mover] = [positions[step], step % 2 ? first : second];
    table.style.minHeight = `${table.getBoundingClientRect().height}px`;
    table.replaceChildren(draw({ look, positions: positions.slice(0, step + 1) }).element);
    const start = t(
      `${first} moves first from ${written(now)}.`,
      `${written(now)} から、${first} が先手です。`,
    );
    const move = t(
      `Move ${step}: ${mover} hands over ${written(now)}.`,
      `${step}手め：${mover} が ${written(now)} を渡しました。`,
    );
    speak(caption, step === 0 ? start : move);
    enable(back, step > 0);
    enable(forward, step < positions.length - 1);
  };
  const back = button(t("← Back", "← 前の手"), () => show(step - 1));
  const forward = button(t("Next move →", "次の手 →"), () => show(step + 1), { class: "primary" });
  show(0);
  const summary = h("summary", {}, t("Review of the whole game", "この対戦のふり返り"));
  return h(
    "div",
    { class: "board" },
    table,
    h("div", { class: "row" }, back, forward),
    caption,
    ...reasons(game, names),
    review &&
      h(
        "details",
        {},
        summary,
        inEachLang(h("div"), () => [fromEngine(say(review))]),
      ),
  );
}

function games(played: Game[], names: string[]): HTMLElement {
  const option = (game: Game): HTMLElement => {
    const [start, first] = [written(game.positions[0] ?? []), names[game.entries[0]]];
    const result = resultOf(game, names);
    const element = h("option");
    speak(
      element,
      t(`${start}, ${first} first: ${result.en}`, `${start}　先手 ${first}：${result.ja}`),
    );
    return element;
  };
  const [choice, shown] = [h("select", {}, ...played.map(option)), h("div")];
  const show = (): void => {
    const game = played[choice.selectedIndex];
    shown.replaceChildren(...nodes(game && stepper(game, names)));
  };
  choice.addEventListener("change", show);
  show();
  return h("div", {}, field(t("Game", "対戦"), choice), shown);
}

export function replaySection(held: Held, signal: AbortSignal): HTMLElement {
  const names = held.setup.entries.map(([name]) => name);
  const ranked = held.standings.places.map(({ name }) => name);
  const chooser = (place: number): HTMLSelectElement => {
    const option = (name: string, index: number): HTMLElement =>
      h("option", { value: names.indexOf(name), selected: index === place }, name);
    return h("select", {}, ...ranked.map(option));
  };
  const [one, other, shown] = [chooser(0), chooser(1), h("div")];
  const replay = async (): Promise<void> => {
    const pair: Pair = [Number(one.value), Number(other.value)];
    const twice = t("Choose two different entries.", "ちがう作戦を2つ選んでください。");
    try {
      const isOne = pair[0] === pair[1];
      shown.replaceChildren(
        isOne
          ? h("p", { role: "alert" }, twice)
          : games(await replayMatch(held, pair, signal), names),
      );
    } catch (error) {
      shown.replaceChildren(mistakeElement(mistakeOf(error)));
    }
    shown.scrollIntoView({ block: "nearest" });
  };
  return h(
    "section",
    {},
    h("h2", {}, t("Replays", "リプレイ")),
    form(
      replay,
      field(t("Entry", "作戦"), one),
      field(t("Opponent", "相手"), other),
      h("button", {}, t("Watch their games", "対戦を見る")),
    ),
    shown,
  );
}
