// A notebook as a file.

import { explain } from "../engine/failure";
import { local } from "../engine/local";
import type { Format } from "../engine/protocol";
import { baseName, download, fileName, reportAll } from "../files";
import { signature } from "../signature";
import type { Draft } from "../store/draft";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { notify } from "../ui/notices";
import { t } from "../words";
import { cellsForFile, statesOf, stepsOf } from "./freshness";
import type { Notebook } from "./notebook";

function save(draft: Draft, format: Format, withCode: boolean): void {
  const { id, isLesson, content } = draft;
  const name = isLesson ? baseName(id) : content.name;
  // A script is asked for as code alone, so it need not say that it leaves the results out.
  const cells = cellsForFile(content).map((cell) =>
    format === "rhai" ? { ...cell, results: undefined } : cell,
  );
  const title = content.isNamed && !isLesson ? name : undefined;
  const book = { cells, title, jupyter: content.jupyter, ...signature(draft) };
  const { text, warnings } = local("write", { format, name, book, with_code: withCode });
  download(`${fileName(name)}.${format}`, text);
  reportAll(warnings);
}

/** How many cells have no result, or one that may mislead. */
function countUnrun({ content }: Draft): number {
  const steps = stepsOf(content).filter(({ cell }) => cell.text.trim());
  const states = statesOf(steps);
  return steps.filter(({ cell }) => states.get(cell.id) !== "current").length;
}

/** Gives whether to go on with the download. */
async function offerToRun(notebook: Notebook, count: number): Promise<boolean> {
  const detail = t(
    `Cells whose result is missing, out of date or not yet run here: ${count}. The file says so above each such result.`,
    `結果がないセルや、結果が古いセル、ここでまだ実行していないセルが${count}個あります。そのままだと、そうした結果の上に注意書きがつきます。`,
  );
  const choice = await choose(
    t("Run everything first?", "先に、すべて実行しますか？"),
    [h("p", {}, detail)],
    {
      run: t("Run all, then download", "実行してからダウンロード"),
      asItIs: t("Download as it is", "このままダウンロード"),
    },
  );
  if (choice !== "run") return choice === "asItIs";
  if (await notebook.runAll()) return true;
  const halted = t(
    "Run all did not reach the end, so nothing was downloaded. Mend or keep the mistake, and try again.",
    "最後まで実行できなかったので、ダウンロードしていません。まちがいを直すか残すかしてから、もう一度ためしてください。",
  );
  notify(halted, { isTrouble: true });
  return false;
}

export async function downloadAs(
  notebook: Notebook,
  format: Format,
  withCode: boolean,
): Promise<void> {
  try {
    const count = format === "rhai" ? 0 : countUnrun(notebook.draft);
    if (count === 0 || (await offerToRun(notebook, count))) save(notebook.draft, format, withCode);
  } catch (error) {
    reportAll([explain(error)]);
  }
}
