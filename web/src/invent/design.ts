// What a pupil has chosen for their game. It lives in the page's address, so a link holds the game.

import type { Route } from "../routes";

/** How many stones a move may use. A game may allow several of these. */
export const AMOUNTS = ["any", "listed", "upto", "half", "prime", "divisor", "power"] as const;
export type Amount = (typeof AMOUNTS)[number];

/** A game has one twist at most, so that its rules stay short enough to read. */
export const TWISTS = ["none", "both", "shift", "split", "fresh", "count"] as const;
export type Twist = (typeof TWISTS)[number];

export interface Design {
  /** It is empty until the pupil names the game. */
  name: string;
  /** The stones in each heap when a game begins. */
  start: number[];
  amounts: Amount[];
  listed: number[];
  most: number;
  base: number;
  twist: Twist;
  goal: number;
  lastWins: boolean;
}

export interface Range {
  min: number;
  max: number;
}

export const MAX_NAME = 40;
export const MAX_LISTED = 12;
/** A board draws no more stones than this in a heap. */
export const STONES: Range = { min: 1, max: 60 };
export const BASE: Range = { min: 2, max: 10 };
export const GOAL: Range = { min: 2, max: 100 };

/** The start that is offered for one heap, for two and for three. */
export const USUAL_STARTS: number[][] = [[21], [7, 10], [3, 5, 7]];

export const USUAL: Design = {
  name: "",
  start: [21],
  amounts: ["listed"],
  listed: [1, 3, 4],
  most: 3,
  base: 2,
  twist: "none",
  goal: 30,
  lastWins: true,
};

export function fits(twist: Twist, heaps: number): boolean {
  if (twist === "both" || twist === "shift") return heaps > 1;
  if (twist === "fresh" || twist === "count") return heaps === 1;
  return true;
}

export function hasMoves({ amounts, twist }: Design): boolean {
  return amounts.length > 0 || twist === "split";
}

/** Whole numbers with commas or spaces between them, or undefined if `text` is anything else. */
export function numbersIn(text: string, { min, max }: Range, most: number): number[] | undefined {
  const words = text.normalize("NFKC").match(/[^\s,、]+/g) ?? [];
  const isNumber = (word: string): boolean =>
    /^\d+$/.test(word) && Number(word) >= min && Number(word) <= max;
  const isList = words.length > 0 && words.length <= most && words.every(isNumber);
  return isList ? words.map(Number) : undefined;
}

export function ascending(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

export function routeOf(design: Design): Route {
  const { name, start, amounts, listed, most, base, twist, goal, lastWins } = design;
  return {
    page: "invent",
    start: start.join(),
    take: amounts.join(),
    ...(amounts.includes("listed") && { listed: listed.join() }),
    ...(amounts.includes("upto") && { most: `${most}` }),
    ...(amounts.includes("power") && { base: `${base}` }),
    ...(twist !== "none" && { twist }),
    ...(twist === "count" && { goal: `${goal}` }),
    ...(!lastWins && { last: "loses" }),
    ...(name && { name }),
  };
}

/** Whatever the address leaves out or gets wrong is as usual. The form shows what was read. */
export function designIn(route: Route): Design {
  const numbers = (key: string, range: Range, most: number): number[] | undefined =>
    numbersIn(route[key] ?? "", range, most);
  const start = numbers("start", STONES, USUAL_STARTS.length) ?? USUAL.start;
  const taken = route.take?.split(",") ?? USUAL.amounts;
  return {
    name: [...(route.name ?? "")].slice(0, MAX_NAME).join(""),
    start,
    amounts: AMOUNTS.filter((amount) => taken.includes(amount)),
    listed: ascending(numbers("listed", STONES, MAX_LISTED) ?? USUAL.listed),
    most: numbers("most", STONES, 1)?.[0] ?? USUAL.most,
    base: numbers("base", BASE, 1)?.[0] ?? USUAL.base,
    twist: TWISTS.find((twist) => twist === route.twist && fits(twist, start.length)) ?? "none",
    goal: numbers("goal", GOAL, 1)?.[0] ?? USUAL.goal,
    lastWins: route.last !== "loses",
  };
}

/** The most that one move can take, which may be infinite. */
export function largestAmount({ amounts, most, listed }: Design): number {
  const bounds: Partial<Record<Amount, number>> = { upto: most, listed: Math.max(...listed) };
  return Math.max(0, ...amounts.map((amount) => bounds[amount] ?? Infinity));
}
