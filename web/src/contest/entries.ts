// The list of entries, and the ways to add to it.

import { local } from "../engine/local";
import type { ShownError, Source } from "../engine/protocol";
import { pickFiles, pickFolder } from "../files";
import { type Handed, leftOutList, pasted, readHandIns } from "../handins";
import { forgetContest } from "../store/contest";
import { allEntries, type Entry, KEY, removeEntry } from "../store/entries";
import { watch } from "../store/storage";
import { confirm } from "../ui/dialog";
import { button, type Child, field, form, h, nodes, speak, VERBATIM } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { notify } from "../ui/notices";
import { t, type Words } from "../words";
import { showEntry } from "./entry-dialog";
import { enter, type Intake, mergeNamesakes, save } from "./intake";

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
  /** By the name and code of each entry that has been looked at. */
  readonly #flaws = new Map<string, ShownError | null>();

  constructor(
    guests: string[],
    private readonly onChange: () => void,
    signal: AbortSignal,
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
    watch(KEY, () => this.#changed(), signal);
    this.#draw();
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
    const [en, ja] = [intake.repeated.join(", "), intake.repeated.join("、")];
    const repeated = t(`Already entered, unchanged: ${en}`, `同じものが、もう入っています：${ja}`);
    this.#report.replaceChildren(
      ...nodes(
        intake.repeated.length > 0 && h("p", {}, repeated),
        this.#offerToReplace(intake),
        leftOutList(intake.leftOut),
      ),
    );
    this.#changed();
    this.#report.scrollIntoView({ block: "nearest" });
    return intake;
  }

  #offerToReplace(intake: Intake): Child {
    const names = intake.namesakes.map(({ later }) => later.name);
    const question = t(
      `These came under a name that was taken: ${names.join(", ")}. Are they new versions? `,
      `前からある作戦と、名前が同じです：${names.join("、")}。書き直した作戦ですか？ `,
    );
    const replace = (): void => {
      mergeNamesakes(intake);
      offer.remove();
      this.#changed();
    };
    const label = t("Replace the earlier ones", "前の作戦と入れかえる");
    const offer = h("p", {}, question, button(label, replace, { class: "small" }));
    return names.length > 0 && offer;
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
    this.#draw();
    this.onChange();
  }

  #draw(): void {
    const items = this.#named().flatMap(([name, entry]) =>
      "id" in entry ? this.#item(name, entry) : [],
    );
    const count = items.length;
    this.#list.replaceChildren(...items);
    speak(this.#count, t(`Entries so far: ${count}`, `集まった作戦：${count}`));
    this.#clear.hidden = count === 0;
  }

  #flawOf({ name, source }: Entry): ShownError | null {
    const key = JSON.stringify([name, source]);
    if (!this.#flaws.has(key)) this.#flaws.set(key, local("flaw", { name, source }));
    return this.#flaws.get(key) ?? null;
  }

  /** Says what was done to an entry, with a way back to it as it was. */
  #done(words: Words, old: Entry): void {
    this.#changed();
    this.element.querySelector("button")?.focus({ preventScroll: true });
    const undo = (): void => {
      save(old);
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
      button(label, () => showEntry(entry, flaw, change), { title }),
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
