// A notebook as a file.

import { baseName, download, fileName, reportAll } from "../device/files";
import { explain } from "../engine/failure";
import { local } from "../engine/local";
import type { Format } from "../engine/protocol";
import type { Draft } from "../store/draft";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { t } from "../words";
import { cellsForFile } from "../work/freshness";
import { signature } from "../work/signature";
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

async function wantsItUnfinished(): Promise<boolean> {
  const detail = t(
    "Run all halted before the end. Below that place, results are missing or from an earlier run, and the file marks any that may be wrong.",
    "最後まで実行できませんでした。止まったところから下は、結果がないか、前に実行したときのままです。ちがうかもしれない結果には、注意書きがつきます。",
  );
  const answers = {
    mend: t("Mend it first", "先に直す"),
    asItIs: t("Download as it is", "このままダウンロード"),
  };
  const title = t("Not everything has run", "実行がとちゅうで止まりました");
  return (await choose(title, [h("p", {}, detail)], answers)) === "asItIs";
}

/** A file that has results gets them from one fresh run. */
export async function downloadAs(
  notebook: Notebook,
  format: Format,
  withCode: boolean,
): Promise<void> {
  try {
    const isWhole = format === "rhai" || (await notebook.runAll());
    if (notebook.signal.aborted) return;
    if (isWhole || (await wantsItUnfinished())) save(notebook.draft, format, withCode);
  } catch (error) {
    reportAll([explain(error)]);
  }
}
