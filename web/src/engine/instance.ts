// One instance of the engine, and the passing of bytes in and out of it.

import type { Lang } from "../words";
import type { Message } from "./protocol";

export interface Hooks {
  receive(message: Message): void;
  /** Only an instance that pauses may be given a promise. */
  interrupted(): boolean | Promise<boolean>;
  entering(entry: number): void;
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  handle(): void;
}

/** Serves a request, with a promise if it pauses. If it fails, the instance is of no more use. */
export type Serve = (lang: Lang, request: string, bytes?: Uint8Array) => unknown;

/** JavaScript Promise Integration, which lets wasm wait for a promise. Only newer browsers have it. */
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (hook: Hooks["interrupted"]) => Hooks["interrupted"];
  promising?: (handle: () => void) => () => Promise<void>;
};

export const canPause: boolean = promising !== undefined;

/**
 * The browser's own stack is probed as calls deepen, since wasm cannot see it and an iPad's is small.
 * Each argument of a call takes eight bytes of it.
 */
function hasRoom(bytes: number): boolean {
  try {
    return Math.max(...new Array(bytes / 8).fill(0)) === 0;
  } catch {
    return false;
  }
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

export async function instantiate(
  module: WebAssembly.Module,
  hooks: Hooks,
  pauses: boolean = false,
): Promise<Serve> {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  // Growing the memory detaches its buffer, so each view is made afresh.
  const view = (address: number, length: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, address >>> 0, length);
  const page = {
    now: (): number => performance.now(),
    has_room: hasRoom,
    entropy: randomSeed,
    interrupted: pauses && Suspending ? new Suspending(hooks.interrupted) : hooks.interrupted,
    entering: hooks.entering,
    receive: (address: number, length: number): void =>
      hooks.receive(JSON.parse(decoder.decode(view(address, length)))),
  };
  const instance = await WebAssembly.instantiate(module, { page });
  const exports = instance.exports as unknown as Exports;
  const handle = pauses && promising ? promising(exports.handle) : exports.handle;

  return (lang, request, bytes = new Uint8Array()) => {
    const head = encoder.encode(`${lang}\n${request}\n`);
    const length = head.length + bytes.length;
    const inbox = view(exports.reserve(length), length);
    inbox.set(head);
    inbox.set(bytes, head.length);
    return handle();
  };
}
