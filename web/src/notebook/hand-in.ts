// Handing a strategy in: under a nickname, and with a warning if it cannot run.

import { local } from "../engine/local";
import type { Piece, ShownError } from "../engine/protocol";
import { download, fileName } from "../files";
import { script, signature } from "../scripts";
import { storedNickname } from "../store/preferences";
import { codeOf } from "../store/shelf";
import { choose, dialog } from "../ui/dialog";
import { button, type Child, field, form, h, input, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { mistakeElement } from "../ui/outputs";
import { say, t, type Words } from "../words";

const NICKNAME = t("Nickname for the contest", "大会でのニックネーム");
export const OWN_NICKNAME: Words = t("Nickname on what I hand in", "提出するときのニックネーム");
const WOULD_FORFEIT = t(
  "As it is, this strategy cannot run, and would lose every game of a contest.",
  "このままでは作戦が動かないので、大会では全部の対戦で負けになります。",
);

export function definesStrategy({ kind, text }: Piece): boolean {
  return kind === "code" && /\b(fn|let|const)\s+strategy\b/.test(text.normalize("NFKC"));
}

/** A contest reads every cell, so a mistake in any of them stops the strategy. */
function flawIn(cells: Piece[]): ShownError | null {
  const isCommand = (text: string): boolean => /^\s*[:：]/.test(text);
  const code = codeOf(cells).filter(({ text }) => !isCommand(text));
  const source = { cells: code.map(({ text }): [string, number] => [text, 1]) };
  return local("flaw", { name: say(t("this notebook", "このノート")), source });
}

function warningOf(flaw: ShownError): Child[] {
  return [h("p", { class: "caution" }, WOULD_FORFEIT), mistakeElement(flaw)];
}

/** Nothing, unless the cells have a strategy that cannot run. */
export function strategyWarning(cells: Piece[]): Child[] {
  const flaw = cells.some(definesStrategy) && flawIn(cells);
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
export function aboutHandIn(cells: Piece[], again: () => unknown): Child[] {
  const isAnswer = cells.some(({ check }) => check);
  if (!isAnswer && !cells.some(definesStrategy)) return [];
  const { nickname } = signature();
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
  const named = t(`It carries your nickname: ${nickname}`, `ニックネーム：${nickname}`);
  const unnamed = t(
    "It has no nickname, so nobody can tell whose it is. ",
    "ニックネームがないので、だれのものかわかりません。",
  );
  const mend = button(t("Choose a nickname", "ニックネームを決める"), askForOne, {
    class: "small",
  });
  return [
    nickname ? h("p", {}, named) : h("p", { class: "caution" }, unnamed, mend),
    ...strategyWarning(cells),
  ];
}

async function saveFile(name: string, cells: Piece[]): Promise<void> {
  const flaw = flawIn(cells);
  const answers = {
    mend: t("Mend it first", "先に直す"),
    save: t("Save it as it is", "このまま保存"),
  };
  const title = t("There is a mistake in the code", "コードにまちがいがあります");
  if (flaw && (await choose(title, warningOf(flaw), answers)) !== "save") return;
  download(`${name}.rhai`, script(cells, signature()));
}

/** `share` shows a link to the code under that name. */
export function handIn(code: () => Piece[], share: (name: string) => unknown): HTMLElement[] {
  const [nickname, reminder] = [nicknameInput(), h("p", { role: "alert" })];
  nickname.addEventListener("input", () => speak(reminder, ""));
  const named = (hand: (name: string) => unknown) => (): void => {
    if (nickname.value.trim()) {
      hand(fileName(nickname.value));
    } else {
      speak(reminder, t("Choose a nickname first.", "先に、ニックネームを決めてください。"));
      nickname.focus();
    }
  };
  const save = named((name) => saveFile(name, code()));
  const row = h(
    "div",
    { class: "row" },
    field(NICKNAME, nickname),
    button([icon("download"), t("Save as a file", "ファイルに保存")], save),
    button([icon("qr"), t("Share link", "共有リンク")], named(share)),
  );
  return [row, reminder];
}
