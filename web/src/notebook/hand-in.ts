// Handing a strategy in: under a nickname, and with a warning if it cannot run.

import { download, fileName } from "../device/files";
import { local } from "../engine/local";
import type { Piece, ShownError, Source } from "../engine/protocol";
import { flawOf, type Game } from "../handins/trial";
import { mistakeElement } from "../results/outputs";
import type { Draft } from "../store/draft";
import { storedNickname, storedOwnEntry } from "../store/preferences";
import { choose, dialog } from "../ui/dialog";
import { button, type Child, field, form, h, input, nodes, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { say, t, type Words } from "../words";
import { script } from "../work/scripts";
import { codeOf, importable } from "../work/shelf";
import { definesStrategy, nickname, signature } from "../work/signature";

const NICKNAME = t("Nickname for the contest", "大会でのニックネーム");
export const OWN_NICKNAME: Words = t("Nickname on what I hand in", "提出するときのニックネーム");
const THIS_NOTEBOOK = t("this notebook", "このノート");
const WOULD_FORFEIT = t(
  "As it is, this strategy cannot run, and would lose every game of a contest.",
  "このままでは作戦が動かないので、大会では全部の対戦で負けになります。",
);

/** A contest reads every cell, so a mistake in any of them stops the strategy. */
function sourceOf(cells: Piece[]): Source {
  const isCommand = (text: string): boolean => /^\s*[:：]/.test(text);
  const code = codeOf(cells).filter(({ text, error }) => !isCommand(text) && !error);
  return { cells: code.map(({ text }): [string, number] => [text, 1]) };
}

/** The game that the pupil says that it is for. An exercise's own game is not a contest's. */
function gameOf(cells: Piece[]): Game {
  const code = codeOf(cells).filter(({ check }) => !check);
  const text = code.map(({ text }) => text.normalize("NFKC")).join("\n");
  const heaps = /^\s*const\s+HEAPS\s*=\s*(\d+)\s*;/m.exec(text)?.[1];
  const rules = /^\s*const\s+RULES\b/m.test(text) ? "rules.rhai" : null;
  const files = rules ? { ...importable(code), rules: code } : {};
  return { rules, files, heaps: heaps ? Number(heaps) : null, max: null };
}

function tryOut(cells: Piece[]): Promise<ShownError | null> {
  return flawOf(say(THIS_NOTEBOOK), sourceOf(cells), gameOf(cells));
}

function warningOf(flaw: ShownError): Child[] {
  return [h("p", { class: "caution" }, WOULD_FORFEIT), mistakeElement(flaw)];
}

/** Nothing, unless the cells have a strategy that cannot be read. None of it is run. */
export function strategyWarning(cells: Piece[]): Child[] {
  const request = { name: say(THIS_NOTEBOOK), source: sourceOf(cells) };
  const flaw = cells.some(definesStrategy) && local("flaw", request);
  return flaw ? warningOf(flaw) : [];
}

export function nicknameInput(): HTMLInputElement {
  const value = storedNickname.get() ?? "";
  const element = input({ value, maxlength: 24, size: 12, class: "nickname" });
  element.addEventListener("input", () => {
    storedNickname.set(element.value);
    for (const other of document.querySelectorAll<HTMLInputElement>("input.nickname")) {
      if (other !== element) other.value = element.value;
    }
  });
  return element;
}

/** What the dialog of a link says of a strategy or an answer in it. `again` makes the link afresh. */
export function aboutHandIn(draft: Draft, again: () => unknown): Child[] {
  const [{ cells }, isEntry] = [draft.content, storedOwnEntry.get() === draft.id];
  const isAnswer = cells.some(({ check }) => check);
  if (!isAnswer && !isEntry && !cells.some(definesStrategy)) return [];
  const warning = h("div", { role: "alert" });
  // Code that has only come in a link is not run unasked.
  if (isEntry || (!isAnswer && draft.state !== "new")) {
    void tryOut(cells).then((flaw) => flaw && warning.append(...nodes(...warningOf(flaw))));
  }
  const askForOne = (): void => {
    for (const open of document.querySelectorAll("dialog")) open.close();
    const done = (): void => {
      element.close();
      again();
    };
    const label = t("Make the link", "リンクを作る");
    const element = dialog(
      t("Choose a nickname", "ニックネームを決める"),
      form(
        done,
        field(isAnswer ? OWN_NICKNAME : NICKNAME, nicknameInput()),
        h("button", { class: "primary" }, label),
      ),
    );
  };
  const named = t(`It carries your nickname: ${nickname()}`, `ニックネーム：${nickname()}`);
  const unnamed = t(
    "It has no nickname, so nobody can tell whose it is. ",
    "ニックネームがないので、だれのものかわかりません。",
  );
  const mend = button(t("Choose a nickname", "ニックネームを決める"), askForOne, {
    class: "small",
  });
  return [nickname() ? h("p", {}, named) : h("p", { class: "caution" }, unnamed, mend), warning];
}

async function saveFile(name: string, cells: Piece[], draft: Draft): Promise<void> {
  const flaw = await tryOut(cells);
  const answers = {
    mend: t("Mend it first", "先に直す"),
    save: t("Save it as it is", "このまま保存"),
  };
  const title = t("There is a mistake in the code", "コードにまちがいがあります");
  if (flaw && (await choose(title, warningOf(flaw), answers)) !== "save") return;
  download(`${name}.rhai`, script(cells, signature(draft)));
}

/** Says which of several strategies a zip of all the pupil's work enters. */
function entryBox({ id }: Draft): HTMLInputElement {
  const box = h("input", { type: "checkbox", checked: storedOwnEntry.get() === id });
  box.addEventListener("change", () => storedOwnEntry.set(box.checked ? id : null));
  return box;
}

/** `share` shows a link to the code under that name. To hand a strategy in is also to choose it. */
export function handIn(
  draft: Draft,
  share: (name: string, code: Piece[]) => unknown,
): HTMLElement[] {
  const [name, reminder, box] = [nicknameInput(), h("p", { role: "alert" }), entryBox(draft)];
  name.addEventListener("input", () => speak(reminder, ""));
  const named = (hand: typeof share) => (): void => {
    if (!name.value.trim()) {
      speak(reminder, t("Choose a nickname first.", "先に、ニックネームを決めてください。"));
      name.focus();
      return;
    }
    if (!box.checked) box.click();
    hand(fileName(name.value), codeOf(draft.content.cells.filter(({ model }) => !model)));
  };
  const save = named((name, code) => saveFile(name, code, draft));
  const row = h(
    "div",
    { class: "row" },
    field(NICKNAME, name),
    button([icon("download"), t("Save as a file", "ファイルに保存")], save),
    button([icon("qr"), t("Share link", "共有リンク")], named(share)),
    h("label", { class: "choice" }, box, t("This is my entry", "この作戦で出場する")),
  );
  return [row, reminder];
}
