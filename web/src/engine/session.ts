// A notebook's variables. If their worker is lost, a new one works them out again.

import { t } from "../words";
import { Crash, Failure } from "./failure";
import { randomSeed } from "./instance";
import { local } from "./local";
import type { Arguments, Files, Name, Ran, ReplyTo } from "./protocol";
import { type Listener, Remote } from "./remote";

type Advice = "complete" | "help" | "help_at" | "signature";

/** A cell as it ran. Its `code` is the part that took effect, and can be done again. */
interface Logged extends Arguments<"run"> {
  /** The variables that the rest of it had begun to change. */
  unfinished: string[];
}

/** The names that doing the first `redone` cells of the log again does not bring back as they were. */
function lostNames(log: Logged[], redone: number): string[] {
  const lost = new Set<string>();
  for (const [index, { code, unfinished }] of log.entries()) {
    const { declares, changes, reads } = local("usage", { code });
    const isWrong = index >= redone || reads.some((name) => lost.has(name));
    for (const name of declares) lost.delete(name);
    for (const name of [...(isWrong ? [...declares, ...changes] : []), ...unfinished])
      lost.add(name);
  }
  return [...lost];
}

export class Session {
  #remote = new Remote();
  #seed = 0;
  /** What has taken effect since the seed was set. */
  #log: Logged[] = [];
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
    const ran = await this.#ask("run", { code, files }, listener, code);
    const { redo, unfinished } = ran;
    if (redo || unfinished.length > 0) this.#log.push({ code: redo, files, unfinished });
    return ran;
  }

  /** Rejects only with a `Failure`. */
  ask<N extends Name>(name: N, args: Arguments<N>, listener?: Listener): Promise<ReplyTo<N>> {
    return this.#ask(name, args, listener, "");
  }

  /** `code` is what the request runs in the session, if anything. */
  #ask<N extends Name>(
    name: N,
    args: Arguments<N>,
    listener: Listener | undefined,
    code: string,
  ): Promise<ReplyTo<N>> {
    this.#waiting += 1;
    const serve = async (): Promise<ReplyTo<N>> => {
      try {
        return await this.#remote.ask(name, args, listener);
      } catch (error) {
        throw error instanceof Crash ? await this.#recover(error, code) : error;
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

  async #recover(crash: Crash, code: string): Promise<Failure> {
    const { declares, changes } = local("usage", { code });
    const last = { code: "", files: {}, unfinished: [...declares, ...changes] };
    const log = this.#log;
    if (!this.signal.aborted) await this.#replay();
    const lost = lostNames([...log, last], this.#log.length);
    // A later crash cannot bring them back either.
    this.#log.push({ ...last, unfinished: lost });
    const whole = t(
      "The variables from earlier cells have been worked out again, so you can carry on.",
      "前のセルで作った変数は計算し直したので、そのまま続けられます。",
    );
    const partial = t(
      `Your cells are safe, but these could not be brought back as they were: ${lost.join(", ")}. Run their cells again.`,
      `セルは無事ですが、${lost.join("、")} はもとどおりにできませんでした。作ったセルを、もう一度実行してください。`,
    );
    return Failure.of(crash.words, lost.length === 0 ? whole : partial, crash.wasStopped);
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
