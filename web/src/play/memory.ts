// The games of this tab, kept so that they last over a reload. They are no loss if they cannot be.
// A board keeps only what was said to it, and the engine plays that again.

import type { Challenge, Heaps } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import { currentRoute, type Route } from "../routes";
import { fieldsOf } from "../store/storage";

const FORMAT = 1;

export interface KeptGame {
  challenge: Challenge;
  seed: number;
  /** All that the person has said, from which the engine plays the game again. */
  lines: string[];
  /** Where that led. If it now leads elsewhere, the rules or the opponent have changed. */
  positions: Heaps[];
}

/** `place` tells a board from the others on its page. */
function keyOf(place: string, route: Route = currentRoute()): string {
  return `miyama/game/${fingerprint(JSON.stringify([route, location.hash, place]))}`;
}

export function keptGame(place: string): KeptGame | undefined {
  try {
    const fields: object | undefined = fieldsOf(sessionStorage.getItem(keyOf(place)) ?? "", FORMAT);
    return fields as KeptGame | undefined;
  } catch {
    return undefined;
  }
}

export function keepGame(place: string, game: KeptGame): void {
  try {
    sessionStorage.setItem(keyOf(place), JSON.stringify({ format: FORMAT, ...game }));
  } catch {}
}

/** `route` is the page that it is on, if not this one. */
export function forgetGame(place: string, route?: Route): void {
  try {
    sessionStorage.removeItem(keyOf(place, route));
  } catch {}
}
