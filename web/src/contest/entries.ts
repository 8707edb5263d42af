// Gathering the entries: files, links and ready-made players.

import { explain } from "../engine/failure";
import { local } from "../engine/local";
import type { Source } from "../engine/protocol";
import { baseName, isScript, type Opened, pickFiles, readFiles, reportAll, stem } from "../files";
import type { Route } from "../routes";
import { asFile, type Shared, takeShares } from "../share";
import { allEntries, type Entry, KEY, keepEntry, newEntry, removeEntry } from "../store/entries";
import { watch } from "../store/storage";
import { confirm } from "../ui/dialog";
import { button, field, form, h, speak, VERBATIM } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { notify } from "../ui/notices";
import { say, t, type Words } from "../words";

const READY_MADE: Record<string, Words> = {
  father: t("The father (father)", "お父さん（father）"),
  children: t("The twins (children)", "ふたご（children）"),
  random: t("The random player (random)", "でたらめさん（random）"),
};

/** It is numbered now, so that it keeps its name when another is removed. */
function add(wanted: string, { path, bytes }: Opened): void {
  const names = [...allEntries().map(({ name }) => name), wanted];
  const name = local("names", { names }).at(-1) ?? wanted;
  if (!keepEntry(newEntry(name, local("entry", { name: baseName(path) }, bytes)))) return;
  const unsaved = t(
    "The browser cannot store the entries. They last until this page is closed.",
    "作戦をブラウザーに保存できません。このページをとじるまでは使えます。",
  );
  notify(unsaved, { topic: "entries", isTrouble: true });
}

export function addShared(shared: Shared): void {
  add(shared.name.trim() || "?", asFile(shared));
}

export class Entries {
  readonly element: HTMLElement;
  readonly #list = h("ul", { class: "entries" });
  readonly #count = h("p", { role: "status", class: "grow" });
  readonly #clear = button(t("Remove all", "すべてはずす"), () => this.#askToClear());
  readonly #links = h("textarea", { rows: 2, ...VERBATIM });
  readonly #boxes = Object.keys(READY_MADE).map((value) => h("input", { type: "checkbox", value }));

  constructor({ guests = "" }: Route, signal: AbortSignal) {
    const choose = (): void => pickFiles((files) => this.takeFiles(files));
    const choices = this.#boxes.map((box) =>
      h("label", { class: "choice" }, box, READY_MADE[box.value]),
    );
    for (const box of this.#boxes) {
      box.checked = guests.split(",").includes(box.value);
      box.addEventListener("change", () => this.#draw());
    }
    this.element = h(
      "section",
      {},
      h("h2", {}, t("Entries", "出場する作戦")),
      h(
        "div",
        { class: "drop row" },
        button(t("Choose files", "ファイルを選ぶ"), choose),
        h(
          "p",
          {},
          t(
            "or drop them here: .rhai, .ipynb or .zip",
            "ここにドロップもできます（.rhai・.ipynb・.zip）",
          ),
        ),
      ),
      form(
        () => this.takeLinks(),
        field(t("Or paste share links", "共有リンクをはり付けてもかまいません"), this.#links),
        h("button", {}, t("Add the links", "リンクを追加")),
      ),
      h("div", { class: "row" }, this.#count, this.#clear),
      this.#list,
      h("fieldset", { class: "row" }, h("legend", {}, t("Guests", "ゲスト")), ...choices),
    );
    watch(KEY, () => this.#draw(), signal);
    this.#draw();
  }

  /** Under names that all differ. The guests come first, and so keep theirs. */
  all(): [string, Source][] {
    return this.#named().map(([name, { source }]) => [name, source]);
  }

  async takeFiles(files: File[]): Promise<void> {
    const troubles: string[] = [];
    for (const file of await readFiles(files)) {
      const { path } = file;
      const leftOut = t(
        `${path} is left out. An entry's name ends in .rhai or .ipynb.`,
        `${path} は出場しません。出場できるのは、名前が .rhai か .ipynb で終わるファイルです。`,
      );
      if (isScript(path)) add(stem(path), file);
      else troubles.push(say(leftOut));
    }
    reportAll(troubles);
    this.#draw();
  }

  /** Returns whether the box is left empty. */
  takeLinks(): boolean {
    const text = this.#links.value;
    const [rest, errors] = takeShares(text, addShared);
    const left = t(
      "What is left in the box was not added.",
      "入力らんに残っているものは、追加されていません。",
    );
    const none = t("There is no share link in that text.", "共有リンクが見つかりません。");
    const isDone = errors.length === 0 && (rest !== text || !text.trim());
    this.#links.value = isDone ? "" : rest;
    const reasons = errors.length > 0 ? new Set(errors.map(explain)) : [say(none)];
    if (!isDone) reportAll([...reasons, say(left)]);
    this.#draw();
    return isDone;
  }

  /** The ticked guests, for the address. */
  route(): Route {
    const guests = this.#guests().join(",");
    return guests ? { guests } : {};
  }

  #guests(): string[] {
    return this.#boxes.filter((box) => box.checked).map((box) => box.value);
  }

  #named(): [string, Entry | { source: Source }][] {
    const all = [
      ...this.#guests().map((name) => ({ name, source: { ready_made: name } })),
      ...allEntries(),
    ];
    const names = local("names", { names: all.map(({ name }) => name) });
    return all.map((entry, index) => [names[index] ?? "", entry]);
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

  #item(name: string, entry: Entry): HTMLElement {
    const remove = (): void => {
      removeEntry(entry);
      this.#draw();
      this.element.querySelector("button")?.focus({ preventScroll: true });
      const undo = (): void => {
        keepEntry(entry);
        this.#draw();
      };
      notify(t(`Removed ${name}.`, `${name} をはずしました。`), {
        action: [t("Undo", "もどす"), undo],
      });
    };
    const label = t(`Remove ${name}`, `${name} をはずす`);
    return h("li", {}, h("bdi", {}, name), iconButton("close", label, remove));
  }

  #askToClear(): void {
    const detail = t(
      "The pupils' own files and links are not touched.",
      "もとのファイルやリンクは、そのまま残ります。",
    );
    confirm(t("Remove all entries?", "すべてはずしますか？"), detail, t("Remove", "はずす"), () => {
      allEntries().forEach(removeEntry);
      this.#draw();
    });
  }
}
