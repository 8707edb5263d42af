import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import {
  codeCells,
  expect,
  idle,
  lessons,
  named,
  newNotebook,
  press,
  run,
  shownLink,
  test,
  write,
} from "./support";

const CHOMP = `fn bites(p) {
  let next = [];
  for row in 0..p.len() { for column in 0..p[row] {
    let rows = p.heaps;
    for below in row..rows.len() { rows[below] = min(rows[below], column); }
    next.push(rows);
  } }
  next
}
let g = game(bites, #{name: "Chomp", valid: |p| p[0] > 0, starts: [(4,4,4)], look: "bar"});`;

/** A game that has no start of its own asks for one, and is given `start`. */
async function playing(page: Page, code: string, start?: string): Promise<Locator> {
  await newNotebook(page);
  await write(codeCells(page).first(), code);
  await press(page, "Play this game");
  if (start) {
    await expect(page.getByText("Where shall the game start?")).toBeVisible();
    await expect(page.locator(".board")).toHaveCount(0);
    await page.getByLabel("The starting position").fill(start);
    await press(page, "Start");
  }
  return page.locator(".board");
}

test("a visitor taps stones, loses, and is led to the report", async ({ page }) => {
  await page.goto("?lang=en");
  const [stones, onward] = [
    page.locator("button.stone"),
    page.getByRole("link", { name: /secret/ }),
  ];
  await expect(stones).toHaveCount(15);
  await expect(onward).toBeHidden();
  // Taking all of C is a losing first move.
  for (let stone = 1; stone <= 7; stone++) await press(page, `Heap C, stone ${stone}`);
  await press(page, "Take 7 stones");
  await expect(page.getByRole("status")).toContainText("The father took 2 from B");
  for (let left = 6; left > 0; left -= 2) {
    await expect(stones).toHaveCount(left);
    await stones.first().click();
    await press(page, "Take 1 stone");
  }
  await expect(page.getByRole("status")).toContainText("The father won.");
  await onward.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("1. First tries");
});

test("stones come from one heap, and there are hints and undo in either language", async ({
  page,
}) => {
  await page.goto("?lang=en&start=5,3");
  await press(page, "Hint");
  await expect(page.getByRole("status")).toContainText("Take 2 from A");
  await press(page, "Heap B, stone 1");
  await press(page, "Heap A, stone 1");
  await expect(named(page, "Heap B, stone 1")).toHaveAttribute("aria-pressed", "false");
  await press(page, "Take 1 stone");
  await expect(page.locator("button.stone")).toHaveCount(6);
  await press(page, "日本語");
  await expect(page.getByRole("status")).toContainText("お父さん：山Aから1個取って");
  await press(page, "もどす");
  await expect(page.locator("button.stone")).toHaveCount(8);
});

test("a bad start is explained, and a huge one is played by typing", async ({ page }) => {
  await page.goto("?lang=en&start=3,x");
  await expect(page.locator(".mistake")).toContainText("x");
  await expect(page.getByLabel("Stones in each heap")).toBeFocused();
  await page.getByLabel("Stones in each heap").fill("9007199254740993, 1");
  await press(page, "Start");
  await expect(page.locator(".position")).toHaveText("(9007199254740993,1)");
  await page.getByLabel("The position that you hand over").fill("（１，１）");
  await press(page, "Move");
  await expect(page.locator("button.stone")).toHaveCount(1);
});

test("a mistyped start leaves the game in hand as it is", async ({ page }, info) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await page.goto("?lang=ja&start=5,0");
  await press(page, "山Aの1個めの石");
  await page.getByText("石の数を変える").click();
  const heaps = page.getByLabel("それぞれの山の石の数");
  await heaps.fill("3,x");
  await press(page, "始める");
  await expect(page.locator("details .mistake")).toContainText("x");
  await expect(heaps).toBeFocused();
  await expect(named(page, "山Aの1個めの石")).toHaveAttribute("aria-pressed", "true");
  await page.screenshot({ path: info.outputPath("mistyped.png"), fullPage: true });
  await heaps.fill("3,4");
  await press(page, "始める");
  await expect(page.locator("button.stone")).toHaveCount(7);
  await expect(page.locator(".mistake")).toHaveCount(0);
});

test("other rules let a move take from two heaps", async ({ page }) => {
  await newNotebook(page);
  const output = await run(page, ":play (1,1) --rules wythoff()");
  await press(output, "Heap A, stone 1");
  await press(output, "Heap B, stone 1");
  await press(output, "Take 2 stones");
  await expect(output).toContainText("You win!");
});

