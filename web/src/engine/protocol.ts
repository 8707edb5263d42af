// The requests that the engine serves. `src/wasm/` in the Rust package is the other side.

import type { Lang, Words } from "../words";

/** A cell. Notebooks are stored in this form. */
export interface Piece {
  kind: "code" | "markdown" | "raw";
  text: string;
  /** Prose that is only for readers of this language. */
  lang?: string;
  hint?: boolean;
}

/** A stretch of one line, whose `number` counts from 1. */
export interface Mark {
  number: number;
  line: string;
  from: number;
  to: number;
}

export interface Mistake {
  kind: "error";
  cause: "Syntax" | "Runtime" | "Limit" | "Interrupted";
  message: string;
  hint: string | null;
  text: string;
  warning: boolean;
  /** Where it went wrong, then the call that led there. */
  marks: Mark[];
}

export type Output =
  | { kind: "print"; text: string }
  | {
      kind: "view" | "value";
      text: string;
      html: string;
      svg: string | null;
      plain: boolean;
      csv: string | null;
    }
  | Mistake;

export interface Heading {
  /** Such as `report/01_first_tries`. */
  path: string;
  title: Words;
}

export type Format = "rhai" | "ipynb" | "html";
export type TokenKind = "comment" | "text" | "number" | "keyword" | "builtin" | "name";
/** The notebooks that `import` can reach, by name. */
export type Files = Record<string, Piece[]>;
/** Each heap in digits, as it may be too large for a number. */
export type Heaps = string[];

export interface Challenge {
  position?: string;
  against?: string | null;
  rules?: string | null;
  second?: boolean;
}

export interface DuelSetup {
  challenge: Challenge;
  seed: number;
  opponent: Piece[] | null;
  files: Files;
}

export interface DuelState {
  /** The answer to the last line. */
  said: Output[];
  positions: Heaps[];
  over: boolean;
  /** Whether a move takes from one heap only. */
  oneHeap: boolean;
  /** Whether picking stones is enough to tell every move. */
  tappable: boolean;
}

/** A contest entry. Each cell comes with the line of its file that it began on. */
export type Source = { ready_made: string } | { cells: [string, number][] } | { problem: Words };
export type Pair = [number, number];

export interface ContestSetup {
  entries: [string, Source][];
  seed: string;
  rules: string | null;
  heaps: number | null;
  max: number;
  starts: number;
}

export interface Score {
  games: number;
  wins: number;
  forfeits: number;
  reason: string | null;
}

export interface MatchResult {
  pair: Pair;
  scores: [Score, Score];
}

export interface Place {
  rank: number;
  name: string;
  score: Score;
}

export interface Standings {
  places: Place[];
  /** HTML. */
  notes: string;
  csv: string;
}

export interface Game {
  /** In the order that they move. */
  entries: Pair;
  positions: Heaps[];
  /** Null, as is the HTML `review`, for a game that was decided without play. */
  winner: number | null;
  review: string | null;
}

export interface Ran {
  ok: boolean;
  /** Code that would do again what the cell did. */
  redo: string;
  /** The game that a `:play` cell asks for. */
  challenge?: Challenge;
}

type Cursor = { code: string; cursor: number };

/** Each request's arguments and its reply. */
interface Requests {
  lessons: [Record<string, never>, Heading[]];
  lesson: [{ path: string }, (Heading & { cells: Piece[] }) | null];
  read: [{ name: string }, Piece[]];
  write: [{ format: Format; name: string; cells: Piece[]; outputs: (Output[] | null)[] }, string];
  markdown: [{ text: string }, string];
  tokens: [{ code: string }, [number, number, TokenKind][]];
  complete: [Cursor, { from: number; names: string[] }];
  help: [{ name: string }, string | null];
  help_at: [Cursor, string | null];
  signature: [{ code: string }, string | null];
  seed: [{ seed: number }, null];
  run: [{ code: string; files: Files }, Ran];
  check: [{ name: string; cells: Piece[]; files: Files }, null];
  judge: [{ path: string; cells: Piece[]; files: Files }, null];
  duel: [{ setup: DuelSetup; lines: string[] }, DuelState];
  entry: [{ name: string }, Source];
  names: [{ names: string[] }, string[]];
  contest: [ContestSetup, Pair[]];
  match: [{ pair: Pair }, MatchResult];
  replay: [{ pair: Pair }, Game[]];
  standings: [{ results: MatchResult[] }, Standings];
}

export type Name = keyof Requests;
export type Arguments<N extends Name> = Requests[N][0];
export type Reply<N extends Name> = Requests[N][1];

/** What the engine sends while it works. A progress of null is of unknown length. */
export type News = { output: Output } | { progress: number | null };
export type Message = News | { value: unknown } | { failure: Mistake };

export type ToWorker =
  { module: WebAssembly.Module; liveUrl: string } | { lang: Lang; request: string; runUrl: string };
/** `entry` is the contest entry that was running. */
export type FromWorker = Message | { crash: string; entry: number | undefined };

/** Half of a surrogate pair has no place in the engine's UTF-8. */
export function encodeRequest<N extends Name>(name: N, args: Arguments<N>): string {
  return JSON.stringify({ [name]: args }, (_, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
}
