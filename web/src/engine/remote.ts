// A worker with an engine in it, serving one request at a time.

import { lang } from "../words";
import { Crash, Failure } from "./failure";
import { compiled } from "./local";
import {
  type Arguments,
  encodeRequest,
  type FromWorker,
  type Name,
  type News,
  type Reply,
  type ReplyTo,
  type ToWorker,
  unwrap,
} from "./protocol";

/** How long a worker has to hear Stop before it is ended. */
const PATIENCE_MS = 2000;

export type Listener = (news: News) => void;

interface Call {
  listener: Listener | undefined;
  resolve(reply: Reply): void;
  reject(error: Error): void;
  deadline?: ReturnType<typeof setTimeout>;
}

function blobUrl(text: string): string {
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

// The worker's code is part of the page's, so a new worker can always be had: offline, or after a
// release has replaced the files on the server.
const workerUrl = blobUrl(WORKER_SOURCE);
const liveUrl = blobUrl("");

export class Remote {
  #worker = new Worker(workerUrl);
  #call: Call | undefined;
  /** Serves until a request is stopped, as making one is slow. */
  #runUrl: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #crash: Crash | undefined;

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("error", () => this.#end(new Crash(false)));
    this.#send({ module: compiled, liveUrl });
  }

  /** Rejects with a `Failure`, or with a `Crash` after which every request fails. */
  ask<N extends Name>(name: N, args: Arguments<N>, listener?: Listener): Promise<ReplyTo<N>> {
    const request = encodeRequest(name, args);
    const send = (resolve: Call["resolve"], reject: Call["reject"]): void => {
      if (this.#crash) throw this.#crash;
      this.#call = { listener, resolve, reject };
      this.#runUrl ??= blobUrl("");
      this.#send({ lang: lang(), request, runUrl: this.#runUrl });
    };
    const reply = this.#queue.then(() => new Promise<Reply>(send));
    this.#queue = reply.catch(() => {});
    return reply.then((named) => unwrap(name, named));
  }

  /** Stops the request that is being served. */
  stop(): void {
    if (!this.#call) return;
    if (this.#runUrl) this.#send({ stopUrl: this.#runUrl });
    this.#revoke();
    this.#call.deadline ??= setTimeout(() => this.close(), PATIENCE_MS);
  }

  close(): void {
    this.#end(new Crash(true));
  }

  #revoke(): void {
    if (this.#runUrl) URL.revokeObjectURL(this.#runUrl);
    this.#runUrl = undefined;
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if ("reply" in message) {
      this.#finish()?.resolve(message.reply);
    } else if ("failure" in message) {
      this.#finish()?.reject(new Failure(message.failure));
    } else if ("crash" in message) {
      console.warn(message.crash);
      this.#end(new Crash(false, message.entry));
    } else {
      this.#call?.listener?.(message);
    }
  }

  #finish(): Call | undefined {
    const call = this.#call;
    this.#call = undefined;
    clearTimeout(call?.deadline);
    return call;
  }

  #end(crash: Crash): void {
    this.#worker.terminate();
    this.#revoke();
    this.#crash ??= crash;
    this.#finish()?.reject(crash);
  }
}
