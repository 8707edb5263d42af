// The teacher's page: who has done which exercise, and the teacher's own exercises.
// Nothing that a pupil hands in goes among the notebooks of this device.

import { pickFiles, pickFolder } from "../device/files";
import { mistakeOf } from "../engine/failure";
import { local } from "../engine/local";
import type { ClassWork, PupilWork } from "../engine/protocol";
import type { Page } from "../frame/page";
import { addToPile, type Change, changes, clearPile, piled } from "../handins/pile";
import {
  doubtList,
  forEngine,
  type Handed,
  leftOutList,
  pasted,
  readHandIns,
} from "../handins/reading";
import { behindNote } from "../packs/give-out";
import { mistakeElement } from "../results/outputs";
import { type Route, rename } from "../routes";
import { allPacks, packNamed } from "../store/packs";
import { storedSheetPack } from "../store/preferences";
import { button, type Child, field, form, h, nodes, speak, VERBATIM } from "../ui/dom";
import { icon } from "../ui/icons";
import { t } from "../words";
import { isExercise, type Lesson, lessonCells, lessonsIn, lessonsOf } from "../work/lessons";
import { Marking, type Result } from "./marking";
import { packShelf } from "./packs";
import { joining } from "./row-dialog";
import { Sheet } from "./sheet";

/** Ours, if no pack has that name. */
function exercisesOf(name: string): Lesson[] {
  const pack = packNamed(name);
  if (pack) return lessonsOf(pack).filter(({ heading }) => isExercise(heading.path));
  return lessonsIn("exercises").flatMap(({ path }) => lessonCells(path) ?? []);
}

function workOn(lessons: Lesson[]): ClassWork {
  const [files, bytes] = forEngine(piled());
  const exercises = lessons.map(({ heading, name, cells }) => ({
    path: heading.path,
    title: name ?? null,
    cells,
  }));
  const corrections = changes.map(({ correction }) => correction);
  return local("class", { files, exercises, corrections }, bytes);
}

class Desk {
  readonly choice = h("select");
  readonly behind = h("div");
  readonly shelf = h("div");
  readonly result = h("div", { class: "result" });
  readonly #progress = h("progress", { "aria-label": t("Marking", "丸つけ中") });
  readonly #stop = button([icon("stop"), t("Stop", "止める")], () => this.#round.abort(), {
    class: "stop",
  });
  readonly #goOn = button(t("Mark the rest", "残りの丸つけをする"), () => this.#resume?.());
  readonly #clear = button(t("Clear the sheet", "表を空にする"), () => {
    clearPile();
    this.#marked.clear();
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
  readonly #marked = new Map<string, Result>();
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
    this.behind.replaceChildren(...nodes(behindNote(packNamed(pack))));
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
    this.result.append(...nodes(this.#changeList()));
    try {
      const exercises = exercisesOf(this.choice.value);
      const work = workOn(exercises);
      const marking = new Marking(work, exercises, this.#marked);
      const onChange = (one: Change): void => this.#change([one]);
      const sheet = work.pupils.length > 0 ? new Sheet(marking, onChange) : undefined;
      this.result.append(...nodes(sheet?.element, this.#doubts(work), leftOutList(work.left_out)));
      this.#resume = () => sheet && this.#run(marking, sheet);
      this.#resume();
    } catch (error) {
      this.result.append(mistakeElement(mistakeOf(error)));
    }
  }

  #change(more: Change[]): void {
    changes.push(...more);
    this.#mark();
    this.result.querySelector("button")?.focus();
  }

  #changeList(): Child {
    const undo = (): void => {
      changes.pop();
      this.#change([]);
    };
    const done = changes.map(({ words }) => h("span", { class: "muted" }, words));
    const back = button(t("Undo", "もどす"), undo, { class: "small" });
    return changes.length > 0 && h("p", { class: "row" }, ...done, back);
  }

  #doubts({ doubts, pupils }: ClassWork): Child {
    const rowsOf = (names: string[]): PupilWork[] =>
      pupils.filter(({ name }) => names.includes(name));
    return doubtList(
      doubts.map(({ names, why }) => ({ rows: rowsOf(names), why })),
      ([into, ...rest]) => into && this.#change(rest.map((pupil) => joining(pupil, into))),
    );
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
    desk.behind,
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
