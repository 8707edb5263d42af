// Checking a strategy, playing it, and handing it in.

import type { DuelSetup, Piece } from "../engine/protocol";
import { keptGame } from "../play/memory";
import { Outputs } from "../results/outputs";
import { button, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { say, t } from "../words";
import { codeOf, importable } from "../work/shelf";
import { definesStrategy } from "../work/signature";
import type { CodeCell } from "./code-cell";
import { handIn } from "./hand-in";
import type { Notebook } from "./notebook";
import { ReportNote } from "./report-note";
import { showShareLink } from "./sharing";

const PLACE = "strategy";

/** Puts its panel under the cell that defines `strategy`, once there is one. */
export function offerStrategyTools(notebook: Notebook): void {
  const [{ runner, draft }, outputs] = [notebook, new Outputs()];
  const code = (): Piece[] => codeOf(draft.content.cells);
  const note = new ReportNote(notebook);
  const check = async (): Promise<void> => {
    await runner.perform(outputs, async (listener) => {
      const request = {
        name: say(t("this notebook", "このノート")),
        cells: code(),
        files: importable(code(), draft.content.carried),
      };
      note.begin();
      await runner.session.ask("check", request, listener);
      return true;
    });
    outputs.element.scrollIntoView({ block: "nearest" });
  };
  const game = (): Omit<DuelSetup, "seed"> => {
    const [against, opponent] = [say(t("Your strategy", "あなたの作戦")), code()];
    note.begin();
    const files = importable(opponent, draft.content.carried);
    return { challenge: { position: "", second: false, against }, opponent, files };
  };
  const play = (resumes: boolean): void => {
    outputs.begin();
    outputs.element.append(runner.board({ game, place: PLACE, resumes }));
  };
  const panel = h(
    "div",
    { class: "panel strategy" },
    h(
      "div",
      { class: "row" },
      button([icon("check"), t("Check", "チェック")], check, { class: "primary" }),
      button(t("Play against it", "この作戦と対戦"), () => play(false)),
    ),
    note.element,
    h("div", { "aria-live": "polite" }, outputs.element),
    ...handIn(draft, (name, cells) => showShareLink(draft, name, cells)),
  );
  const host = (): CodeCell | undefined => {
    const cells = notebook.codeCells;
    // A misspelt name is just when Check is needed.
    const usual = draft.lesson?.startsWith("strategies/") ? cells[0] : undefined;
    return cells.filter(({ piece }) => definesStrategy(piece)).at(-1) ?? usual;
  };
  notebook.attach(panel, host);
  // Code that came in a link runs only when it is asked to, and a kept game was asked for.
  if (host() && keptGame(PLACE)) play(true);
}
