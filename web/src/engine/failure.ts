import { say, t, type Words } from "../words";
import type { Mistake } from "./protocol";

/** A request that was refused, with the reason in a form to show. */
export class Failure extends Error {
  constructor(readonly mistake: Mistake) {
    super(mistake.message);
  }

  static of(message: Words | string, hint?: Words, warning: boolean = false): Failure {
    const [headline, advice] = [say(message), hint ? say(hint) : null];
    return new Failure({
      kind: "error",
      cause: "Runtime",
      message: headline,
      hint: advice,
      text: advice ? `${headline}\n${advice}` : headline,
      warning,
      marks: [],
    });
  }
}

/** The loss of a worker, and so of its session. */
export class Crash extends Error {
  constructor(
    /** Whether it was ended because it did not hear Stop. */
    readonly wasStopped: boolean,
    /** The contest entry that was running. */
    readonly entry?: number,
  ) {
    super(say(wasStopped ? t("stopped", "止めました") : CRASHED));
  }
}

export const CRASHED: Words = t(
  "the browser could not finish this: it may be too deep or too large",
  "ブラウザーが計算を続けられませんでした（深すぎるか、大きすぎるのかもしれません）",
);

export function mistakeOf(error: unknown): Mistake {
  if (error instanceof Failure) return error.mistake;
  return Failure.of(error instanceof Error ? error.message : String(error)).mistake;
}

export function isStop(error: unknown): boolean {
  return error instanceof Crash ? error.wasStopped : mistakeOf(error).cause === "Interrupted";
}

/** An error as one line. */
export function explain(error: unknown): string {
  const { message, hint } = mistakeOf(error);
  const sentence = message.charAt(0).toUpperCase() + message.slice(1);
  return say(t(`${sentence}. ${hint ?? ""}`, `${message}。${hint ?? ""}`)).trim();
}
