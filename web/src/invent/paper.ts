// A pupil's game as a notebook that is the outline of a paper.

import type { Piece } from "../engine/protocol";
import { written } from "../play/table";
import { say, t, type Words } from "../words";
import { GAME, rulesCode, solveCode, startOf } from "./code";
import type { Design } from "./design";
import type { Attempt } from "./guesses";
import { endingInWords, movesInWords } from "./wording";

function section(heading: Words, ...paragraphs: (Words | string)[]): Piece {
  return { kind: "markdown", text: [`## ${say(heading)}`, ...paragraphs.map(say)].join("\n\n") };
}

/** A place where the pupil is to write. */
function blank({ en, ja }: Words): Words {
  return t(`(${en})`, `（${ja}）`);
}

function attemptInWords({ marked = [], wrong }: Partial<Attempt>): Words[] {
  if (marked.length === 0) return [];
  const guessed = marked.join(", ");
  const guess = t(
    `I guessed that these are winning forms: ${guessed}.`,
    `${guessed} が必勝型だと予想しました。`,
  );
  if (wrong === undefined) return [guess];
  const tooMany = wrong.filter((position) => marked.includes(position)).join(", ");
  const missed = wrong.filter((position) => !marked.includes(position)).join(", ");
  const outcomes = [
    wrong.length === 0 &&
      t(
        "That was right for every position in the table.",
        "表にある形は、ぜんぶ当たっていました。",
      ),
    tooMany &&
      t(
        `These turned out not to be: ${tooMany}.`,
        `でも、${tooMany} は必勝型ではありませんでした。`,
      ),
    missed && t(`I missed these winning forms: ${missed}.`, `見のがした必勝型は、${missed} です。`),
  ];
  return [guess, ...outcomes.filter((outcome) => typeof outcome === "object")];
}

/** What the numbers of a position are, by the letters that the theorem will give them. */
function positionInWords({ twist, start }: Design): Words {
  if (twist === "count") {
    return t("A position is the total so far.", "形は、それまでの合計で表します。");
  }
  if (twist === "fresh") {
    return t(
      "A position is the number of stones, and what was taken last (0 before the first move).",
      "形は、石の数と、すぐ前に取った数（はじめは0）で表します。",
    );
  }
  const [heaps, letters] = [start.length, ["a", "b", "c"].slice(0, start.length).join(", ")];
  return heaps === 1
    ? t(
        "We begin with one heap. Call its number of stones n.",
        "はじめの山は1つです。石の数を n とします。",
      )
    : t(
        `We begin with ${heaps} heaps. Call their numbers of stones ${letters}.`,
        `はじめの山は${heaps}つです。それぞれの石の数を ${letters} とします。`,
      );
}

function searchCode(design: Design): string {
  const heaps = startOf(design).length;
  if (design.twist === "fresh") return `losing_positions(${GAME}, 2, 12)`;
  if (heaps === 2) return `grid(12, |a, b| is_losing_by_search(${GAME}.position(a, b)))`;
  const largest = design.twist === "count" ? design.goal : heaps === 1 ? 40 : 5;
  return `losing_positions(${GAME}, ${heaps}, ${largest})`;
}

export function outline(design: Design, attempt: Partial<Attempt>): Piece[] {
  const start = written(startOf(design));
  const code = (text: string): Piece => ({ kind: "code", text });
  return [
    section(
      t("Why I made this game", "このゲームを作ったわけ"),
      blank(t("Write what made you curious.", "何が気になったのかを書きましょう。")),
    ),
    section(
      t("The rules", "ルール"),
      movesInWords(design),
      endingInWords(design.lastWins),
      positionInWords(design),
      t(`A game starts from ${start}.`, `はじめの形は ${start} です。`),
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
