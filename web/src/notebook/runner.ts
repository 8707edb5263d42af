// A notebook's work, one job after another, with Stop.

import { Failure, mistakeOf } from "../engine/failure";
import type { DuelSetup } from "../engine/protocol";
import type { Listener } from "../engine/remote";
import { Session } from "../engine/session";
import { Board } from "../play/board";
import type { Outputs } from "../ui/outputs";

export class Runner {
  readonly session: Session;
  /** Told whether there is work, and how far it has come if that is known. */
  onState: (isBusy: boolean, progress: number | null) => void = () => {};
  #queue: Promise<unknown> = Promise.resolve();
  #jobs = 0;
  /** Jobs from an earlier round are called off. */
  #round = 0;

  constructor(private readonly signal: AbortSignal) {
    this.session = new Session(signal);
    signal.addEventListener("abort", () => this.#round++);
  }

  /** Gives undefined if it was called off before its turn. */
  enqueue<T>(job: () => Promise<T>): Promise<T | undefined> {
    const round = this.#round;
    return this.#inTurn(async () => (round === this.#round ? job() : undefined));
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    this.onState(++this.#jobs > 0, null);
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {}).then(() => this.onState(--this.#jobs > 0, null));
    return result;
  }

  /** Shows a job's output as it comes. If it fails, the jobs behind it are called off. */
  perform(
    outputs: Outputs,
    job: (listener: Listener) => Promise<boolean>,
  ): Promise<boolean | undefined> {
    const listener: Listener = (news) =>
      "output" in news ? outputs.add(news.output) : this.onState(true, news.progress);
    const round = this.#round;
    return this.enqueue(async () => {
      outputs.begin();
      const isOk = await job(listener).catch((error: unknown) => {
        if (!(error instanceof Failure)) console.error(error);
        outputs.add(mistakeOf(error));
        return false;
      });
      outputs.end();
      // What was asked for after Stop is still wanted.
      if (!isOk && round === this.#round) this.#round++;
      return isOk;
    });
  }

  /** A board whose moves take their turn among the other jobs, and are never called off. */
  board(game: Omit<DuelSetup, "seed">): HTMLElement {
    return new Board({
      game,
      ask: (request) => this.#inTurn(() => this.session.ask("duel", request)),
      signal: this.signal,
    }).element;
  }

  stop(): void {
    this.#round++;
    this.session.stop();
  }
}
