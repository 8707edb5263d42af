// A notebook's variables. If their worker is lost, a new one works them out again.

import { t } from "../words";
import { Crash, Failure } from "./failure";
import { randomSeed } from "./instance";
import { local } from "./local";
import type { Arguments, Files, Name, Ran, Reply } from "./protocol";
import { type Listener, Remote } from "./remote";

type Advice = "complete" | "help" | "help_at" | "signature";

export class Session {
  #remote = new Remote();
  #seed = 0;
  /** What has taken effect since the seed was set. */
  #log: Arguments<"run">[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #isStopping = false;
  #isFresh = false;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.#remote.close());
    // A worker that cannot start is reported by the first request that needs it.
    this.reset().catch(() => {});
  }

  async reset(): Promise<void> {
    if (this.#isFresh) return;
    [this.#seed, this.#log, this.#isFresh] = [randomSeed(), [], true];
    await this.ask("seed", { seed: this.#seed });
  }

  async run(code: string, files: Files, listener: Listener): Promise<Ran> {
    this.#isFresh = false;
    const ran = await this.ask("run", { code, files }, listener);
    if (ran.redo) this.#log.push({ code: ran.redo, files });
    return ran;
  }

  /** Rejects only with a `Failure`. */
  ask<N extends Name>(name: N, args: Arguments<N>, listener?: Listener): Promise<Reply<N>> {
    this.#waiting += 1;
    const serve = async (): Promise<Reply<N>> => {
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
  async advise<N extends Advice>(name: N, args: Arguments<N>): Promise<Reply<N>> {
    if (this.#waiting > 0) return local(name, args);
    return this.ask(name, args).catch(() => local(name, args));
  }

  stop(): void {
    this.#isStopping = true;
    this.#remote.stop();
  }

  async #recover(crash: Crash): Promise<Failure> {
    const isWhole = !this.signal.aborted && (await this.#replay());
    const whole = t(
      "The variables from earlier cells have been worked out again, so you can carry on.",
      "前のセルで作った変数は計算し直したので、そのまま続けられます。",
    );
    const partial = t(
      "Your cells are safe, but some variables are gone. Run all brings them back.",
      "セルは無事ですが、変数の一部が消えました。「すべて実行」で作り直せます。",
    );
    return Failure.of(crash.message, isWhole ? whole : partial, crash.wasStopped);
  }

  /** Returns whether it came to the end of the log. Stop cuts it short. */
  async #replay(): Promise<boolean> {
    const log = this.#log;
    [this.#remote, this.#log, this.#isStopping] = [new Remote(), [], false];
    try {
      await this.#remote.ask("seed", { seed: this.#seed });
      for (const cell of log) {
        if (this.#isStopping || !(await this.#remote.ask("run", cell)).ok) return false;
        this.#log.push(cell);
      }
      return true;
    } catch {
      // Each try has a shorter log, so this ends.
      if (log.length > 0 && !this.signal.aborted) await this.#replay();
      return false;
    }
  }
}
