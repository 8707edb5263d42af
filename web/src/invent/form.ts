// The choices that make a game.

import { type Child, field, h, input } from "../ui/dom";
import { same, t, type Words } from "../words";
import {
  AMOUNTS,
  type Amount,
  ascending,
  BASE,
  type Design,
  fits,
  GOAL,
  MAX_LISTED,
  MAX_NAME,
  numbersIn,
  type Range,
  STONES,
  TWISTS,
  type Twist,
  USUAL_STARTS,
} from "./design";

const AMOUNT_LABELS: Record<Amount, Words> = {
  any: t("Any number", "好きな数"),
  listed: t("These numbers", "決めた数"),
  upto: t("From 1 up to a limit", "1から、決めた数まで"),
  half: t("Up to half of the heap", "山の半分まで"),
  prime: t("A prime", "素数"),
  divisor: t("A smaller divisor of the heap", "山の石の数の約数（全部は取れない）"),
  power: t("1, or a power of a number", "1と、ある数を何回かかけた数"),
};

const TWIST_LABELS: Record<Twist, Words> = {
  none: t("None", "なし"),
  both: t("You may take the same from two heaps", "2つの山から同じ数ずつ取ってもよい"),
  shift: t("You may move stones to the next heap", "次の山へ石をうつしてもよい"),
  split: t("You may split a heap in two", "山を2つに分けてもよい"),
  fresh: t("Not the same number as the last move", "すぐ前の手と同じ数は取れない"),
  count: t("Count up to a goal instead", "取るかわりに、ゴールまで数をたしていく"),
};

function group(legend: Words, className: string, ...rows: Child[]): HTMLElement {
  return h("fieldset", { class: className }, h("legend", {}, legend), ...rows);
}

/** A box for whole numbers. It says what it wants while it holds anything else. */
class NumberBox {
  readonly element: HTMLElement;
  readonly box: HTMLInputElement;
  readonly #complaint: HTMLElement;

