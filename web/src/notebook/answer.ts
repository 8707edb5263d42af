// Which of a notebook's code is the answer to an exercise.

import type { Piece } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import type { Content } from "../store/record";
import { type Step, stepsOf, usageOf } from "./freshness";
import { checkOf } from "./given";

/** Of the cells that the exercise's check rests on. What is tried in any other leaves it as it is. */
export function answerPrint(content: Content, exercise: Piece[]): string {
  const steps = stepsOf(content).filter(({ cell }) => !cell.error);
  const names = new Set(checkOf(exercise).flatMap(({ text }) => usageOf(text).reads));
  const needed = new Set<Step>(steps.filter(({ usage }) => usage.imports.length > 0));
  for (const name of names) {
    for (const step of steps.filter(({ usage }) => usage.declares.includes(name))) {
      needed.add(step);
      for (const read of step.usage.reads) names.add(read);
    }
  }
  return fingerprint(steps.flatMap((step) => (needed.has(step) ? step.print : [])).join());
}
