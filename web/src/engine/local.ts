// The page's own engine, for what runs none of a pupil's code: lessons, files, Markdown, colours.
// So work can be read and saved even while a worker is busy or lost.

import { lang } from "../words";
import { Crash, Failure } from "./failure";
import { instantiate, type Serve } from "./instance";
import { type Arguments, encodeRequest, type Message, type Name, type Reply } from "./protocol";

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
  const response = await fetch(WASM_FILE);
  if (!response.ok) throw new Error(`${WASM_FILE}: ${response.status}`);
  // Not every server knows the type that streaming insists on.
  compiled = await (response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer()));
  await restart();
}

export function local<N extends Name>(name: N, args: Arguments<N>, bytes?: Uint8Array): Reply<N> {
  try {
    serve(lang(), encodeRequest(name, args), bytes);
  } catch {
    void restart();
    throw new Crash(false);
  }
  if (last && "failure" in last) throw new Failure(last.failure);
  return (last as { value: Reply<N> }).value;
}
