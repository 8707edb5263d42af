// A pupil's game in words.

import { say, t, type Words } from "../words";
import type { Amount, Design } from "./design";

export function nameOf({ name }: Design): string {
  return name.replace(/\p{Cc}/gu, " ").trim() || say(t("My game", "自分のゲーム"));
}

function amountInWords(amount: Amount, { listed, most, base, twist }: Design): Words {
  const whole =
    twist === "count" ? t("what is left", "ゴールまでの残り") : t("the heap", "山の石の数");
  const powers = `1, ${base}, ${base ** 2}, ${base ** 3}, …`;
  const words: Record<Amount, Words> = {
    any: t("any number", "好きな数"),
    listed:
      listed.length > 1
        ? t(`one of ${listed.join(", ")}`, `${listed.join("、")} のどれか`)
        : t(`${listed[0]}`, `${listed[0]}`),
    upto: t(`from 1 to ${most}`, `1から${most}まで`),
    half: t(`up to half of ${whole.en}`, `${whole.ja}の半分まで`),
    prime: t("a prime", "素数"),
    divisor: t(`a smaller divisor of ${whole.en}`, `${whole.ja}の約数（その数自身はのぞく）`),
    power: t(`a power of ${base} (${powers})`, `1と、${base}を何回かかけた数（${powers}）`),
  };
  return words[amount];
}

function twistInWords({ twist, goal, amounts }: Design): string[] {
  const dependsOnTheHeap = amounts.includes("half") || amounts.includes("divisor");
  const bySmaller = t(
    "The smaller of the two then says which numbers are allowed.",
    "そのとき取れる数は、小さいほうの山で決めます。",
  );
  const sentences = {
    none: [],
    both: [
      t(
        "You may also take the same number from two heaps.",
        "2つの山から同じ数ずつ取ってもかまいません。",
      ),
      ...(dependsOnTheHeap ? [bySmaller] : []),
    ],
    shift: [
      t(
        "Instead of taking them, you may move them to the next heap (from A to B, and so on).",
        "取るかわりに、次の山へ（山Aから山Bへ、のように）うつしてもかまいません。",
      ),
    ],
    split: [
      t(
        "Instead, you may split one heap in two.",
        "取るかわりに、1つの山を2つに分けてもかまいません。",
      ),
    ],
    fresh: [
      t(
        "You may not take the number that was taken last.",
        "すぐ前に相手が取ったのと同じ数は、取れません。",
      ),
    ],
    count: [t(`The count may not pass ${goal}.`, `${goal}をこえてはいけません。`)],
  };
  return sentences[twist].map(say);
}

/** What a move is, in the reader's language. */
export function movesInWords(design: Design): string {
  if (design.amounts.length === 0)
    return say(t("Split one heap in two.", "1つの山を2つに分けます。"));
  const each = design.amounts.map((amount) => amountInWords(amount, design));
  const en = each.map((words) => words.en).join(", or ");
  const ja = each.map((words) => `「${words.ja}」`).join("か");
  const move =
    design.twist === "count"
      ? t(
          `Count up from 0 by turns. You add ${en}.`,
          `0からかわりばんこに数をたします。たせる数は${ja}です。`,
        )
      : t(
          `Take stones from one heap. You take ${en}.`,
          `1つの山から石を取ります。取れる数は${ja}です。`,
        );
  return [say(move), ...twistInWords(design)].join(say(t(" ", "")));
}

export function endingInWords(lastWins: boolean): Words {
  return lastWins
    ? t("Whoever makes the last move wins.", "最後の手を打った人の勝ちです。")
    : t("Whoever makes the last move loses.", "最後の手を打った人の負けです。");
}