  constructor(
    label: Words,
    numbers: number[],
    private readonly range: Range,
    private readonly most: number = 1,
  ) {
    const { min, max } = range;
    const wanted =
      most === 1
        ? t(`Write a number from ${min} to ${max}.`, `${min}から${max}までの数を書いてください。`)
        : t(
            `Write up to ${most} numbers from ${min} to ${max}, with commas between them.`,
            `${min}から${max}までの数を、コンマで区切って${most}個まで書いてください。`,
          );
    const shape = most === 1 ? { size: 3, inputmode: "numeric" } : { size: 10 };
    this.box = input({ value: numbers.join(", "), "aria-label": label, ...shape });
    this.#complaint = h("span", { class: "complaint", role: "alert", hidden: true }, wanted);
    this.element = h("span", {}, this.box, this.#complaint);
  }

  /** A box that is not in use is hidden, and nothing is wrong with it. */
  read(isInUse: boolean): number[] | undefined {
    const numbers = numbersIn(this.box.value, this.range, this.most);
    this.element.hidden = !isInUse;
    this.#complaint.hidden = !isInUse || numbers !== undefined;
    this.box.setAttribute("aria-invalid", `${!this.#complaint.hidden}`);
    return numbers;
  }
}

/** `onChange` is given undefined while a box holds something that is not a number. */
export function designForm(first: Design, onChange: (design?: Design) => void): HTMLElement {
  const option = (type: string, name: string, value: string, label: Words, checked: boolean) =>
    h("label", { class: "choice" }, h("input", { type, name, value, checked }), label);
  const listed = new NumberBox(t("The numbers", "取れる数"), first.listed, STONES, MAX_LISTED);
  const most = new NumberBox(t("The limit", "いくつまで"), [first.most], STONES);
  const base = new NumberBox(t("Powers of", "かける数"), [first.base], BASE);
  const goal = new NumberBox(t("The goal", "ゴール"), [first.goal], GOAL);
  const boxes: Partial<Record<Amount | Twist, NumberBox>> = {
    listed,
    upto: most,
    power: base,
    count: goal,
  };
  const heapBoxes = ["A", "B", "C"].map((heap, index) => {
    const label = t(`Stones in heap ${heap}`, `山${heap}の石の数`);
    return new NumberBox(label, first.start.slice(index, index + 1), STONES);
  });
  const start = group(
    t("Stones at the start", "はじめの石の数"),
    "inline",
    ...heapBoxes.map(({ element }) => element),
  );
  const heapOption = ({ length }: number[]): HTMLElement =>
    option("radio", "heaps", `${length}`, same(`${length}`), length === first.start.length);
  const amountRow = (amount: Amount): HTMLElement => {
    const isOn = first.amounts.includes(amount);
    const choice = option("checkbox", "take", amount, AMOUNT_LABELS[amount], isOn);
    return h("div", {}, choice, boxes[amount]?.element);
  };
  const twistRows = new Map(
    TWISTS.map((twist) => {
      const choice = option("radio", "twist", twist, TWIST_LABELS[twist], twist === first.twist);
      return [twist, h("div", {}, choice, boxes[twist]?.element)];
    }),
  );
  const name = input({ value: first.name, maxlength: MAX_NAME, size: 20 });
  const element = h(
    "form",
    { class: "design" },
    group(t("Heaps", "山の数"), "inline", ...USUAL_STARTS.map(heapOption)),
    start,
    group(
      t("How many may a move take? Tick one or more.", "1回に取れる数（いくつ選んでもよい）"),
      "",
      ...AMOUNTS.map(amountRow),
    ),
    group(
      t("A twist. Other numbers of heaps have others.", "とくべつなルール（山の数で変わります）"),
      "",
      ...twistRows.values(),
    ),
    group(
      t("Whoever makes the last move", "最後の手を打った人（最後の石を取った人）の"),
      "inline",
      option("radio", "last", "wins", t("wins", "勝ち"), first.lastWins),
      option("radio", "last", "loses", t("loses", "負け"), !first.lastWins),
    ),
    field(t("The game's name", "ゲームの名前"), name),
  );

  let heaps = first.start.length;
  const offerUsualStart = (): void => {
    for (const [index, { box }] of heapBoxes.entries()) {
      box.value = `${USUAL_STARTS[heaps - 1]?.[index] ?? ""}`;
    }
  };
  const read = (): Design | undefined => {
    const ticked = new FormData(element);
    if (Number(ticked.get("heaps")) !== heaps) {
      heaps = Number(ticked.get("heaps"));
      offerUsualStart();
    }
    const twist = TWISTS.find((one) => one === ticked.get("twist") && fits(one, heaps)) ?? "none";
    for (const [one, row] of twistRows) {
      row.hidden = !fits(one, heaps);
      const radio = row.querySelector("input");
      if (radio) radio.checked = one === twist;
    }
    start.hidden = twist === "count";
    const amounts = AMOUNTS.filter((amount) => ticked.getAll("take").includes(amount));
    const stones = heapBoxes.map((box, index) => box.read(index < heaps && !start.hidden)?.[0]);
    const design = {
      name: name.value,
      start: stones.slice(0, heaps).map((count) => count ?? STONES.min),
      amounts,
      listed: ascending(listed.read(amounts.includes("listed")) ?? first.listed),
      most: most.read(amounts.includes("upto"))?.[0] ?? first.most,
      base: base.read(amounts.includes("power"))?.[0] ?? first.base,
      twist,
      goal: goal.read(twist === "count")?.[0] ?? first.goal,
      lastWins: ticked.get("last") === "wins",
    };
    return element.querySelector('[aria-invalid="true"]') ? undefined : design;
  };
  read();
  element.addEventListener("input", () => onChange(read()));
  element.addEventListener("submit", (event) => event.preventDefault());
  return element;
}
