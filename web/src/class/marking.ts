// Marking a class's answers on several workers, by the teacher's copy of each check.

import { Crash, mistakeOf } from "../engine/failure";
import type { Arguments, ClassWork, LessonCells, ShownError } from "../engine/protocol";
import { Remote } from "../engine/remote";
import { codeOf, importableFromPacks } from "../work/shelf";

const MOST_WORKERS = 4;

export type Result =
  | { kind: "passed" | "not_started" | "missing" | "waiting" }
  | { kind: "failing" | "not_proved"; mistake: ShownError };

interface Job {
  request: Arguments<"judge">;
  /** The row and column of each answer that is just this code. */
  places: [number, number][];
}

export class Marking {
  /** For each pupil, one for each exercise. */
  readonly results: Result[][];
  readonly #jobs = new Map<string, Job>();

  constructor(
    readonly work: ClassWork,
    readonly exercises: LessonCells[],
    /** By request, so that more files or a new name do not have everything marked again. */
    private readonly known: Map<string, Result>,
  ) {
    this.results = work.pupils.map((_, row) =>
      exercises.map((_, column) => this.#plan(row, column)),
    );
  }

  get isDone(): boolean {
    return this.#jobs.size === 0;
  }

  /** Marks what is still waiting, until the signal. `onMarked` hears of each place. */
  async run(onMarked: (row: number, column: number) => void, signal: AbortSignal): Promise<void> {
    const queue = [...this.#jobs];
    const work = async (): Promise<void> => {
      let worker = new Remote();
      signal.addEventListener("abort", () => worker.close());
      for (let next = queue.pop(); next; next = queue.pop()) {
        const [key, { request, places }] = next;
        let result: Result = { kind: "passed" };
        try {
          const mistake = await worker.ask("judge", request);
          if (mistake) result = { kind: "not_proved", mistake };
        } catch (error) {
          if (signal.aborted) return;
          if (error instanceof Crash) worker = new Remote();
          result = { kind: "failing", mistake: mistakeOf(error) };
        }
        this.#jobs.delete(key);
        this.known.set(key, result);
        for (const [row, column] of places) {
          this.results[row]?.splice(column, 1, result);
          onMarked(row, column);
        }
      }
      worker.close();
    };
    queue.reverse();
    const count = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS, queue.length);
    await Promise.all(Array.from({ length: count }, work));
  }

  #plan(row: number, column: number): Result {
    const pupil = this.work.pupils[row];
    const answer = pupil?.answers[column];
    if (!pupil || !answer) return { kind: pupil?.is_backup ? "not_started" : "missing" };
    if (answer.problem) return { kind: "failing", mistake: answer.problem };
    if (answer.untouched) return { kind: "not_started" };
    const exercise = { path: "", title: null, cells: codeOf(this.exercises[column]?.cells ?? []) };
    // A check may import the pack's scripts. An answer never sees the teacher's own notebooks.
    const files = { ...pupil.files, ...importableFromPacks(exercise.cells) };
    const request = { exercise, cells: answer.cells, files, timed: true };
    const key = JSON.stringify(request);
    const known = this.known.get(key);
    if (known) return known;
    const job = this.#jobs.get(key) ?? { request, places: [] };
    job.places.push([row, column]);
    this.#jobs.set(key, job);
    return { kind: "waiting" };
  }
}
