// Whether a result is still that of the code on the page.
//
// A result keeps fingerprints of the code that it came from, and is out of date while the notebook
// differs from them. So undoing an edit makes it current again.

import { local } from "../engine/local";
import type { Files, Piece, Ran, ResultState, Usage } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import type { Basis, CellRecord, Content } from "../store/record";
import { importable } from "../store/shelf";
import { cleaned } from "../ui/clean";

const MOST_REMEMBERED = 3000;
const usages = new Map<string, Usage>();

export function usageOf(code: string): Usage {
  if (usages.size > MOST_REMEMBERED) usages.clear();
  const usage = usages.get(code) ?? local("usage", { code });
  usages.set(code, usage);
  return usage;
}

/** Those of `files` that the cells import, directly or through one another. */
export function importedBy(cells: Piece[], files: Files): Files {
  const found = new Map<string, Piece[]>();
  const visit = ({ kind, text }: Piece): void => {
    for (const path of kind === "code" ? usageOf(text).imports : []) {
      const name = path.replace(/^\.\/|\.rhai$/g, "").normalize();
      const code = Object.hasOwn(files, name) && !found.has(name) ? files[name] : undefined;
      if (code) found.set(name, code);
      code?.forEach(visit);
    }
  };
  cells.forEach(visit);
  return Object.fromEntries(found);
}

/** A cell of code as it stands. */
export interface Step {
  cell: CellRecord;
  usage: Usage;
  /** Of its code and what that imports. */
  print: string;
  /** Of that together with the cells above that could have any bearing on it. */
  stamp: string;
}

export function stepsOf({ cells, carried }: Content): Step[] {
  const [files, names] = [importable(cells, carried), new Set<string>()];
  let [above, isSeeded] = ["", false];
  return cells
    .filter(({ kind }) => kind === "code")
    .map((cell) => {
      const usage = usageOf(cell.text);
      const imported = Object.values(importedBy([cell], files)).flat();
      const print = fingerprint(JSON.stringify([cell, ...imported].map(({ text }) => text.trim())));
      const stamp = fingerprint(above + print);
      for (const name of [...usage.declares, ...usage.changes]) names.add(name);
      isSeeded ||= usage.reads.includes("seed");
      // A cell that only calls built-ins leaves nothing behind, unless it draws on a fixed seed.
      const touches = [...usage.declares, ...usage.reads].some((name) => names.has(name));
      if (touches || (isSeeded && usage.reads.length > 0) || isReset(cell.text)) above = stamp;
      return { cell, usage, print, stamp };
    });
}

function isReset(code: string): boolean {
  return /^\s*:reset\b/i.test(code.normalize("NFKC"));
}

/** By the id of each cell that has results. */
export function statesOf(steps: Step[]): Map<string, ResultState> {
  const prints = new Set(steps.map(({ print }) => print));
  const states = new Map<string, ResultState>();
  for (const { cell, stamp } of steps) {
    if (!cell.results) continue;
    const { state, basis = { stamp, needs: [] } } = cell.results;
    const holds = basis.stamp === stamp && basis.needs.every((print) => prints.has(print));
    states.set(cell.id, holds ? state : "out_of_date");
  }
  return states;
}

/** Ties each result that came in a file to the code that it came with. */
export function stampArrivals(steps: Step[]): void {
  for (const { cell, stamp } of steps) {
    if (cell.results && !cell.results.basis) {
      cell.results = { ...cell.results, basis: { stamp, needs: [] } };
    }
  }
}

/** The cells, with each result saying how it stands now and holding no script. */
export function cellsForFile(content: Content): CellRecord[] {
  const states = statesOf(stepsOf(content));
  return content.cells.map((cell) => {
    const state = states.get(cell.id);
    const isMadeHere = cell.results?.state === "current";
    const outputs = isMadeHere ? cell.results?.outputs : cell.results?.outputs.map(cleaned);
    return { ...cell, results: state && outputs && { outputs, state } };
  });
}

/** Nothing that a file says of its own results is believed, except that they are out of date. */
export function asFromFile(cell: CellRecord): CellRecord {
  if (!cell.results) return cell;
  const { outputs, state } = cell.results;
  return { ...cell, results: { outputs, state: state === "out_of_date" ? state : "from_file" } };
}

/** What went into one of the session's names. */
interface Origin {
  /** The fingerprints of the cells that made its value. */
  needs: string[];
  /** The names that it may look up only when it is called. */
  calls: string[];
}

/** The session may still hold what a cell made before it was edited or deleted. This knows. */
export class Ledger {
  readonly #origins = new Map<string, Origin>();

  clear(): void {
    this.#origins.clear();
  }

  /** What the cell of `step` would rest on if it ran now, after the cells `above` it. */
  basisOf(step: Step, above: Step[]): Basis {
    const [names, needs] = [new Set(step.usage.reads), new Set<string>()];
    for (const name of names) {
      const origin = this.#origins.get(name);
      if (!origin) continue;
      for (const print of origin.needs) needs.add(print);
      for (const called of origin.calls) names.add(called);
      // No cell has this fingerprint, so the result is out of date from the start.
      if (skipsACell(name, origin, above)) needs.add("skipped");
    }
    return { stamp: step.stamp, needs: [...needs] };
  }

  record({ usage, print }: Step, { needs }: Basis, ran: Ran): void {
    if (isReset(ran.redo)) this.clear();
    const done = usageOf(ran.redo);
    for (const name of [...done.declares, ...done.changes, ...ran.unfinished]) {
      const made = done.functions.includes(name) ? [print] : [...needs, print];
      this.#origins.set(name, { needs: made, calls: usage.reads });
    }
  }
}

/** Whether reading down the page would give `name` from a cell that did not go into it. */
function skipsACell(name: string, origin: Origin, above: Step[]): boolean {
  for (const { usage, print, cell } of [...above].reverse()) {
    const declares = usage.declares.includes(name);
    if (cell.error || (!declares && !usage.changes.includes(name))) continue;
    if (!origin.needs.includes(print)) return true;
    if (declares) break;
  }
  return false;
}
