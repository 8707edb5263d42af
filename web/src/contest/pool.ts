// Playing a contest's matches on workers.

import { CRASHED, Crash } from "../engine/failure";
import type { ContestSetup, Game, MatchResult, Pair, Standings } from "../engine/protocol";
import { Remote } from "../engine/remote";
import type { Held } from "../store/contest";

/** Each worker has its own copy of the entries, and a tablet has little memory. */
const MOST_WORKERS = 4;

type OnProgress = (fraction: number) => void;

function asPlayed({ setup, crashed }: Omit<Held, "standings">): ContestSetup {
  const entries: ContestSetup["entries"] = setup.entries.map(([name, source], entry) => [
    name,
    crashed.includes(entry) ? { problem: CRASHED } : source,
  ]);
  return { ...setup, entries };
}

/** The workers close when the work is done, or with the signal. */
async function withWorkers<T>(
  count: number,
  signal: AbortSignal,
  work: (first: Remote, all: Remote[]) => Promise<T>,
): Promise<T> {
  const first = new Remote();
  const all = [first, ...Array.from({ length: count - 1 }, () => new Remote())];
  const close = (): void => {
    for (const worker of all) worker.close();
  };
  signal.addEventListener("abort", close);
  return work(first, all).finally(close);
}

function attempt(
  setup: ContestSetup,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Standings> {
  const count = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
  return withWorkers(count, signal, async (referee, workers) => {
    const [pairs = []] = await Promise.all(workers.map((worker) => worker.ask("contest", setup)));
    const [total, results]: [number, MatchResult[]] = [pairs.length, []];
    const work = async (worker: Remote): Promise<void> => {
      for (let pair = pairs.shift(); pair; pair = pairs.shift()) {
        results.push(await worker.ask("match", { pair }));
        onProgress(results.length / total);
      }
    };
    await Promise.all(workers.map(work));
    return referee.ask("standings", { results });
  });
}

/** An entry that brings down its worker forfeits, and the contest starts again without its code. */
export async function playContest(
  setup: ContestSetup,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Held> {
  const crashed: number[] = [];
  for (;;) {
    try {
      const standings = await attempt(asPlayed({ setup, crashed }), onProgress, signal);
      return { setup, crashed, standings };
    } catch (error) {
      const culprit = error instanceof Crash ? (error.entry ?? -1) : -1;
      if (!setup.entries[culprit] || crashed.includes(culprit) || signal.aborted) throw error;
      crashed.push(culprit);
    }
  }
}

/** With the entries as they were then, whatever has become of them since. */
export function replayMatch(held: Held, pair: Pair, signal: AbortSignal): Promise<Game[]> {
  return withWorkers(1, signal, async (worker) => {
    await worker.ask("contest", asPlayed(held));
    return worker.ask("replay", { pair });
  });
}
