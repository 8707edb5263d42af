// The latest contest's result, and the settings for the next.

import type { ContestSetup, Standings } from "../engine/protocol";
import { fieldsOf, read, type Trouble, write } from "./storage";

export const RESULT = "contest/result";
const SETTINGS = "contest/settings";
const FORMAT = 1;

export interface Held {
  /** As it was asked for. */
  setup: ContestSetup;
  /** The numbers of the entries that brought down their worker, and so played without their code. */
  crashed: number[];
  standings: Standings;
}

/** One that could not be stored. */
let unsaved: Held | undefined;

export function heldContest(): Held | undefined {
  const held = fieldsOf(read(RESULT) ?? "", FORMAT) as Partial<Held> | undefined;
  const lists = [held?.setup?.entries, held?.crashed, held?.standings?.places];
  return unsaved ?? (lists.every(Array.isArray) ? (held as Held) : undefined);
}

export function keepContest(held: Held): Trouble | undefined {
  const trouble = write(RESULT, JSON.stringify({ format: FORMAT, ...held }));
  unsaved = trouble && held;
  // An older result must not come back in its place.
  if (trouble) write(RESULT, null);
  return trouble;
}

export function forgetContest(): void {
  unsaved = undefined;
  write(RESULT, null);
}

/** They are kept as the query of the page's address. */
export function storedSettings(): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(read(SETTINGS) ?? ""));
}

export function keepSettings(settings: Record<string, string>): void {
  write(SETTINGS, `${new URLSearchParams(settings)}`);
}
