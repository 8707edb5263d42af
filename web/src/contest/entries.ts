// The list of entries, and the ways to add to it.

import { pickFiles, pickFolder } from "../device/files";
import { local } from "../engine/local";
import type { ShownError, Source } from "../engine/protocol";
import { enter, type Intake, join, save } from "../handins/intake";
import { doubtList, type Handed, leftOutList, pasted, readHandIns } from "../handins/reading";
import { flawOf, type Game } from "../handins/trial";
import { forgetContest } from "../store/contest";
import { allEntries, type Entry, KEY, removeEntry } from "../store/entries";
import { watch } from "../store/storage";
import { confirm } from "../ui/dialog";
import { button, type Child, field, form, h, nodes, speak, VERBATIM } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { notify } from "../ui/notices";
import { t, type Words } from "../words";
import { showEntry } from "./entry-dialog";

const READY_MADE: Record<string, Words> = {
  father: t("The father (father)", "お父さん（father）"),
  children: t("The twins (children)", "ふたご（children）"),
  random: t("The random player (random)", "でたらめさん（random）"),
};

export class Entries {
  readonly element: HTMLElement;
  readonly #list = h("ul", { class: "entries" });
  readonly #count = h("p", { role: "status", class: "grow" });
  /** What became of the latest hand-ins. */
  readonly #report = h("div", { role: "alert" });
  readonly #clear = button(t("Remove all", "すべてはずす"), () => this.#askToClear());
  readonly #links = h("textarea", { rows: 2, ...VERBATIM });
  readonly #boxes = Object.keys(READY_MADE).map((value) => h("input", { type: "checkbox", value }));
  /** By the game and the code of each entry that has been tried, or is being tried. */
  readonly #flaws = new Map<string, ShownError | null>();
  #drawDoubts: (() => void) | undefined;

  constructor(
    guests: string[],
    /** Undefined while the settings cannot be read. */
    private readonly game: () => Game | undefined,
    private readonly onChange: () => void,
    private readonly signal: AbortSignal,
  ) {
    const take = (files: File[]): unknown => this.takeFiles(files);
    const choices = this.#boxes.map((box) =>
      h("label", { class: "choice" }, box, READY_MADE[box.value]),
    );
    for (const box of this.#boxes) {
      box.checked = guests.includes(box.value);
      box.addEventListener("change", () => this.#changed());
    }
    const dropping = t(
      "or drop them here: files, folders or zips",
      "ファイル・フォルダー・zip を、ここにドロップもできます",
    );
    this.element = h(
      "section",
      {},
      h("h2", {}, t("Entries", "出場する作戦")),
      h(
        "div",
        { class: "drop row" },
        button(t("Choose files", "ファイルを選ぶ"), () => pickFiles(take)),
        button(t("Choose a folder", "フォルダーを選ぶ"), () => pickFolder(take)),
        h("p", {}, dropping),
      ),
      form(
        () => this.takeLinks(),
        field(t("Or paste share links", "共有リンクをはり付けてもかまいません"), this.#links),
        h("button", {}, t("Add the links", "リンクを追加")),
      ),
      this.#report,
      h("div", { class: "row" }, this.#count, this.#clear),
      this.#list,
      h("fieldset", { class: "row" }, h("legend", {}, t("Guests", "ゲスト")), ...choices),
    );
    // The first click of a double one may move the list under the pointer, or another entry up.
    const ignoreRepeat = (event: MouseEvent): unknown =>
      event.detail > 1 && event.stopPropagation();
    this.element.addEventListener("click", ignoreRepeat, true);
    watch(KEY, () => this.#changed(), signal);
    this.draw();
  }

  /** Under names that all differ. The guests come first, and so keep theirs. */
  all(): [string, Source][] {
    return this.#named().map(([name, { source }]) => [name, source]);
  }

  guests(): string[] {
    return this.#boxes.filter((box) => box.checked).map((box) => box.value);
  }

  async takeFiles(files: File[]): Promise<void> {
    this.#take(await readHandIns(files));
  }

  /** Returns whether nothing was left out. Text with no link at all stays in the box. */
  takeLinks(): boolean {
    if (!this.#links.value.trim()) return true;
    const { leftOut } = this.#take(pasted(this.#links.value));
    if (leftOut.every(({ what }) => what !== "")) this.#links.value = "";
    return leftOut.length === 0;
  }

  #take(handed: Handed[]): Intake {
    const intake = enter(handed);
    const { added, replaced, repeated, kept, leftOut } = intake;
    const line = (entries: Entry[], { en, ja }: Words, ...more: Child[]): Child => {
      const names = entries.map(({ name }) => name);
      const words = t(`${en}: ${names.join(", ")} `, `${ja}：${names.join("、")} `);
      return names.length > 0 && h("p", {}, words, ...more);
    };
    const undo = (): void => {
      added.forEach(removeEntry);
      replaced.forEach(save);
      this.#report.replaceChildren();
      this.#changed();
    };
    const back = button(t("Undo this round", "今回の追加を取り消す"), undo, { class: "small" });
    this.#report.replaceChildren(
      ...nodes(
        line(replaced, t("Replaced by a newer version", "新しい作戦に入れかえました"), back),
        line(
          kept,
          t("Kept, as the entry is the newer", "今の作戦のほうが新しいので、そのままです"),
        ),
        line(repeated, t("Already entered, unchanged", "同じものが、もう入っています")),
        this.#doubts(intake),
        leftOutList(leftOut),
      ),
    );
    this.#changed();
    this.#report.scrollIntoView({ block: "nearest" });
    return intake;
  }

  /** Shows those whose entries are all still there. */
  #doubts({ doubts }: Intake): HTMLElement {
    const element = h("div");
    const draw = (): void => {
      const all = allEntries();
      const open = doubts
        .map(({ entries, why }) => ({
          rows: entries.flatMap(({ id }) => all.filter((one) => one.id === id)),
          why,
        }))
        .filter(({ rows }) => rows.length > 1);
      element.replaceChildren(...nodes(doubtList(open, (rows) => this.#join(rows))));
    };
    this.#drawDoubts = draw;
    return element;
  }

  /** Joins the rest to the first. */
  #join(entries: Entry[]): void {
    const [first, ...rest] = entries;
    for (const entry of rest) join(entry, allEntries().find(({ id }) => id === first?.id) ?? entry);
    const names = entries.map(({ name }) => name);
    this.#done(
      t(`Joined ${names.join(", ")}.`, `${names.join("、")} をまとめました。`),
      ...entries,
    );
  }

  #named(): [string, Entry | { source: Source }][] {
    const all = [
      ...this.guests().map((name) => ({ name, source: { ready_made: name } })),
      ...allEntries(),
    ];
    const names = local("names", { names: all.map(({ name }) => name) });
    return all.map((entry, index) => [names[index] ?? "", entry]);
  }

  #changed(): void {
    this.draw();
    this.onChange();
  }

