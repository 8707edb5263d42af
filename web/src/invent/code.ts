// A pupil's game as rhai. This is the only meaning that the page gives to their choices.
//
// The pupil will read it, and `solve` must be able to follow it: each loop only pushes.

import { say, t, type Words } from "../words";
import { type Amount, type Design, largestAmount } from "./design";
import { movesInWords, nameOf } from "./wording";

/** The constant that the code gives the rules to. A contest looks for this name. */
export const GAME = "RULES";

function block(opening: string, lines: string[], closing: string = "}"): string[] {
  return [opening, ...lines.map((line) => `    ${line}`), closing];
}

/** Miyama reads curly and full-width quotes as quotes, and takes `${` in a string for a slip. */
function quoted(text: string): string {
  const escaped = (mark: string): string =>
    `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\p{Pi}\p{Pf}„＂＼〝-〟$]/gu, escaped);
}

function amountLines(amount: Amount, { listed, most, base }: Design): string[] {
  const lines: Record<Amount, string[]> = {
    any: ["for k in 1..=n { list.push(k); }"],
    listed: [`for k in [${listed.join(", ")}] { if k <= n { list.push(k); } }`],
    upto: [`for k in 1..=${most} { if k <= n { list.push(k); } }`],
    half: ["for k in 1..=(n / 2) { list.push(k); }"],
    prime: ["for k in 1..=n { if is_prime(k) { list.push(k); } }"],
    divisor: ["for k in 1..n { if n % k == 0 { list.push(k); } }"],
    power: ["let power = 1;", `while power <= n { list.push(power); power *= ${base}; }`],
  };
  return lines[amount];
}

function amountsFunction(design: Design): string[] {
  const comment =
    design.twist === "count"
      ? t(
          "The numbers that you may add when n is left to the goal.",
          "ゴールまで残り n のときに、たせる数",
        )
      : t("The numbers that you may take from a heap of n.", "n 個の山から取れる数");
  const loops = design.amounts.flatMap((amount) => amountLines(amount, design));
  return [`// ${say(comment)}`, ...block("fn amounts(n) {", ["let list = [];", ...loops, "list"])];
}

/** A loop for each way to move with `heaps` heaps, where a move may change two of them. */
function twoHeapLoops(twist: "both" | "shift", heaps: number): string[] {
  const names = ["a", "b", "c"].slice(0, heaps);
  const loop = (from: string, changes: Record<string, string>): string => {
    const next = names.map((name) => name + (changes[name] ?? ""));
    return `for k in amounts(${from}) { next.push((${next.join(", ")})); }`;
  };
  const withLater = (name: string, index: number): string[] => {
    const later = names.slice(index + 1);
    return twist === "both"
      ? later.map((other) => loop(`min(${name}, ${other})`, { [name]: " - k", [other]: " - k" }))
      : later.slice(0, 1).map((other) => loop(name, { [name]: " - k", [other]: " + k" }));
  };
  return [
    `let (${names.join(", ")}) = p;`,
    ...names.map((name) => loop(name, { [name]: " - k" })),
    ...names.flatMap(withLater),
  ];
}

interface Moves {
  /** Whether the function is given one heap, `n`, and not the whole position, `p`. */
  isForOneHeap: boolean;
  lines: string[];
}

function movesOf({ twist, start, goal, amounts }: Design): Moves {
  const take = amounts.length > 0 ? ["for k in amounts(n) { next.push(n - k); }"] : [];
  switch (twist) {
    case "none":
      return { isForOneHeap: true, lines: take };
    case "split":
      return {
        isForOneHeap: true,
        lines: [...take, "for k in 1..=(n / 2) { next.push([k, n - k]); }"],
      };
    case "count":
      return {
        isForOneHeap: true,
        lines: [`for k in amounts(${goal} - n) { next.push(n + k); }`],
      };
    case "fresh": {
      const loop = "for k in amounts(n) { if k != last { next.push((n - k, k)); } }";
      return { isForOneHeap: false, lines: ["let (n, last) = p;", loop] };
    }
    case "both":
    case "shift":
      return { isForOneHeap: false, lines: twoHeapLoops(twist, start.length) };
  }
}

/** Where a game begins. A game that remembers the last move has that as one more number. */
export function startOf({ twist, start }: Design): number[] {
  if (twist === "count") return [0];
  return twist === "fresh" ? [...start, 0] : start;
}

/** The options for a position that has a number which is no heap of stones. */
function otherThanHeaps(design: Design): string[] {
  const named = (...names: Words[]): string =>
    `names: [${names.map((name) => quoted(say(name))).join(", ")}],`;
  if (design.twist === "count") return [named(t("total", "合計"))];
  if (design.twist !== "fresh") return [];
  const largest = largestAmount(design);
  const valid = Number.isFinite(largest) ? [`valid: |p| p[1] <= ${largest},`] : [];
  return [named(t("stones", "石"), t("last move", "前の手")), ...valid];
}

export function rulesCode(design: Design): string {
  const { isForOneHeap, lines } = movesOf(design);
  const comment = isForOneHeap
    ? t("What n can become in one move.", "1手で n が何になれるか")
    : t("The positions that p can become in one move.", "1手で形 p がどんな形になれるか");
  const heading = `fn one_move(${isForOneHeap ? "n" : "p"}) {`;
  const start = startOf(design);
  const options = [
    `name: ${quoted(nameOf(design))},`,
    `about: ${quoted(movesInWords(design))},`,
    ...otherThanHeaps(design),
    `starts: [${start.length > 1 ? `(${start.join(", ")})` : start[0]}],`,
  ];
  const maker = `${isForOneHeap ? "heap_game" : "game"}(one_move, #{`;
  const paragraphs = [
    ...(design.amounts.length > 0 ? [amountsFunction(design)] : []),
    [`// ${say(comment)}`, ...block(heading, ["let next = [];", ...lines, "next"])],
    design.lastWins
      ? block(`const ${GAME} = ${maker}`, options, "});")
      : block(`const ${GAME} = misere(${maker}`, options, "}));"),
  ];
  return paragraphs.map((paragraph) => paragraph.join("\n")).join("\n\n");
}

export function solveCode(design: Design): string {
  return `solve(${GAME}, ${startOf(design).length})`;
}

/** Prints true or false for each position, as it is a winning form or not. */
export function answersCode(positions: number[][]): string {
  return `for p in ${JSON.stringify(positions)} { print(is_losing_by_search(${GAME}.position(p))); }`;
}
