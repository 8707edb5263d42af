// The worker that runs a pupil's code.
//
// A busy worker hears no message, and shared memory needs special headers. So each request comes
// with a blob URL, which the worker keeps fetching and the page revokes to say "stop". A page that was
// opened from a file shares no URLs with its worker. There the engine pauses now and then to hear
// a message, in browsers where it can.

import { canPause, instantiate, type Serve } from "./instance";
import type { FromWorker, ToWorker } from "./protocol";

/** A poll takes milliseconds, and nobody notices this much delay in Stop. */
const POLL_MS = 200;

let engine: Promise<Serve> | undefined;
/** Never revoked. If it cannot be fetched either, this browser just does not allow the trick. */
let liveUrl = "";
/** The URL of the latest request that the page has stopped by a message. */
let stoppedUrl = "";
let run = { url: "", nextPoll: 0, isStopped: false, entry: undefined as number | undefined };

function exists(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function interrupted(): boolean {
  if (!run.isStopped && performance.now() >= run.nextPoll) {
    run.isStopped = !exists(run.url) && exists(liveUrl);
    run.nextPoll = performance.now() + POLL_MS;
  }
  return run.isStopped;
}

async function interruptedAfterPause(): Promise<boolean> {
  if (performance.now() >= run.nextPoll) {
    await new Promise((resume) => setTimeout(resume));
    run.nextPoll = performance.now() + POLL_MS;
  }
  return stoppedUrl === run.url;
}

function receive(message: FromWorker): void {
  postMessage(message);
}

function entering(entry: number): void {
  run.entry = entry;
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    liveUrl = data.liveUrl;
    const pauses = canPause && !exists(liveUrl);
    const hooks = { receive, interrupted: pauses ? interruptedAfterPause : interrupted, entering };
    engine = instantiate(data.module, hooks, pauses);
    return;
  }
  if ("stopUrl" in data) {
    stoppedUrl = data.stopUrl;
    return;
  }
  try {
    const serve = await engine;
    const nextPoll = performance.now() + POLL_MS;
    run = { url: data.runUrl, nextPoll, isStopped: false, entry: undefined };
    await serve?.(data.lang, data.request);
  } catch (error) {
    receive({ crash: String(error), entry: run.entry });
  }
});
