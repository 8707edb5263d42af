// A pupil's game as a notebook that is the outline of a paper.

import type { Piece } from "../engine/protocol";
import { written } from "../play/table";
import { say, t, type Words } from "../words";
import { GAME, rulesCode, solveCode, startOf } from "./code";
import type { Design } from "./design";
import { endingInWords, movesInWords } from "./wording";

/** What the pupil marked, and what they got wrong if they have checked. */
export interface Attempt {
  marked: string[];
  wrong: string[] | undefined;
}

function section(heading: Words, ...paragraphs: (Words | string)[]): Piece {
  return { kind: "markdown", text: [`## ${say(heading)}`, ...paragraphs.map(say)].join("\n\n") };
}

/** A place where the pupil is to write. */
function blank({ en, ja }: Words): Words {
  return t(`(${en})`, `（${ja}）`);
}

function attemptInWords({ marked, wrong }: Attempt): Words[] {
  if (marked.length === 0) return [];
  const [guessed, missed] = [marked.join(", "), wrong?.join(", ")];
  const guess = t(
    `I guessed that these are winning forms: ${guessed}.`,
    `${guessed} が必勝型だと予想しました。`,
  );
  if (missed === undefined) return [guess];
  const outcome = missed
    ? t(`I was wrong about ${missed}.`, `答え合わせをすると、${missed} がちがっていました。`)
    : t(
        "That was right for every position in the table.",
        "表にある形は、ぜんぶ当たっていました。",
      );
  return [guess, outcome];
}

function searchCode(design: Design): string {
  const heaps = startOf(design).length;
  if (heaps === 2) return `grid(12, |a, b| is_losing_by_search(${GAME}.position(a, b)))`;
  const largest = design.twist === "count" ? design.goal : heaps === 1 ? 40 : 5;
  return `losing_positions(${GAME}, ${heaps}, ${largest})`;
}

export function outline(design: Design, attempt: Attempt): Piece[] {
  const start = written(startOf(design));
  const code = (text: string): Piece => ({ kind: "code", text });
  const secondNumber = t(
    "The second number of a position is what was taken last, and 0 before the first move.",
    "形の2つめの数は、すぐ前に取った数です（はじめは0）。",
  );
  return [
    section(
      t("Why I made this game", "このゲームを作ったわけ"),
      blank(t("Write what made you curious.", "何が気になったのかを書きましょう。")),
    ),
    section(
      t("The rules", "ルール"),
      movesInWords(design),
      endingInWords(design.lastWins),
      t(`A game starts from ${start}.`, `はじめの形は ${start} です。`),
      ...(design.twist === "fresh" ? [secondNumber] : []),
    ),
    code(rulesCode(design)),
    section(
      t("My guess", "予想"),
      t(
        "A winning form is a position that wins for whoever hands it over.",
        "相手に渡せば必ず勝てる形を、必勝型とよびます。",
      ),
      ...attemptInWords(attempt),
      blank(t("Write the pattern that you saw.", "見つけたきまりを書きましょう。")),
    ),
    section(
      t("The small positions", "小さい形を調べる"),
      t(
        "The computer tried every move, and found these winning forms.",
        "コンピューターですべての手をためして、必勝型を調べました。",
      ),
    ),
    code(searchCode(design)),
    section(t("The theorem, and why it is true", "定理と、正しいわけ")),
    code(solveCode(design)),
    section(
      t("What I found", "わかったこと"),
      blank(
        t(
          "Explain in your own words how to win, and which rule you would change next.",
          "勝ち方を自分の言葉で説明して、次に変えてみたいルールも書きましょう。",
        ),
      ),
    ),
  ];
}
