// Finding out before a contest that an entry would forfeit every game.

import { CRASHED, Crash, Failure } from "../engine/failure";
import { local } from "../engine/local";
import type { ContestSetup, ShownError, Source } from "../engine/protocol";
import { Remote } from "../engine/remote";

const STARTS = 5;

/** What is played. */
export type Game = Pick<ContestSetup, "rules" | "files" | "heaps" | "max">;

/** One worker serves each trial in turn, and is closed when none is waiting. */
let worker: Remote | undefined;
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

async function playAgainstRandom(source: Source, game: Game): Promise<ShownError | null> {
  const entries: ContestSetup["entries"] = [
    ["entry", source],
    ["random", { ready_made: "random" }],
  ];
  try {
    worker ??= new Remote();
    await worker.ask("contest", { ...game, entries, seed: "1", starts: STARTS });
    const games = await worker.ask("replay", { pair: [0, 1] });
    // A game that it does not begin may be over before its turn.
    const reasons = games.filter(({ entries }) => entries[0] === 0).map((one) => one.forfeits[0]);
    const [first] = reasons;
    return first && reasons.every(Boolean) ? Failure.of(first).mistake : null;
  } catch (error) {
    // Any other failure is that of the rules, which the contest itself will report.
    if (!(error instanceof Crash)) return null;
    worker = undefined;
    return error.entry === 0 ? Failure.of(CRASHED).mistake : null;
  }
}

/** Why it cannot be read, or else why it forfeits each of a few games. Null if it does neither. */
export async function flawOf(name: string, source: Source, game: Game): Promise<ShownError | null> {
  const unreadable = local("flaw", { name, source });
  if (unreadable) return unreadable;
  waiting++;
  const trial = queue.then(() => playAgainstRandom(source, game));
  queue = trial;
  const flaw = await trial;
  if (--waiting === 0) {
    worker?.close();
    worker = undefined;
  }
  return flaw;
}
