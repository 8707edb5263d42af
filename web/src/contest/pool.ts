// Playing a contest's matches on several workers.

import { CRASHED, Crash } from "../engine/failure";
import type { ContestSetup, MatchResult, Standings } from "../engine/protocol";
import { Remote } from "../engine/remote";

/** Each worker has its own copy of every entry, and a tablet has little memory. */
const MOST_WORKERS = 4;

export interface Played {
  standings: Standings;
  /** Still holds the contest, for replays. It closes with the signal. */
  hall: Remote;
}

type OnProgress = (fraction: number) => void;

async function attempt(
  setup: ContestSetup,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Played> {
  const hall = new Remote();
  const count = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
  const helpers = Array.from({ length: count - 1 }, () => new Remote());
  const workers = [hall, ...helpers];
  const close = (some: Remote[]): void => {
    for (const worker of some) worker.close();
  };
  signal.addEventListener("abort", () => close(workers));
  try {
    const [pairs = []] = await Promise.all(workers.map((worker) => worker.ask("contest", setup)));
    const [total, results]: [number, MatchResult[]] = [pairs.length, []];
    const work = async (worker: Remote): Promise<void> => {
      for (let pair = pairs.shift(); pair; pair = pairs.shift()) {
        results.push(await worker.ask("match", { pair }));
        onProgress(results.length / total);
      }
    };
    await Promise.all(workers.map(work));
    return { standings: await hall.ask("standings", { results }), hall };
  } catch (error) {
    hall.close();
    throw error;
  } finally {
    close(helpers);
  }
}

/** An entry that brings down its worker forfeits, and the contest starts again without its code. */
export async function playContest(
  setup: ContestSetup,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Played> {
  for (;;) {
    try {
      return await attempt(setup, onProgress, signal);
    } catch (error) {
      const culprit = error instanceof Crash ? setup.entries[error.entry ?? -1] : undefined;
      if (!culprit || "problem" in culprit[1] || signal.aborted) throw error;
      culprit[1] = { problem: CRASHED };
    }
  }
}
