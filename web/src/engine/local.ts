// The page's own engine, for what runs none of a pupil's code: lessons, files, Markdown, colours.
// So work can be read and saved even while a worker is busy or lost.

import { XzReadableStream } from "xz-decompress";
import { lang } from "../words";
import { Crash, Failure } from "./failure";
import { instantiate, type Serve } from "./instance";
import {
  type Arguments,
  encodeRequest,
  type Message,
  type Name,
  type ReplyTo,
  unwrap,
} from "./protocol";

export let compiled: WebAssembly.Module;
let serve: Serve;
let last: Message | undefined;

async function restart(): Promise<void> {
  const receive = (message: Message): void => {
    last = message;
  };
  serve = await instantiate(compiled, { receive, interrupted: () => false, entering: () => {} });
}

export async function loadEngine(): Promise<void> {
  const { ok, status, body } = await fetch(ENGINE_FILE);
  if (!ok || !body) throw new Error(`${ENGINE_FILE}: ${status}`);
  const wasm = await new Response(new XzReadableStream(body)).arrayBuffer();
  compiled = await WebAssembly.compile(wasm);
  await restart();
}

export function local<N extends Name>(name: N, args: Arguments<N>, bytes?: Uint8Array): ReplyTo<N> {
  try {
    serve(lang(), encodeRequest(name, args), bytes);
  } catch {
    void restart();
    throw new Crash(false);
  }
  if (last && "failure" in last) throw new Failure(last.failure);
  if (last && "reply" in last) return unwrap(name, last.reply);
  throw new Crash(false);
}
