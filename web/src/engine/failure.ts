import { type Lang, lang, say, t, type Words } from "../words";
import type { Output, ShownError, Wording } from "./protocol";

/** A request that was refused, with the reason in a form to show. */
export class Failure extends Error {
  constructor(readonly mistake: ShownError) {
    super(mistake.message);
  }

  static of(message: Words | string, hint?: Words, warning: boolean = false): Failure {
    const [headline, advice] = [say(message), hint ? say(hint) : null];
    const wording = (tag: Lang): Wording => ({
      message: typeof message === "string" ? message : message[tag],
      hint: hint?.[tag] ?? null,
    });
    return new Failure({
      cause: "Runtime",
      message: headline,
      hint: advice,
      text: advice ? `${headline}\n${advice}` : headline,
      warning,
      marks: [],
      translated: { en: wording("en"), ja: wording("ja") },
    });
  }
}

/** The loss of a worker, and so of its session. */
export class Crash extends Error {
  readonly words: Words;

  constructor(
    /** Whether it was ended because it did not hear Stop. */
    readonly wasStopped: boolean,
    /** The contest entry that was running. */
    readonly entry?: number,
  ) {
    const words = wasStopped ? t("stopped", "止めました") : CRASHED;
    super(say(words));
    this.words = words;
  }
}

export const CRASHED: Words = t(
  "the browser could not finish this: it may be too deep or too large",
  "ブラウザーが計算を続けられませんでした（深すぎるか、大きすぎるのかもしれません）",
);

export function mistakeOf(error: unknown): ShownError {
  if (error instanceof Failure) return error.mistake;
  if (error instanceof Crash) return Failure.of(error.words).mistake;
  return Failure.of(error instanceof Error ? error.message : String(error)).mistake;
}

/** An error that came in a file, or that an earlier release stored, has only one language. */
export function wordingOf(mistake: ShownError, tag: Lang = lang()): Wording {
  return mistake.translated?.[tag] ?? mistake;
}

export function errorOutput(error: unknown): Output {
  return { kind: "error", ...mistakeOf(error) };
}

export function isStop(error: unknown): boolean {
  return error instanceof Crash ? error.wasStopped : mistakeOf(error).cause === "Interrupted";
}

/** An error as one line. */
export function explain(error: unknown): Words {
  const mistake = mistakeOf(error);
  const [en, ja] = [wordingOf(mistake, "en"), wordingOf(mistake, "ja")];
  const sentence = en.message.charAt(0).toUpperCase() + en.message.slice(1);
  return t(`${sentence}. ${en.hint ?? ""}`.trim(), `${ja.message}。${ja.hint ?? ""}`.trim());
}
