// Marks and reports say what is true of the code as it is now.

import type { Page } from "@playwright/test";
import {
  codeCells,
  contents,
  expect,
  exported,
  idle,
  openFiles,
  press,
  runAll,
  test,
  write,
} from "./support";

const EXERCISE = "?lang=en&open=exercises/01_first_position";
const [RIGHT, WRONG] = ["fn triple(n) { (n, n, n) }", "fn triple(n) { (4, 4, 4) }"];
const panel = (page: Page) => page.locator(".exercise");

async function check(page: Page, answer: string) {
  await write(codeCells(page).first(), answer);
  await press(page, "Check my answer");
  await idle(page);
}

async function expectDone(page: Page, count: number) {
  await contents(page);
  await expect(page.getByText(`${count} of 13 done.`)).toBeVisible();
}

async function addCell(page: Page, code: string) {
  await page.locator(".adding button").first().click();
  await write(codeCells(page).last(), code);
}

test("a mark goes with a change to the answer, and comes back with the answer", async ({
  page,
}) => {
  await page.goto(EXERCISE);
  await check(page, RIGHT);
  await expect(panel(page)).toContainText("You solved it!");
  await write(codeCells(page).first(), WRONG);
  await runAll(page);
  await expect(panel(page).locator(".done")).toHaveCount(0);
  await expectDone(page, 0);

  await page.goto(EXERCISE);
  await press(page, "Check my answer");
  await expect(panel(page)).toContainText("triple(1)");
  await expect(panel(page).locator(".caution")).toBeHidden();
  await write(codeCells(page).first(), RIGHT);
  await expect(panel(page).locator(".caution")).toContainText("Out of date");
  await expectDone(page, 1);
});

test("a typo in a scratch cell does not unmark a right answer", async ({ page }) => {
  await page.goto(EXERCISE);
  await check(page, RIGHT);
  await addCell(page, "fn idea( { triple(3");
  await expect(panel(page)).toContainText("You solved it!");
  await press(page, "Check my answer");
  await idle(page);
  await expect(panel(page)).toContainText("You solved it!");
  await expectDone(page, 1);
});

test("checking a friend's copy neither sets nor erases one's own mark", async ({ page, home }) => {
  const openCopy = async (answer: string) => {
    await home.goto(EXERCISE);
    await write(codeCells(home).first(), answer);
    const { name, bytes } = await exported(home, "ipynb");
    await openFiles(page, { [name]: bytes });
  };
  await openCopy(RIGHT);
  await press(page, "Check my answer");
  await expect(panel(page)).toContainText("You solved it!");
  await expectDone(page, 0);

  await page.goto(EXERCISE);
  await check(page, RIGHT);
  await openCopy(WRONG);
  await expect(codeCells(page).first()).toContainText("(4, 4, 4)");
  await expect(panel(page).locator(".done")).toHaveCount(0);
  await press(page, "Check my answer");
  await expect(panel(page)).toContainText("triple(1)");
  await expectDone(page, 1);
});

test("a mark from the first release stays with the answer that it was given for", async ({
  page,
}) => {
  await page.goto(EXERCISE);
  await check(page, RIGHT);
  await page.evaluate(() => localStorage.setItem("miyama/passed/exercises/01_first_position", "1"));
  await page.reload();
  await expect(panel(page)).toContainText("This passed its last check.");
  await write(codeCells(page).first(), WRONG);
  await expectDone(page, 0);
});

test("Check and Play use the notebook's heaps, and follow the code as it changes", async ({
  page,
}) => {
  const tools = page.locator(".strategy");
  await page.goto("?lang=en&open=exercises/06_two_heap_strategy");
  const level =
    "if p[0] > p[1] { (p[1], p[1]) } else if p[0] < p[1] { (p[0], p[0]) } else { p.take(0, 1) }";
  await write(codeCells(page).first(), `fn strategy(p) { ${level} }`);
  await press(page, "Check");
  await expect(tools).toContainText(/plain Nim, with 2 heaps.*✓ Proved/s);
  await expect(tools.locator(".caution")).toBeHidden();
  await write(codeCells(page).first(), "fn strategy(p) { moves(p)[0] }");
  await expect(tools.locator(".caution")).toContainText("Out of date");

  await press(page, "Play against it");
  await expect(tools).toContainText("from (3,5)");
  await expect(tools.locator(".caution")).toBeHidden();
  await write(codeCells(page).first(), "fn stratgy(p) { p }");
  await expect(tools.locator(".caution")).toContainText("Out of date");
  await press(page, "New game");
  await expect(tools).toContainText("There is stratgy(p)");
  await expect(tools.locator(".caution")).toBeHidden();
});

test("a strategy is checked under a lesson's other rules once it says so", async ({ page }) => {
  await page.goto("?lang=en&open=beyond/01_last_stone_loses");
  await idle(page);
  await addCell(page, "fn strategy(p) { best_move(p) }");
  await press(page, "Check");
  await expect(page.locator(".strategy")).toContainText(/plain Nim.*const RULES = G;/s);
  await press(page, "Play against it");
  await expect(page.locator(".strategy .said")).toContainText("const RULES = G;");
  await addCell(page, "const RULES = G;");
  await press(page, "Check");
  await expect(page.locator(".strategy")).toContainText(
    /misere\(\), with 3 heaps.*the win in ([\d,]+) of \1 /s,
  );
});
