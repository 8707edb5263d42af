// The teacher's page: who has done which exercise, and the teacher's own exercises.
// Nothing that a pupil hands in goes among the notebooks of this device.

import { mistakeOf } from "../engine/failure";
import { local } from "../engine/local";
import type { LessonCells } from "../engine/protocol";
import { baseName, pickFiles, pickFolder } from "../files";
import { forEngine, type Handed, leftOutList, pasted, readHandIns } from "../handins";
import { isExercise, lessonCells, lessonsIn, lessonsOf } from "../lessons";
import { packShelf } from "../packs/shelf";
import type { Page } from "../pages/page";
import { type Route, rename } from "../routes";
import { allPacks, packNamed } from "../store/packs";
import { storedSheetPack } from "../store/preferences";
import { button, field, form, h, nodes, speak, VERBATIM } from "../ui/dom";
import { icon } from "../ui/icons";
import { mistakeElement } from "../ui/outputs";
import { t } from "../words";
import { Marking } from "./marking";
import { addToPile, clearPile, piled } from "./pile";
import { Sheet } from "./sheet";

/** Ours, if no pack has that name. */
function exercisesOf(name: string): LessonCells[] {
  const pack = packNamed(name);
  if (pack) return lessonsOf(pack).filter(({ heading }) => isExercise(heading.path));
  return lessonsIn("exercises").flatMap(({ path }) => lessonCells(path) ?? []);
}

function markingOf(exercises: LessonCells[]): Marking {
  const [files, bytes] = forEngine(piled());
  const named = exercises.map(({ heading, cells }) => ({ name: baseName(heading.path), cells }));
  return new Marking(local("class", { files, exercises: named }, bytes), exercises);
}

class Desk {
  readonly choice = h("select");
  readonly shelf = h("div");
  readonly result = h("div", { class: "result" });
  readonly #progress = h("progress", { "aria-label": t("Marking", "丸つけ中") });
  readonly #stop = button([icon("stop"), t("Stop", "止める")], () => this.#round.abort(), {
    class: "stop",
  });
  readonly #goOn = button(t("Mark the rest", "残りの丸つけをする"), () => this.#resume?.());
  readonly #clear = button(t("Clear the sheet", "表を空にする"), () => {
    clearPile();
    this.#mark();
  });
  readonly controls = h(
    "div",
    { class: "row" },
    this.#progress,
    this.#stop,
    this.#goOn,
    this.#clear,
  );
  #round = new AbortController();
  #resume: (() => unknown) | undefined;

  constructor(
    route: Route,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#round.abort());
    this.choice.addEventListener("change", () => this.#choose(this.choice.value));
    this.#choose(route.pack ?? storedSheetPack.get() ?? "");
  }

  add(handed: Handed[]): void {
    addToPile(handed);
    if (this.signal.aborted) return;
    this.#mark();
    this.controls.scrollIntoView({ block: "start" });
  }

  #choose(wanted: string): void {
    const packs = allPacks().filter(({ name }) => exercisesOf(name).length > 0);
    const ours = h("option", { value: "" });
    speak(ours, t("Miyama's own", "Miyama の練習問題"));
    this.choice.replaceChildren(
      ours,
      ...packs.map(({ name }) => h("option", { value: name }, name)),
    );
    this.choice.value = packs.some(({ name }) => name === wanted) ? wanted : "";
    const pack = this.choice.value;
    storedSheetPack.set(pack || null);
    rename({ page: "class", ...(pack && { pack }) });
    this.shelf.replaceChildren(
      packShelf((chosen) => this.#choose(chosen ?? storedSheetPack.get() ?? "")),
    );
    this.#mark();
  }

  #mark(): void {
    this.#round.abort();
    this.#round = new AbortController();
    this.result.replaceChildren();
    this.#clear.hidden = piled().length === 0;
    this.#showState("done");
    if (piled().length === 0) return;
    try {
      const marking = markingOf(exercisesOf(this.choice.value));
      const sheet = marking.work.pupils.length > 0 ? new Sheet(marking) : undefined;
      this.result.append(...nodes(sheet?.element, leftOutList(marking.work.left_out)));
      this.#resume = () => sheet && this.#run(marking, sheet);
      this.#resume();
    } catch (error) {
      this.result.append(mistakeElement(mistakeOf(error)));
    }
  }

  async #run(marking: Marking, sheet: Sheet): Promise<void> {
    const round = new AbortController();
    this.#round = round;
    const all = marking.results.flat();
    this.#progress.max = all.length;
    this.#progress.value = all.filter(({ kind }) => kind !== "waiting").length;
    this.#showState("marking");
    const onMarked = (row: number, column: number): void => {
      sheet.update(row, column);
      this.#progress.value += 1;
    };
    await marking.run(onMarked, round.signal);
    if (round !== this.#round) return;
    sheet.finish();
    this.#showState(marking.isDone ? "done" : "stopped");
  }

  #showState(state: "marking" | "stopped" | "done"): void {
    [this.#progress.hidden, this.#stop.hidden] = [state !== "marking", state !== "marking"];
    this.#goOn.hidden = state !== "stopped";
  }
}

export function classPage(route: Route, signal: AbortSignal): Page {
  const [desk, links] = [new Desk(route, signal), h("textarea", { rows: 2, ...VERBATIM })];
  const takeFiles = async (files: File[]): Promise<void> => desk.add(await readHandIns(files));
  const takeLinks = (): void => {
    desk.add(pasted(links.value));
    links.value = "";
  };
  const title = t("Class sheet", "クラスの進み具合");
  const about = t(
    "Every answer is marked afresh, by this device's copy of the check. Your own work is not touched, and the pupils' is not stored.",
    "提出された答えを、この端末にある答え合わせで丸つけし直します。自分のノートには混ざらず、保存もされません。",
  );
  const drop = t(
    "or drop the pupils' zips or folders here, or a zip of those",
    "各自の zip やフォルダー、それをまとめた zip を、ここにドロップもできます",
  );
  const content = [
    h("h1", {}, title),
    h("p", {}, about),
    h("div", { class: "row" }, field(t("Exercises to mark", "丸つけをする問題"), desk.choice)),
    h(
      "div",
      { class: "drop row" },
      button(t("Choose files", "ファイルを選ぶ"), () => pickFiles(takeFiles), { class: "primary" }),
      button(t("Choose a folder", "フォルダーを選ぶ"), () => pickFolder(takeFiles)),
      h("p", {}, drop),
    ),
    form(
      takeLinks,
      field(t("Or paste share links", "共有リンクをはり付けてもかまいません"), links),
      h("button", {}, t("Add the links", "リンクを追加")),
    ),
    desk.controls,
    desk.result,
    desk.shelf,
  ];
  return { title, content, takeFiles };
}