  draw(): void {
    this.#drawDoubts?.();
    const items = this.#named().flatMap(([name, entry]) =>
      "id" in entry ? this.#item(name, entry) : [],
    );
    const count = items.length;
    this.#list.replaceChildren(...items);
    speak(this.#count, t(`Entries so far: ${count}`, `集まった作戦：${count}`));
    this.#clear.hidden = count === 0;
  }

  /** Null until its trial has found a flaw, when the list is drawn again. */
  #flawOf({ name, source }: Entry): ShownError | null {
    const game = this.game();
    const key = JSON.stringify([name, source, game]);
    if (game && !this.#flaws.has(key)) {
      this.#flaws.set(key, null);
      void flawOf(name, source, game).then((flaw) => {
        this.#flaws.set(key, flaw);
        if (flaw && !this.signal.aborted) this.draw();
      });
    }
    return this.#flaws.get(key) ?? null;
  }

  /** Says what was done to some entries, with a way back to them as they were. */
  #done(words: Words, ...old: Entry[]): void {
    this.#changed();
    this.element.querySelector("button")?.focus({ preventScroll: true });
    const undo = (): void => {
      old.forEach(save);
      this.#changed();
    };
    notify(words, { topic: "entry", action: [t("Undo", "もどす"), undo] });
  }

  #item(name: string, entry: Entry): HTMLElement {
    const flaw = this.#flawOf(entry);
    const remove = (): void => {
      removeEntry(entry);
      this.#done(t(`Removed ${name}.`, `${name} をはずしました。`), entry);
    };
    const change = (changed: Entry): void => {
      save(changed);
      const words =
        changed.name === entry.name
          ? t(`Updated ${name}.`, `${name} を更新しました。`)
          : t(`${name} is now ${changed.name}.`, `${name} の名前を ${changed.name} にしました。`);
      this.#done(words, entry);
    };
    const label = [h("bdi", {}, name), flaw && h("small", {}, t("⚠ cannot run", "⚠ 動きません"))];
    const title = t("Rename or replace", "名前を変える・入れかえる");
    return h(
      "li",
      { class: flaw !== null && "flawed" },
      button(label, () => showEntry(entry, flaw, change, (into) => this.#join([into, entry])), {
        title,
      }),
      iconButton("close", t(`Remove ${name}`, `${name} をはずす`), remove),
    );
  }

  #askToClear(): void {
    const detail = t(
      "The standings go too. The pupils' own files and links are not touched.",
      "順位表も消えます。もとのファイルやリンクは、そのまま残ります。",
    );
    confirm(t("Remove all entries?", "すべてはずしますか？"), detail, t("Remove", "はずす"), () => {
      allEntries().forEach(removeEntry);
      forgetContest();
      this.#report.replaceChildren();
      this.#changed();
    });
  }
}