for (const width of [390, 1024]) {
  test(`the buttons stay put, and a double tap wins once: ${width}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 844 });
    await page.goto("?lang=ja&start=12,1");
    const places = () =>
      page.locator(".controls button").evaluateAll((all) => {
        return all.map((button) => JSON.stringify(button.getBoundingClientRect()));
      });
    await expect(page.locator("button.stone")).toHaveCount(13);
    const before = await places();
    for (let stone = 2; stone <= 12; stone++) await press(page, `山Aの${stone}個めの石`);
    expect(await places()).toEqual(before);
    await press(page, "11個取る");
    await expect(page.locator("button.stone")).toHaveCount(1);
    await page.locator("button.stone").click();
    expect(await places()).toEqual(before);
    await named(page, "1個取る").dblclick({ delay: 100 });
    await expect(page.getByRole("status")).toContainText("あなたの勝ちです！");
    await expect(page.getByRole("link", { name: /ひみつ/ })).toBeVisible();
    await expect(page.locator("button.stone")).toHaveCount(0);
  });
}

test("a game lasts over a reload, and a hint keeps the picked stones", async ({ page }) => {
  await page.goto("?lang=ja&start=4,4");
  await press(page, "山Aの1個めの石");
  await press(page, "1個取る");
  await expect(page.locator("button.stone")).toHaveCount(6);
  await page.reload();
  await expect(page.locator("button.stone")).toHaveCount(6);
  await press(page, "山Bの2個めの石");
  await press(page, "ヒント");
  await expect(page.getByRole("status")).toContainText("「もどす」をおしましょう");
  await press(page, "English");
  await expect(page.getByRole("status")).toContainText("press Undo");
  await expect(named(page, "Heap B, stone 2")).toHaveAttribute("aria-pressed", "true");
  await page.getByText("Start from other heaps").click();
  await press(page, "Start");
  await expect(page.locator("button.stone")).toHaveCount(8);
});

test("a game in a cell lasts over a reload too", async ({ page }) => {
  await newNotebook(page);
  await run(page, "fn meek(p) { moves(p)[0] }");
  await run(page, ":play (5,0) --against meek");
  await press(page, "Heap A, stone 1");
  await press(page, "Take 1 stone");
  await expect(page.locator("button.stone")).toHaveCount(3);
  await page.reload();
  await expect(page.locator("button.stone")).toHaveCount(3);
});

test("chocolate is bitten from the button under its cell, and from a link", async ({
  page,
  home,
}, info) => {
  const board = await playing(page, `${CHOMP}\nloop {}`);
  await expect(board).toContainText("Chomp:");
  await expect(named(board, "The bitter piece")).toBeDisabled();
  await press(board, "Row B, piece 3");
  await expect(board.locator('.spot[aria-pressed="true"]')).toHaveCount(4);
  await page.screenshot({ path: info.outputPath("bar.png") });
  await press(board, "Hand over (4,2,2)");
  await expect(board).toContainText("You moved: ↑(4,2,2)");
  await expect(named(board, "Undo")).toBeEnabled();
  await page.reload();
  await expect(board).toContainText("You moved: ↑(4,2,2)");

  await press(page, /QR/);
  await home.goto(await shownLink(page));
  await press(home, "Play the game");
  await expect(home.locator(".board .piece")).toHaveCount(12);
});

test("coins slide along a strip, and New game plays the code as it is now", async ({
  page,
}, info) => {
  const coins = (start: string) =>
    `let g = game(moves, #{valid: |p| p[0] != p[1], starts: [${start}], look: "strip"});`;
  const board = await playing(page, coins("(3,9)"));
  await press(board, "Square 9");
  await press(board, "Square 2");
  await page.screenshot({ path: info.outputPath("strip.png") });
  await press(board, "Hand over (3,2)");
  await expect(board).toContainText("The father moved");
  await write(codeCells(page).first(), coins("(1,4)"));
  await press(board, "New game");
  await expect(board.locator(".numbers")).toHaveText("(1,4)");

  await page.getByText("Start from another position").click();
  await page.getByLabel("The starting position").fill("2,2");
  await press(page, "Start");
  await expect(page.locator(".game-foot")).toContainText("there is no position (2,2)");
  await expect(board.locator(".numbers")).toHaveText("(1,4)");
  await expect(page.getByLabel("The starting position")).toHaveValue("2,2");
  await expect(page.getByLabel("The starting position")).toBeFocused();
});

test("a piece moves on a board", async ({ page }, info) => {
  const board = await playing(
    page,
    'game(|p| moves(wythoff().position(p)), #{look: "board"})',
    "3,5",
  );
  await expect(named(board, "Square (0,0)")).toBeDisabled();
  await press(board, "Square (1,3)");
  await page.screenshot({ path: info.outputPath("board.png") });
  await press(board, "Hand over (1,3)");
  await expect(board.locator(".numbers")).toHaveText("(1,2)");
});

test("stones are tapped under rules that split a heap or change another", async ({ page }) => {
  const board = await playing(page, 'let kayles = octal("0.77");', "3,5,7");
  await press(board, "Heap C, stone 2");
  await press(board, "Heap C, stone 5");
  await expect(named(board, "That is not a move")).toBeDisabled();
  await press(board, "Heap C, stone 2");
  await press(board, "Heap C, stone 5");
  await press(board, "Heap C, stone 3");
  await expect(named(board, "Hand over (3,5,2,4)")).toBeEnabled();
  await press(board, "Heap C, stone 6");
  await press(board, "Heap C, stone 1");
  await expect(named(board, "That is not a move")).toBeDisabled();
  await press(board, "(3,1,3,7)");
  await press(board, "Hand over (3,1,3,7)");
  await expect(board).toContainText("You moved: ↑(3,1,3,7)");

  const fibonacci =
    "game(|p| { let r = []; for k in 1..=min(p[0], p[1]) { r.push((p[0] - k, 2 * k)); } r })";
  await playing(page, fibonacci, "3,5");
  await press(board, "Heap A, stone 1");
  await press(board, "Heap A, stone 2");
  await press(board, "Heap A, stone 3");
  await press(board, "Hand over (0,6)");
  await expect(board).toContainText("You win!");
});

test("taking a whole heap takes it away, where the rules say so", async ({ page }, info) => {
  const cards = "game(|p| p.heaps.map(|c| p.heaps.filter(|d| d != c)), #{starts: [(1,2,3)]})";
  const board = await playing(page, cards);
  await press(board, "Heap A, stone 1");
  await press(board, "Hand over (2,3)");
  await expect(board).toContainText("↓(3)");
  for (const stone of [1, 2, 3]) await press(board, `Heap A, stone ${stone}`);
  await press(board, "Hand over ()");
  await expect(board).toContainText("You win!");
  await page.screenshot({ path: info.outputPath("no-heaps.png") });
});

test("rules inside solve can be played, and a lost game can be taken back", async ({ page }) => {
  const rules = 'heap_game(|n| [n - 1], #{about: "Take one.", starts: [2]})';
  const board = await playing(page, `solve(${rules}, 1)`);
  await expect(board).toContainText("Take one.");
  await press(board, "Heap A, stone 1");
  await press(board, "Take 1 stone");
  await expect(board).toContainText("The father won.");
  await press(board, "Undo");
  await expect(board.locator("button.stone")).toHaveCount(2);
  await expect(named(board, "Undo")).toBeDisabled();
});

test("a link with several games asks which to play", async ({ page, home }) => {
  await newNotebook(page);
  await run(page, "let first = game(take_at_most(2), #{starts: [4]});");
  await run(page, "let second = game(take_at_most(3), #{starts: [9]});");
  await press(page, /QR/);
  await home.goto(await shownLink(page));
  await press(home, "Play the game");
  await press(home.getByRole("dialog"), "first");
  await expect(home.locator("button.stone")).toHaveCount(4);
});

test("every game in the lessons beyond the report has its start", async ({ page }) => {
  for (const path of lessons("beyond").filter((path) => /21|wythoff|kayles|invent/.test(path))) {
    await page.goto(`?lang=en&open=${path}`);
    await idle(page);
    const games = await page.locator(".game").all();
    expect(games.length).toBeGreaterThan(0);
    for (const game of games) {
      await press(game, "Play this game");
      await expect(game).toContainText("will play you from");
      await expect(game).not.toContainText(/\(3,5,7\)|function of these rules/);
    }
  }
});

test("a lesson's game fits a phone, and passes axe", async ({ page }, info) => {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const path of lessons("beyond").filter((path) => /chocolate|coins/.test(path))) {
    await page.goto(`?lang=ja&open=${path}`);
    await idle(page);
    await page.locator(".game > .row > button").first().click();
    await page.locator('.spot[aria-disabled="false"]').last().click();
    await expect(named(page, /を渡す$/)).toBeEnabled();
    await page.screenshot({ path: info.outputPath(`${path.split("/")[1]}.png`) });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const { violations } = await new AxeBuilder({ page }).include(".game").analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
});
