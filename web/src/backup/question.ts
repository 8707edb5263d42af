// Asking which of two versions to go on with.

import type { Content } from "../store/record";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { t, type Words, when } from "../words";

const LONGEST_EXCERPT = 160;

/** When it was edited, and the first line that the other lacks. */
function version(label: Words, { cells, updated }: Content, other: Content): HTMLElement {
  const linesOf = (all: Content["cells"]): string[] => all.flatMap(({ text }) => text.split("\n"));
  const shared = new Set(linesOf(other.cells));
  const own = linesOf(cells).find((line) => line.trim() && !shared.has(line));
  return h(
    "div",
    { class: "panel" },
    h("b", {}, label),
    " ",
    updated > 0 && h("small", { class: "muted" }, when(updated)),
    own && h("pre", {}, own.slice(0, LONGEST_EXCERPT)),
  );
}

/** Closing the question keeps both. */
export async function askWhichToKeep(
  mine: Content,
  theirs: Content,
): Promise<"mine" | "theirs" | "both"> {
  const { name } = mine;
  const isKnown = Object.keys(theirs.edits).length > 0;
  const cause = isKnown
    ? t(
        `“${name}” was changed both here and in the file. `,
        `「${name}」は、この端末でもファイルでも書きかえられています。`,
      )
    : t(
        `“${name}” is already here, and the one in the file is different. `,
        `「${name}」はもうありますが、ファイルのものとは中身がちがいます。`,
      );
  const comfort = t(
    "One that you do not keep goes to Deleted notebooks.",
    "残さなかったほうは、「消したノート」に入ります。",
  );
  const choice = await choose(
    t("Which do you want to keep?", "どちらを残しますか？"),
    [
      h("p", {}, cause, comfort),
      version(t("On this device", "この端末"), mine, theirs),
      version(t("In the file", "ファイル"), theirs, mine),
    ],
    {
      both: t("Keep both", "両方残す"),
      mine: t("Keep this device's", "この端末のものを残す"),
      theirs: t("Keep the file's", "ファイルのものを残す"),
    },
  );
  return choice ?? "both";
}
