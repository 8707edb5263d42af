// Checking a strategy, playing it, and handing it in.

import { script } from "../backup";
import type { Piece } from "../engine/protocol";
import { download, fileName } from "../files";
import { importable } from "../store/draft";
import { storedNickname } from "../store/preferences";
import { button, field, h, input, speak } from "../ui/dom";
import { icon } from "../ui/icons";
import { Outputs } from "../ui/outputs";
import { say, t } from "../words";
import type { CodeCell } from "./code-cell";
import { showShareLink } from "./file-dialog";
import type { Notebook } from "./notebook";

export function definesStrategy({ kind, text }: Piece): boolean {
  return kind === "code" && /\b(fn|let|const)\s+strategy\b/.test(text.normalize("NFKC"));
}

function handIn(code: () => Piece[]): HTMLElement[] {
  const nickname = input({ value: storedNickname.get() ?? "", maxlength: 24, size: 12 });
  const reminder = h("p", { role: "alert" });
  nickname.addEventListener("input", () => {
    storedNickname.set(nickname.value);
    speak(reminder, "");
  });
  const named = (hand: (name: string) => void) => (): void => {
    if (nickname.value.trim()) {
      // A link's entry gets the name that its file would have had.
      hand(fileName(nickname.value));
    } else {
      speak(reminder, t("Choose a nickname first.", "先に、ニックネームを決めてください。"));
      nickname.focus();
    }
  };
  const saveFile = named((name) => download(`${name}.rhai`, script(code())));
  const share = named((name) => showShareLink(name, code()));
  const row = h(
    "div",
    { class: "row" },
    field(t("Nickname for the contest", "大会でのニックネーム"), nickname),
    button([icon("download"), t("Save as a file", "ファイルに保存")], saveFile),
    button([icon("qr"), t("Share link", "共有リンク")], share),
  );
  return [row, reminder];
}

/** Puts its panel under the cell that defines `strategy`, once there is one. */
export function offerStrategyTools(notebook: Notebook): void {
  const [{ runner, draft }, outputs] = [notebook, new Outputs()];
  const code = (): Piece[] => draft.content.cells.filter(({ kind }) => kind === "code");
  const check = async (): Promise<void> => {
    await runner.perform(outputs, async (listener) => {
      const request = {
        name: say(t("this notebook", "このノート")),
        cells: code(),
        files: importable(code()),
      };
      await runner.session.ask("check", request, listener);
      return true;
    });
    outputs.element.scrollIntoView({ block: "nearest" });
  };
  const play = (): void => {
    const [challenge, opponent] = [
      { against: say(t("Your strategy", "あなたの作戦")) },
      structuredClone(code()),
    ];
    outputs.begin();
    outputs.element.append(runner.board({ challenge, opponent, files: importable(opponent) }));
  };
  const panel = h(
    "div",
    { class: "panel strategy" },
    h(
      "div",
      { class: "row" },
      button([icon("check"), t("Check", "チェック")], check, { class: "primary" }),
      button(t("Play against it", "この作戦と対戦"), play),
    ),
    h("div", { "aria-live": "polite" }, outputs.element),
    ...handIn(code),
  );
  const host = (): CodeCell | undefined => {
    const cells = notebook.codeCells;
    // A misspelt name is just when Check is needed.
    const usual = draft.lesson?.startsWith("strategies/") ? cells[0] : undefined;
    return cells.filter(({ piece }) => definesStrategy(piece)).at(-1) ?? usual;
  };
  notebook.attach(panel, host);
}
