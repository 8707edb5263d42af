// Which of a notebook's code is the answer to an exercise.

import { local } from "../engine/local";
import type { Piece } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import type { Content } from "../store/record";
import { stepsOf } from "./freshness";
import { checkOf } from "./given";
import { importsOf } from "./imports";

/** Of the cells that the exercise's check rests on. What is tried in any other leaves it as it is. */
export function answerPrint(content: Content, exercise: Piece[]): string {
  const steps = stepsOf(content)
    .filter(({ cell }) => !cell.error)
    .map((step) => ({ ...step, usage: local("usage", { code: step.cell.text }) }));
  const names = new Set(
    checkOf(exercise).flatMap(({ text }) => local("usage", { code: text }).reads),
  );
  const needed = new Set(steps.filter(({ cell }) => importsOf(cell).length > 0));
  for (const name of names) {
    for (const step of steps.filter(({ usage }) => usage.declares.includes(name))) {
      needed.add(step);
      for (const read of step.usage.reads) names.add(read);
    }
  }
  return fingerprint(steps.flatMap((step) => (needed.has(step) ? step.print : [])).join());
}
