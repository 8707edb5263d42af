// A notebook's variables. If their worker is lost, a new one works them out again: after a crash,
// or two seconds with no answer to Stop, it replays the cells with the same seed.

import { t } from "../words";
import { Crash, Failure } from "./failure";
import { randomSeed } from "./instance";
import { local } from "./local";
import type { Arguments, Files, Name, Ran, ReplyTo } from "./protocol";
import { type Listener, Remote } from "./remote";

type Advice = "complete" | "help" | "help_at" | "signature";

export class Session {
  #remote = new Remote();
  #seed = 0;
  /** What has taken effect since the seed was set, as far as it can be done again. */
  #log: Arguments<"run">[] = [];
  /** Whether the log holds all of it. A statement that failed halfway cannot be done again. */
  #isLogWhole = true;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #isStopping = false;
  #isFresh = false;

  constructor(
    private readonly signal: AbortSignal,
    seed: number = randomSeed(),
  ) {
    signal.addEventListener("abort", () => this.#remote.close());
    // A worker that cannot start is reported by the first request that needs it.
    this.reset(seed).catch(() => {});
  }

  async reset(seed: number): Promise<void> {
    if (this.#isFresh && seed === this.#seed) return;
    [this.#seed, this.#log, this.#isLogWhole, this.#isFresh] = [seed, [], true, true];
    await this.ask("seed", { seed });
  }

  async run(code: string, files: Files, listener: Listener): Promise<Ran> {
    const ran = await this.ask("run", { code, files }, listener);
    if (ran.redo) this.#log.push({ code: ran.redo, files });
    if (!ran.ok && ran.had_effect) this.#isLogWhole = false;
    return ran;
  }

  /** Rejects only with a `Failure`. */
  ask<N extends Name>(name: N, args: Arguments<N>, listener?: Listener): Promise<ReplyTo<N>> {
    if (name === "run" || name === "duel") this.#isFresh = false;
    this.#waiting += 1;
    const serve = async (): Promise<ReplyTo<N>> => {
      try {
        return await this.#remote.ask(name, args, listener);
      } catch (error) {
        throw error instanceof Crash ? await this.#recover(error) : error;
      } finally {
        this.#waiting -= 1;
      }
    };
    const reply = this.#queue.then(serve);
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** While a cell runs, advice comes from an engine that knows only the built-ins. */
  async advise<N extends Advice>(name: N, args: Arguments<N>): Promise<ReplyTo<N>> {
    if (this.#waiting > 0) return local(name, args);
    return this.ask(name, args).catch(() => local(name, args));
  }

  stop(): void {
    this.#isStopping = true;
    this.#remote.stop();
  }

  async #recover(crash: Crash): Promise<Failure> {
    const logged = this.#log.length;
    if (!this.signal.aborted) await this.#replay();
    this.#isLogWhole &&= this.#log.length === logged;
    const whole = t(
      "The variables from earlier cells have been worked out again, so you can carry on.",
      "前のセルで作った変数は計算し直したので、そのまま続けられます。",
    );
    const partial = t(
      "Your cells are safe, but some variables may not be as they were. Run all makes them again.",
      "セルは無事ですが、もとどおりにできなかった変数があるかもしれません。「すべて実行」で作り直せます。",
    );
    return Failure.of(crash.words, this.#isLogWhole ? whole : partial, crash.wasStopped);
  }

  /** Leaves in the log what it did again. Stop cuts it short. */
  async #replay(): Promise<void> {
    const log = this.#log;
    [this.#remote, this.#log, this.#isStopping] = [new Remote(), [], false];
    try {
      await this.#remote.ask("seed", { seed: this.#seed });
      for (const cell of log) {
        if (this.#isStopping || !(await this.#remote.ask("run", cell)).ok) return;
        this.#log.push(cell);
      }
    } catch {
      // Each try has a shorter log, so this ends.
      if (log.length > 0 && !this.signal.aborted) await this.#replay();
    }
  }
}
