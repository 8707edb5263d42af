// The table of pupil by exercise, each pupil's answer, and the commonest mistakes.

import { downloadCsv } from "../device/files";
import { wordingOf } from "../engine/failure";
import { local } from "../engine/local";
import type { CommonMistake, Grade, Piece, SheetSummary } from "../engine/protocol";
import type { Change } from "../handins/pile";
import { mistakeElement, withCode } from "../results/outputs";
import { dialog } from "../ui/dialog";
import { button, enable, h, inEachLang, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { t, type Words } from "../words";
import { checkOf } from "../work/given";
import type { Marking, Result } from "./marking";
import { showRow } from "./row-dialog";

const MARKS: Record<Result["kind"], [string, Words]> = {
  passed: ["✓", t("passes", "できた")],
  failing: ["✗", t("tried, not passing yet", "とちゅう")],
  not_proved: ["△", t("not proved", "証明がまだ")],
  not_started: ["-", t("not started", "まだ")],
  missing: ["?", t("no file", "ファイルがない")],
  waiting: ["…", t("not marked yet", "丸つけの前")],
};

function gradeOf(result: Result): Grade {
  if (result.kind !== "failing")
    return { kind: result.kind === "waiting" ? "missing" : result.kind };
  const { message, hint } = wordingOf(result.mistake);
  return { kind: "failing", message, hint };
}

function countPassed(results: (Result | undefined)[]): string {
  return `${results.filter((result) => result?.kind === "passed").length}`;
}

export class Sheet {
  readonly element: HTMLElement;
  readonly #marks: HTMLButtonElement[][];
  readonly #rowTotals: HTMLElement[];
  readonly #columnTotals: HTMLElement[];
  readonly #mistakes = h("div", { class: "commonest" });
  readonly #csv = button([icon("download"), "CSV"], () =>
    downloadCsv("class", this.#summary().csv),
  );

  constructor(
    private readonly marking: Marking,
    private readonly onChange: (change: Change) => void,
  ) {
    const { results, exercises, work } = marking;
    this.#marks = results.map((marks, row) =>
      marks.map((_, column) => button("", () => this.#open(row, column))),
    );
    this.#rowTotals = results.map(() => h("td"));
    this.#columnTotals = exercises.map(() => h("td"));
    const count = work.pupils.length;
    const title = t(count === 1 ? "1 pupil" : `${count} pupils`, `${count}人`);
    const legend = (["passed", "failing", "not_proved", "not_started", "missing"] as const).map(
      (kind) => h("span", {}, `${MARKS[kind][0]} `, MARKS[kind][1]),
    );
    this.element = h(
      "section",
      {},
      h("div", { class: "row" }, h("h2", { class: "grow" }, title), this.#csv),
      h(
        "p",
        { class: "muted legend" },
        ...legend,
        t(
          "Tap a mark to see the answer, or a name to rename, join or remove the row.",
          "印をおすと、答えが見られます。名前をおすと、名前を変える・まとめる・はずすができます。",
        ),
      ),
      h("div", { class: "sheet-frame" }, this.#table()),
      this.#mistakes,
    );
    for (const [row, marks] of results.entries()) {
      for (const column of marks.keys()) this.update(row, column);
    }
    this.finish();
  }

  update(row: number, column: number): void {
    const { results, work } = this.marking;
    const [kind, mark] = [results[row]?.[column]?.kind, this.#marks[row]?.[column]];
    if (!kind || !mark) return;
    const [[sign, { en, ja }], name, label] = [
      MARKS[kind],
      work.pupils[row]?.name,
      work.labels[column],
    ];
    mark.textContent = sign;
    mark.className = kind;
    speak(
      mark,
      t(`${name}, exercise ${label}: ${en}`, `${name}、問題${label}：${ja}`),
      "aria-label",
    );
    this.#rowTotals[row]?.replaceChildren(countPassed(results[row] ?? []));
    this.#columnTotals[column]?.replaceChildren(countPassed(results.map((marks) => marks[column])));
  }

  /** Shows what can be said only of a whole sheet, if it is whole. */
  finish(): void {
    enable(this.#csv, this.marking.isDone);
    if (!this.marking.isDone) return;
    inEachLang(this.#mistakes, () => {
      const items = this.#summary().mistakes.map((mistake) => this.#mistake(mistake));
      const title = h("h2", {}, t("The commonest mistakes", "多いまちがい"));
      return items.length > 0 ? [title, h("ul", {}, ...items)] : [];
    });
  }

  #summary(): SheetSummary {
    const { work, results } = this.marking;
    const rows = work.pupils.map(({ name, from }, row) => ({
      name,
      from,
      grades: results[row]?.map(gradeOf) ?? [],
    }));
    return local("sheet", { labels: work.labels, rows });
  }

  #table(): HTMLElement {
    const { work, exercises } = this.marking;
    const [name, passed] = [t("Name", "名前"), t("Passed", "できた数")];
    const headers = work.labels.map((label, column) =>
      h("th", { scope: "col", title: exercises[column]?.heading.title }, h("bdi", {}, label)),
    );
    const rows = work.pupils.map((pupil, row) =>
      h(
        "tr",
        {},
        h(
          "th",
          { scope: "row" },
          button(h("bdi", {}, pupil.name), () => showRow(pupil, work.pupils, this.onChange)),
          pupil.from && h("small", { class: "muted", title: pupil.from }, pupil.from),
        ),
        this.#rowTotals[row],
        ...(this.#marks[row] ?? []).map((mark) => h("td", {}, mark)),
      ),
    );
    return h(
      "table",
      { class: "sheet" },
      h(
        "thead",
        {},
        h("tr", {}, h("th", { scope: "col" }, name), h("th", { scope: "col" }, passed), ...headers),
      ),
      h("tbody", {}, ...rows),
      h(
        "tfoot",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "row", colspan: 2 }, t("Pupils who passed", "できた人数")),
          ...this.#columnTotals,
        ),
      ),
    );
  }

  #mistake({ column, message, hint, rows }: CommonMistake): HTMLElement {
    const { work, exercises } = this.marking;
    const pupil = (row: number): HTMLElement =>
      button(h("bdi", {}, work.pupils[row]?.name), () => this.#open(row, column), {
        class: "small",
      });
    const count = t(` (${rows.length})`, `（${rows.length}人）`);
    return h(
      "li",
      {},
      h("b", {}, exercises[column]?.heading.title, count),
      h("p", {}, ...withCode(message)),
      hint && h("p", { class: "muted" }, ...withCode(hint)),
      h("div", { class: "row" }, ...rows.map(pupil)),
    );
  }

  #open(row: number, column: number): void {
    const { work, exercises, results } = this.marking;
    const [pupil, exercise, result] = [work.pupils[row], exercises[column], results[row]?.[column]];
    if (!pupil || !exercise || !result) return;
    const [answer, { en, ja }, [sign, words]] = [
      pupil.answers[column],
      exercise.heading.title,
      MARKS[result.kind],
    ];
    const isTheirs = ({ text }: Piece): boolean =>
      checkOf(exercise.cells).every((check) => check.text !== text);
    dialog(
      t(`${pupil.name}: ${en}`, `${pupil.name}：${ja}`),
      h("p", { class: result.kind === "passed" && "done" }, `${sign} `, words),
      "mistake" in result && mistakeElement(result.mistake, false),
      ...(answer?.cells.filter(isTheirs).map(({ text }) => h("pre", { class: "code" }, text)) ??
        []),
      answer && h("p", { class: "muted" }, h("small", {}, answer.path)),
    ).classList.add("answer");
  }
}
