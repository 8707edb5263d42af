// Whether a result is the one that Run all would give.
//
// It is, if its session had run just the cells above it, once each and in order, and none of them
// has changed since. The rule knows nothing of what the code means, so it marks many a result that
// is right. A result keeps a fingerprint of that code, so undoing an edit makes it current again.

import type { Output, Ran, ResultState } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import type { Basis, CellRecord, Content } from "../store/record";
import { cleaned } from "../ui/clean";
import { importedBy } from "./imports";
import { importable } from "./shelf";

/** How a result stands. A file says of one that was made out of order that it is out of date. */
export type Standing = ResultState | "out_of_order";

/** A cell of code as it stands. */
export interface Step {
  cell: CellRecord;
  /** Of its code and what that imports. */
  print: string;
  /** Of the seed and the cells above, which is all that Run all has done when it comes here. */
  above: string;
  /** Of all that together with its own code. */
  stamp: string;
}

/** What the next cell has above it. Whether a mistake is kept decides if Run all gets there. */
function after(stamp: string, isMistakeKept: boolean): string {
  return isMistakeKept ? `${stamp}!` : stamp;
}

export function stepsOf({ cells, carried, seed }: Content): Step[] {
  const files = importable(cells, carried);
  let next = `${seed}`;
  const step = (cell: CellRecord): Step => {
    const imported = Object.values(importedBy([cell], files)).flat();
    const print = fingerprint(JSON.stringify([cell, ...imported].map(({ text }) => text.trim())));
    // An import passes over the mistakes that are kept in it.
    const passedOver = imported.map(({ error }) => error === true);
    const [above, stamp] = [next, fingerprint([next, print, passedOver].join())];
    if (cell.text.trim()) next = after(stamp, cell.error === true);
    return { cell, print, above, stamp };
  };
  return cells.filter(({ kind }) => kind === "code").map(step);
}

function standingOf({ cell: { results }, stamp }: Step): Standing | undefined {
  if (!results?.basis) return results?.state;
  if (results.basis.stamp !== stamp) return "out_of_date";
  return results.basis.isOutOfOrder && results.state === "current" ? "out_of_order" : results.state;
}

/** By the id of each cell. One that has no results has no standing. */
export function standingsOf(content: Content): Map<string, Standing | undefined> {
  return new Map(stepsOf(content).map((step) => [step.cell.id, standingOf(step)]));
}

/** Knows how far a session has come along the way of Run all, or that it has left that way. */
export class Ledger {
  /** Each `above` that describes the session. A cell that has no effect adds one, and keeps the rest. */
  #places = new Set<string>();

  /** The session is fresh. */
  begin(seed: number): void {
    this.#places = new Set([`${seed}`]);
  }

  /** The session has been used for something other than a cell. */
  lose(): void {
    this.#places = new Set();
  }

  basisOf({ above, stamp }: Step): Basis {
    return this.#places.has(above) ? { stamp } : { stamp, isOutOfOrder: true };
  }

  /** Follows one run of a cell. After a crash there is no telling what the session holds. */
  async follow(step: Step, run: () => Promise<Ran>): Promise<Ran> {
    const [before, isEmpty] = [this.#places, !step.cell.text.trim()];
    this.lose();
    const ran = await run();
    if (!ran.had_effect || isEmpty) this.#places = before;
    if (before.has(step.above) && !ran.stopped) {
      this.#places.add(after(step.stamp, true));
      if (ran.ok) this.#places.add(after(step.stamp, false));
    }
    return ran;
  }
}

/** What a cell keeps of a run. If that only shows again what Run all gave, it still is that. */
export function resultsOf(
  { results: old }: CellRecord,
  outputs: Output[],
  basis: Basis,
): CellRecord["results"] {
  const isAsBefore =
    old?.state === "current" &&
    old.basis?.stamp === basis.stamp &&
    JSON.stringify(old.outputs) === JSON.stringify(outputs);
  return {
    outputs,
    state: "current",
    basis: isAsBefore && basis.isOutOfOrder ? old.basis : basis,
    made: Math.max(Date.now(), (old?.made ?? 0) + 1),
  };
}

/** Ties each result that came in a file to the code that it came with. */
export function stampArrivals(content: Content): void {
  for (const { cell, stamp } of stepsOf(content)) {
    if (cell.results && !cell.results.basis) cell.results = { ...cell.results, basis: { stamp } };
  }
}

/** The cells, with each result saying how it stands now and holding no script. */
export function cellsForFile(content: Content): CellRecord[] {
  const standings = standingsOf(content);
  return content.cells.map((cell) => {
    const [standing, { results }] = [standings.get(cell.id), cell];
    if (!standing || !results) return { ...cell, results: undefined };
    const outputs = results.state === "current" ? results.outputs : results.outputs.map(cleaned);
    const state = standing === "out_of_order" ? "out_of_date" : standing;
    return { ...cell, results: { outputs, state, made: results.made } };
  });
}

/** Nothing that a file says of its own results is believed, except that they are out of date. */
export function asFromFile(cell: CellRecord): CellRecord {
  if (!cell.results) return cell;
  const { outputs, made } = cell.results;
  const state = cell.results.state === "out_of_date" ? "out_of_date" : "from_file";
  return { ...cell, results: { outputs, state, made: Number(made) || undefined } };
}
