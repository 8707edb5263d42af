// How requests reach the engine. Their types are generated from those in `src/service/page`.

import type { Lang } from "../words";
import type * as Engine from "./generated";

export * from "./generated";

export type Output = Engine.Shown;
export type Files = Arguments<"run">["files"];
export type Pair = Engine.MatchResult["pair"];

type KeyOfEach<Union> = Union extends unknown ? keyof Union : never;
type ValueAt<Union, Key extends string> = Union extends Record<Key, infer Value> ? Value : never;

export type Name = KeyOfEach<Engine.Request>;
export type Arguments<N extends Name> = ValueAt<Engine.Request, N>;
export type ReplyTo<N extends Name> = ValueAt<Engine.Reply, N>;

/** What the engine sends while it works. */
export type News = Extract<Engine.Message, { output: unknown } | { progress: unknown }>;

/** The engine answers each request with the reply of the same name. */
export function unwrap<N extends Name>(name: N, reply: Engine.Reply): ReplyTo<N> {
  return (reply as Record<N, ReplyTo<N>>)[name];
}

export type ToWorker =
  | { stopUrl: string }
  | { module: WebAssembly.Module; liveUrl: string }
  | { lang: Lang; request: string; runUrl: string };
/** `entry` is the contest entry that was running. */
export type FromWorker = Engine.Message | { crash: string; entry: number | undefined };

/** Half of a surrogate pair has no place in the engine's UTF-8. */
export function encodeRequest<N extends Name>(name: N, args: Arguments<N>): string {
  return JSON.stringify({ [name]: args }, (_, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
}
