// The question, hints and check of an exercise. They always come from the pack, and only the other
// cells are the pupil's.

import type { Piece } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import type { CellRecord, Content } from "../store/record";
import { say, t } from "../words";

const PREFIX = "given-";

/** If no cell says that it is the check, the last is. */
export function checkOf(exercise: Piece[]): Piece[] {
  const code = exercise.filter(({ kind, text }) => kind === "code" && text.trim());
  const marked = code.filter(({ check }) => check);
  return marked.length > 0 ? marked : code.slice(-1);
}

/** Its id holds a fingerprint of its text, so one that was edited in Jupyter is no longer given. */
export function isGiven({ id, text }: Piece): boolean {
  return id?.startsWith(`${PREFIX}${fingerprint(text)}-`) === true;
}

/** An exercise's cells, with ids that tell the given ones from the starting code. */
export function withGivenIds(exercise: Piece[]): Piece[] {
  const checks = checkOf(exercise);
  return exercise.map((cell, index) => {
    const check = checks.includes(cell) || undefined;
    if (cell.kind === "code" && !check) return cell;
    const twins = exercise.slice(0, index).filter(({ text }) => text === cell.text).length;
    return { ...cell, check, id: `${PREFIX}${fingerprint(cell.text)}-${twins}` };
  });
}

function isAlike(a: Piece, b: Piece): boolean {
  return a.kind === b.kind && a.text === b.text;
}

function definedIn({ kind, text }: Piece): string[] {
  const matches = kind === "code" ? text.matchAll(/\b(?:fn|const)\s+([\p{L}\w]+)/gu) : [];
  return Array.from(matches, ([, name = ""]) => name);
}

/** Whether `cell` is this starting code, as it came or as the pupil has filled it in. */
function fillsIn(cell: Piece, starter: Piece): boolean {
  const names = definedIn(starter);
  const sharesName = definedIn(cell).some((name) => names.includes(name));
  return !isGiven(cell) && (sharesName || isAlike(cell, starter));
}

/**
 * Whether a cell that the exercise does not have began as a given one. Earlier releases let a pupil
 * write in those, and numbered the cells as the exercise had them.
 */
function wasGiven(cell: CellRecord, copy: CellRecord[], exercise: Piece[]): boolean {
  if (cell.check || cell.id.startsWith(PREFIX)) return true;
  const original = exercise[Number(/^cell-(\d+)$/.exec(cell.id)?.[1]) - 1];
  if (!original || !isGiven(original) || original.kind !== cell.kind) return false;
  if (copy.some((other) => isGiven(other) || isAlike(other, original))) return false;
  return cell.kind !== "code" || (/\bassert/.test(cell.text) && !copy.some(({ check }) => check));
}

/** The lines of a note that are in no version of the exercise, as a note of the pupil's own. */
function ownLines(cell: CellRecord, given: Piece[]): CellRecord[] {
  // The editor joins the lines of a paragraph, and marks the end of a line that is typed.
  const bare = (line: string): string => line.replace(/\s|\\$/g, "");
  const pieces = given.flatMap(({ text }) => [...text.split("\n"), ...text.split("\n\n")]);
  const known = new Set(pieces.map(bare));
  const isOwn = (line: string): boolean => !line.trim() || !known.has(bare(line));
  const rest = cell.text.split("\n").filter(isOwn).join("\n").trim();
  if (!rest) return [];
  const label = say(t("From your earlier copy:", "前のノートに書いてあったこと："));
  const { id, kind, attachments } = cell;
  return [{ id: `own-${id}`, kind, text: `*${label}*\n\n${rest}`, attachments }];
}

/** Puts each cell of `exercise` that `isWanted` and missing where the exercise has it. */
function fillGaps(
  cells: CellRecord[],
  exercise: Piece[],
  isWanted: (cell: Piece) => boolean,
): void {
  const find = (wanted: Piece): number =>
    cells.findIndex((cell) => (isGiven(wanted) ? cell.id === wanted.id : fillsIn(cell, wanted)));
  for (const [index, cell] of exercise.entries()) {
    if (find(cell) >= 0 || !isWanted(cell)) continue;
    const above = exercise[index - 1];
    // Below starting code, the cells that the pupil has added there come first.
    const below =
      exercise
        .slice(index + 1)
        .map(find)
        .find((at) => at >= 0) ?? cells.length;
    const place = !above ? 0 : isGiven(above) ? find(above) + 1 : below;
    cells.splice(place, 0, { ...cell, id: cell.id ?? `start-${fingerprint(cell.text)}` });
  }
}

/**
 * A pupil's copy with the given cells of the exercise as it is `now`. Starting code follows too,
 * unless it has been edited, if the exercise as it was `before` is known.
 *
 * A check that they may have written in goes among the deleted cells.
 */
export function upToDate(content: Content, now: Piece[], before: Piece[] = now): Content {
  const [unused, given] = [now.filter(isGiven), [...now, ...before].filter(isGiven)];
  const deleted = [...content.deleted];
  const starters = (exercise: Piece[]): Piece[] => exercise.filter((cell) => !isGiven(cell));
  const cells = content.cells.flatMap((cell, index): CellRecord | CellRecord[] => {
    const at = unused.findIndex((one) => isAlike(one, cell));
    const [same] = at >= 0 ? unused.splice(at, 1) : [];
    if (same) return { ...same, id: same.id ?? cell.id, results: cell.results };
    if (isGiven(cell) || given.some((one) => isAlike(one, cell))) return [];
    if (!wasGiven(cell, content.cells, before)) {
      const isUntouched = starters(before).some((one) => isAlike(one, cell));
      const starter = isUntouched && !now.some((one) => isAlike(one, cell));
      const corrected = starter && starters(now).find((one) => fillsIn(cell, one));
      return corrected ? { ...corrected, id: cell.id } : cell;
    }
    if (cell.kind !== "code") return ownLines(cell, given);
    deleted.push({ cell: { id: `own-${cell.id}`, kind: "code", text: cell.text }, index });
    return [];
  });
  // Starting code that the pupil has deleted or renamed must not come back over their answer.
  fillGaps(cells, now, (cell) => isGiven(cell) || !before.some((old) => fillsIn(old, cell)));
  return { ...content, cells, deleted };
}
