// A notebook's work, one job after another, with Stop.

import { errorOutput, Failure } from "../engine/failure";
import { randomSeed } from "../engine/instance";
import type { Arguments, DuelState } from "../engine/protocol";
import type { Listener } from "../engine/remote";
import { Session } from "../engine/session";
import { Board, type BoardSetup } from "../play/board";
import type { Outputs } from "../results/outputs";
import { Ledger } from "../work/freshness";

/** What a cell has to say about its own run. */
interface Terms {
  /** Asked when its turn comes. */
  isWanted(): boolean;
  /** Whether the jobs behind it go on if it fails. */
  mayFail(): boolean;
  /** Called when its output is whole, before the next job begins. */
  onEnd(): void;
}

export class Runner {
  readonly session: Session;
  readonly ledger: Ledger = new Ledger();
  /** Told whether there is work, and how far it has come if that is known. */
  onState: (isBusy: boolean, progress: number | null) => void = () => {};
  #queue: Promise<unknown> = Promise.resolve();
  #jobs = 0;
  /** Jobs from an earlier round are called off. */
  #round = 0;

  constructor(
    private readonly signal: AbortSignal,
    seed: number = randomSeed(),
  ) {
    this.session = new Session(signal, seed);
    this.ledger.begin(seed);
    signal.addEventListener("abort", () => this.#round++);
  }

  get isBusy(): boolean {
    return this.#jobs > 0;
  }

  /** Starts a fresh session. It is for a job to call, in its turn. */
  async reset(seed: number): Promise<void> {
    this.ledger.lose();
    await this.session.reset(seed);
    this.ledger.begin(seed);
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
    terms?: Terms,
  ): Promise<boolean | undefined> {
    const listener: Listener = (news) =>
      "output" in news ? outputs.add(news.output) : this.onState(true, news.progress);
    const round = this.#round;
    return this.enqueue(async () => {
      if (terms && !terms.isWanted()) return undefined;
      outputs.begin();
      const isOk = await job(listener).catch((error: unknown) => {
        if (!(error instanceof Failure)) console.error(error);
        outputs.add(errorOutput(error));
        return false;
      });
      outputs.end();
      terms?.onEnd();
      // What was asked for after Stop is still wanted.
      if (!isOk && !terms?.mayFail() && round === this.#round) this.#round++;
      return isOk;
    });
  }

  /** A game's moves take their turn among the other jobs, and are never called off. */
  duel(request: Arguments<"duel">): Promise<DuelState> {
    const { code, opponent, challenge } = request.setup;
    return this.#inTurn(() => {
      // The rules or the opponent of `:play` may be the session's own, and change its variables.
      if (!code && !opponent && (challenge.rules || challenge.against)) this.ledger.lose();
      return this.session.ask("duel", request);
    });
  }

  board(setup: BoardSetup): HTMLElement {
    return new Board(setup, (request) => this.duel(request), this.signal).element;
  }

  stop(): void {
    this.#round++;
    this.session.stop();
  }
}
