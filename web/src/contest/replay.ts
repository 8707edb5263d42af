// Any game of the contest, move by move.

import { mistakeOf } from "../engine/failure";
import type { Game, Pair } from "../engine/protocol";
import type { Remote } from "../engine/remote";
import { stones, written } from "../play/stones";
import { button, enable, field, form, fromEngine, h, nodes, speak } from "../ui/dom";
import { mistakeElement } from "../ui/outputs";
import { t, type Words } from "../words";

function stepper({ entries, positions, review }: Game, names: string[]): HTMLElement {
  const [table, caption] = [h("div"), h("p", { role: "status" })];
  const [first, second] = entries.map((entry) => names[entry]);
  let step = 0;
  const show = (next: number): void => {
    step = next;
    const [now = [], mover] = [positions[step], step % 2 ? first : second];
    table.replaceChildren(stones(now, positions[step - 1]));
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
  const unplayed = t("This game was decided by a forfeit.", "この対戦は、反則負けで決まりました。");
  return h(
    "div",
    { class: "board" },
    table,
    h("div", { class: "row" }, back, forward),
    caption,
    review === null ? h("p", {}, unplayed) : h("details", {}, summary, fromEngine(review)),
  );
}

function games(played: Game[], names: string[]): HTMLElement {
  const option = ({ entries, positions, winner }: Game): HTMLElement => {
    const [start, first] = [written(positions[0] ?? []), names[entries[0]]];
    const name = names[winner ?? -1];
    const result: Words = name ? t(`${name} won`, `${name} の勝ち`) : t("forfeit", "反則負け");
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

/** `names` are in the order of the entries, and `ranked` in that of the standings. */
export function replaySection(hall: Remote, names: string[], ranked: string[]): HTMLElement {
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
        isOne ? h("p", { role: "alert" }, twice) : games(await hall.ask("replay", { pair }), names),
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
