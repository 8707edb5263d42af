import { writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { GAME, rulesCode, solveCode, startOf } from "../src/invent/code";
import {
  AMOUNTS,
  type Design,
  designIn,
  fits,
  largestAmount,
  routeOf,
  TWISTS,
  USUAL,
  USUAL_STARTS,
} from "../src/invent/design";
import {
  codeCells,
  expect,
  named,
  native,
  outputOf,
  press,
  runAll,
  shownLink,
  test,
} from "./support";

const upTo = (last: number) => Array.from({ length: last + 1 }, (_, number) => number);

/** Whether the form's words let a move use `k` of `n`. */
function allows({ amounts, listed, most, base }: Design, n: number, k: number) {
  const isPower = (m: number): boolean => m === 1 || (m % base === 0 && isPower(m / base));
  const holds = {
    any: true,
    listed: listed.includes(k),
    upto: k <= most,
    half: 2 * k <= n,
    prime: upTo(k).filter((divisor) => k % divisor === 0).length === 2,
    divisor: k < n && n % k === 0,
    power: k > 0 && isPower(k),
  };
  return k >= 1 && k <= n && amounts.some((amount) => holds[amount]);
}

function plainMoves(design: Design, p: number[]): number[][] {
  const usable = (n: number) => upTo(Math.max(n, 0)).filter((k) => allows(design, n, k));
  const changed = (by: Record<number, number>) => p.map((n, heap) => n + (by[heap] ?? 0));
  const { twist, goal } = design;
  if (twist === "count") return usable(goal - p[0]).map((k) => [p[0] + k]);
  if (twist === "fresh") return usable(p[0]).flatMap((k) => (k === p[1] ? [] : [[p[0] - k, k]]));
  const moves: number[][] = [];
  for (const [i, n] of p.entries()) {
    for (const k of usable(n)) {
      moves.push(changed({ [i]: -k }));
      if (twist === "shift" && i + 1 < p.length) moves.push(changed({ [i]: -k, [i + 1]: k }));
    }
    for (let j = i + 1; twist === "both" && j < p.length; j++) {
      for (const k of usable(Math.min(n, p[j]))) moves.push(changed({ [i]: -k, [j]: -k }));
    }
    for (let part = 1; twist === "split" && 2 * part <= n; part++) {
      moves.push([...p.slice(0, i), part, n - part, ...p.slice(i + 1)]);
    }
  }
  return moves;
}

function plainSearch(design: Design) {
  const known = new Map<string, boolean>();
  const loses = (p: number[]): boolean => {
    if (!known.has(`${p}`)) {
      const moves = plainMoves(design, p);
      known.set(`${p}`, moves.length === 0 ? design.lastWins : !moves.some(loses));
    }
    return known.get(`${p}`) === true;
  };
  return loses;
}

function smallPositions(design: Design) {
  const heaps = startOf(design).length;
  const numbers = upTo([14, 6, 3][heaps - 1]);
  let positions: number[][] = [[]];
  for (let heap = 0; heap < heaps; heap++) {
    positions = positions.flatMap((p) => numbers.map((n) => [...p, n]));
  }
  return positions.filter((p) => design.twist !== "fresh" || p[1] <= largestAmount(design));
}

/** Each kind of move under each twist, with every number of heaps and both endings. */
function everyDesign(): Design[] {
  const sets = [...AMOUNTS.map((amount) => [amount]), AMOUNTS.slice(1)];
  const usual = { ...USUAL, listed: [2, 5], most: 2, base: 3, goal: 12 };
  const designs = USUAL_STARTS.flatMap((start) =>
    TWISTS.filter((twist) => fits(twist, start.length)).flatMap((twist) =>
      [...sets, ...(twist === "split" ? [[]] : [])].map((amounts) => ({ start, twist, amounts })),
    ),
  );
  return designs.map((design, index) => ({ ...usual, ...design, lastWins: index % 3 > 0 }));
}

function printedBy(cells: string[], file: string) {
  writeFileSync(file, cells.map((cell) => `// %%\n${cell}\n`).join(""));
  return native("run", file, "--lang", "en").trimEnd().split("\n");
}

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this.
test("the rhai of every kind of move agrees with a plain search", ({}, info) => {
  const designs = everyDesign();
  const cell = (design: Design) => `${rulesCode(design)}
    for p in ${JSON.stringify(smallPositions(design))} {
      let p = ${GAME}.position(p);
      print(\`[\${is_losing_by_search(p)}, \${moves(p).map(|q| q.heaps)}]\`);
    }`;
  const printed = printedBy(designs.map(cell), info.outputPath("games.rhai"));
  const asSet = (moves: number[][]) => [...new Set(moves.map(String))].sort();
  for (const design of designs) {
    const [positions, loses] = [smallPositions(design), plainSearch(design)];
    const lines = printed.splice(0, positions.length).map((line) => JSON.parse(line));
    expect(
      lines.map(([isLosing, moves], index) => [positions[index], isLosing, asSet(moves)]),
      JSON.stringify(design),
    ).toEqual(positions.map((p) => [p, loses(p), asSet(plainMoves(design, p))]));
    expect(routeOf(designIn(routeOf(design)))).toEqual(routeOf(design));
  }
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this.
test("solve follows the rhai, and a game's name stays text", ({}, info) => {
  const name = 'a"b\\ “c” ＂d＂ $' + "{e} 「石」";
  const designs: Partial<Design>[] = [
    { amounts: ["upto"], lastWins: false },
    { amounts: ["half"] },
    { amounts: ["upto"], twist: "fresh" },
    { amounts: ["any"], twist: "shift", start: [3, 4] },
    { amounts: ["any"], twist: "both", start: [3, 4] },
  ];
  const proof = (choices: Partial<Design>) => {
    const design = { ...USUAL, ...choices };
    return `${rulesCode(design)}\nprint(${solveCode(design)}.status);`;
  };
  const cells = [...designs.map(proof), `${rulesCode({ ...USUAL, name })}\n${GAME}`];
  const printed = printedBy(cells, info.outputPath("proofs.rhai"));
  expect(printed.slice(0, -1)).toEqual(designs.map(() => "proved"));
  expect(printed.at(-1)).toContain(`${name}: Take stones from one heap. You take one of 1, 3, 4.`);
});

test("a pupil makes a game, plays it, guesses, and starts a paper", async ({
  page,
  home,
}, info) => {
  await page.setViewportSize({ width: 820, height: 1180 });
  await page.goto("?lang=ja");
  await page.getByRole("link", { name: "自分のゲームを作ろう" }).click();
  await page.getByRole("textbox", { name: "取れる数" }).fill("１、２");
  await page.getByLabel("山Aの石の数").fill("10");
  await page.getByLabel("ゲームの名前").fill("いちにの石");
  await expect(page.locator(".board")).toContainText("いちにの石：1つの山から石を取ります。");
  await press(page, "山Aの1個めの石");
  await press(page, "1個取る");
  await expect(page.locator(".board")).toContainText("お父さん：山Aから");

  await expect(named(page, "答え合わせ")).toBeDisabled();
  for (const n of [0, 3, 6, 9, 12, 15, 17]) await press(page.locator(".guesses"), `(${n})`);
  await page.reload();
  await expect(page.locator('.guesses [aria-pressed="true"]')).toHaveCount(7);
  await expect(page.locator(".guesses .wrong, .guesses .right")).toHaveCount(0);
  await expect(named(page, "定理を聞く")).toBeDisabled();
  await press(page, "答え合わせ");
  await expect(page.locator(".guesses .wrong")).toHaveText(["(17)✗", "(18)★"]);
  await press(page, "定理を聞く");
  await expect(page.locator(".theorem")).toContainText("証明できました");
  await page.screenshot({ path: info.outputPath("invent.png"), fullPage: true });
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);

  await press(page, /QR/);
  await expect(page.getByRole("dialog")).toContainText("名前とルールが入っています");
  await home.goto(await shownLink(page));
  await expect(home.locator(".board")).toContainText("いちにの石：");
  await expect(home.locator('.guesses [aria-pressed="true"]')).toHaveCount(0);

  // A mark that is mended with the answers in sight is no guess.
  await press(page.locator(".guesses"), /^\(17\)/);
  await page.reload();
  await expect(named(page, "定理を聞く")).toBeEnabled();
  await press(page, "答え合わせ");
  await press(page, "ノートにする");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("いちにの石");
  await expect(page.locator("main")).toContainText("(17) は必勝型ではありませんでした");
  await expect(page.locator("main")).toContainText("見のがした必勝型は、(18) です");
  await runAll(page);
  await expect(outputOf(codeCells(page).nth(1))).toContainText("(0), (3), (6)");
  await expect(outputOf(codeCells(page).nth(2))).toContainText("証明できました");
  await page.screenshot({ path: info.outputPath("paper.png"), fullPage: true });
});

test("a slip is named, and no result outlives its rules", async ({ page }, info) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("?lang=en&page=invent&take=upto&most=3&twist=fresh&start=9");
  await expect(page.locator(".heap-name small")).toHaveText(["stones", "last move"]);
  await press(page.locator(".guesses"), "(0,0)");
  await press(page, "Check my guesses");
  await expect(page.locator(".guesses .right")).toHaveCount(1);
  await page.screenshot({ path: info.outputPath("phone.png"), fullPage: true });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByLabel("The limit").fill("x");
  await expect(page.getByRole("alert").filter({ hasText: "from 1 to 60" })).toBeVisible();
  await expect(page.getByText("Finish the rules above")).toBeVisible();
  await page.getByLabel("The limit").fill("2");
  await page.getByRole("radio", { name: "2", exact: true }).check();
  await expect(page.getByLabel("None")).toBeChecked();
  await expect(page.locator("button.stone")).toHaveCount(17);
  await expect(page.locator('.guesses [aria-pressed="true"], .guesses .wrong')).toHaveCount(0);
  await press(page, "日本語");
  await expect(page.locator(".board")).toContainText("取れる数は「1から2まで」です。");
});

test("a long search for a theorem can be stopped", async ({ page }) => {
  await page.goto("?lang=en&page=invent&take=half,power&twist=shift&start=3,5,7");
  await press(page.locator(".guesses"), "(0,0,0)");
  await press(page, "Check my guesses");
  await press(page, "Ask for the theorem");
  await press(page, "Stop");
  await expect(page.locator(".theorem")).toHaveText("Stopped.");
  await expect(named(page, "Ask for the theorem")).toBeEnabled();
});
