import type { Page } from "@playwright/test";
import {
  codeCells,
  contents,
  editorOf,
  expect,
  idle,
  LONG_PROOF,
  lessons,
  named,
  newNotebook,
  outputOf,
  press,
  run,
  runAll,
  test,
  write,
} from "./support";

const STEP = "?lang=en&open=report/03_two_heaps";
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const editors = (page: Page) => page.locator(".code-cell .cm-content:visible");

async function open(page: Page, address: string) {
  await page.goto(address);
  await expect(codeCells(page).last()).toContainClass("ran");
  await idle(page);
}

test("a lesson opens as prose and results, and each cell's code is a tap away", async ({
  page,
}) => {
  await open(page, STEP);
  await expect(page.getByText("Proved by induction")).toBeVisible();
  await expect(editors(page)).toHaveText(["Type here, and press ▶"]);
  await expect(page.locator(".caution")).toHaveCount(0);
  await expect(page.locator(".about-code:visible")).toHaveCount(0);

  await press(codeCells(page).nth(5), "Show the code");
  await expect(editors(page).first()).toContainText("induction(|n| (n, n))");
  await expect(page.locator(".about-code:visible")).toHaveText([/stands for a whole family/]);
  await press(page, "Fold the code away");
  await expect(editors(page)).toHaveCount(1);
  await contents(page);
  await expect(page.locator(".badge")).toHaveCount(0);
});

test("the choice to see the code is remembered, and the checks stay folded", async ({ page }) => {
  await open(page, STEP);
  await page.getByLabel("Show all the code").check();
  await open(page, "?lang=en&open=report/04_1_1_n_cases");
  await expect(editors(page)).toHaveCount((await codeCells(page).count()) - 1);
  await expect(named(page, "Show the checks")).toBeVisible();
  await page.getByLabel("Show all the code").uncheck();
  await open(page, STEP);
  await expect(editors(page)).toHaveCount(1);
});

test("a folded check fails when the code above it is made wrong", async ({ page }) => {
  await open(page, STEP);
  await write(codeCells(page).first(), "let from_2_2 = reply_table((2,3), [(1,1)]);");
  await runAll(page);
  await expect(page.locator(".folded .mistake")).toContainText("assertion failed");
});

test("a try it works at once and after a reload, and its answer unfolds", async ({ page }) => {
  await open(page, STEP);
  const room = codeCells(page).last();
  await expect(await run(page, "move_into((9,4), known)")).toHaveText("(4,4)");
  await expect(page.getByText("Take 5 stones")).toBeHidden();
  await page.getByText("Show the answer").first().click();
  await expect(page.getByText("Take 5 stones")).toBeVisible();

  await write(room, "loop {}");
  await page.reload();
  await expect(codeCells(page).nth(-2)).toContainClass("ran");
  await idle(page);
  await expect(editorOf(room)).toHaveText("loop {}");
  await expect(await run(page, "known.len()")).toHaveText("8");
});

test("code that a pupil has changed stays in sight, and waits to be run", async ({ page }) => {
  await open(page, STEP);
  await write(codeCells(page).nth(1), "loop {}");
  await page.reload();
  await expect(codeCells(page).first()).toContainClass("ran");
  await idle(page);
  await expect(editors(page).first()).toHaveText("loop {}");
  await expect(page.locator(".code-cell.ran")).toHaveCount(1);
});

test("a long proof shows its rows on request", async ({ page }) => {
  await newNotebook(page);
  const rows = (await run(page, LONG_PROOF)).locator("details");
  await expect(rows.locator("table").first()).toBeHidden();
  await rows.getByText(/Show the replies/).click();
  await expect(rows.locator("table").first()).toBeVisible();
});

test("the last step leads on to the exercises and to inventing a game", async ({ page }) => {
  await page.goto("?lang=en&open=report/12_open_question");
  await page.getByRole("link", { name: "Invent a game" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Invent a game");
  await page.goBack();
  await page.getByRole("link", { name: "Exercises" }).click();
  await expect(page).toHaveURL(/open=exercises\/01/);
});

test("a change of language reaches results, errors and notices on the screen", async ({ page }) => {
  await open(page, STEP);
  const output = await run(page, "1 / 0");
  await press(page, "日本語");
  await expect(page.getByText("数学的帰納法で証明できました")).toBeVisible();
  await expect(output.locator(".headline")).toHaveText(/^エラー：[^a-z]+$/);
  await page.reload();
  await press(page, "English");
  await expect(output.locator(".headline")).toHaveText(/^Error: [ -~]+$/);

  await page.goto("?lang=en&open=nowhere/1");
  await press(page, "日本語");
  await expect(page.locator("main")).toContainText("というレッスンはありません");

  await newNotebook(page);
  await page.locator("header").dispatchEvent("drop", {
    dataTransfer: await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["{"], "broken.ipynb"));
      return transfer;
    }),
  });
  await expect(page.getByRole("alert")).toHaveText(/^[ -~“”]+$/);
  await press(page, "日本語");
  await expect(page.getByRole("alert")).toHaveText(/[ぁ-ん]/);
});

test("Back does not undo a change of language", async ({ page }) => {
  await page.goto("?lang=en&page=contest");
  await page.goto("?lang=en&page=contents");
  await page.getByRole("link", { name: "1. First tries" }).click();
  await press(page, "日本語");
  await page.goBack();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("もくじ");
  await page.goBack();
  await expect(page).toHaveURL(/lang=ja&page=contest/);
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
});

/** What a reader would stumble on: a thin column, a part out of sight with no sign, a broken position. */
function stumblingBlocks(): string[] {
  const found: string[] = [];
  const lines = (range: Range) =>
    [...range.getClientRects()].filter(
      ({ top, height }, index, all) => index === 0 || top + height / 2 > all[index - 1].bottom,
    ).length;
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
  for (const frame of document.querySelectorAll(".wide")) {
    const hasSign = getComputedStyle(frame, "::before").content.includes("↔");
    const isCut = frame.scrollWidth > frame.clientWidth;
    if (isCut && (!hasSign || frame.querySelector("th"))) found.push(`cut: ${frame.textContent}`);
  }
  for (const cell of document.querySelectorAll<HTMLElement>("th, td")) {
    const range = new Range();
    range.selectNodeContents(cell);
    const count = lines(range);
    if (count > 1 && cell.textContent.length / count < 3) found.push(`thin: ${cell.textContent}`);
  }
  for (const text of document.querySelectorAll(".prose, .outputs")) {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const match of node.textContent?.matchAll(/\([\w+-]+(, ?[\w+-]+)+\)/g) ?? []) {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        if (lines(range) > 1) found.push(`broken: ${match[0]}`);
      }
    }
  }
  return found;
}

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const lang of ["ja", "en"]) {
    test(`every lesson's tables can be read, and no position breaks: ${lang}`, async ({ page }) => {
      test.slow();
      for (const path of [...lessons("report"), ...lessons("beyond")]) {
        await open(page, `?lang=${lang}&open=${path}`);
        await expect(page.locator(".mistake"), path).toHaveCount(0);
        for (const summary of await page.locator("summary:visible").all()) await summary.tap();
        await expect.poll(() => page.evaluate(stumblingBlocks), path).toEqual([]);
      }
    });
  }

  test("a wide table is cards while the screen is narrow, and a table on paper", async ({
    page,
  }) => {
    await open(page, "?lang=ja&open=beyond/03_four_heaps");
    const heading = page.locator("th", { hasText: "行き先" });
    await expect(heading).toBeHidden();
    await page.emulateMedia({ media: "print" });
    await expect(heading).toBeVisible();
    await page.emulateMedia({ media: "screen" });
    await page.setViewportSize({ width: 844, height: 390 });
    await expect(heading).toBeVisible();
  });

  test("the toolbar's buttons stay where they are when a cell is deleted", async ({ page }) => {
    await open(page, "?lang=ja&open=report/04_1_1_n_cases");
    const file = named(page, "ファイル");
    await page.locator(".prose:visible p").first().tap();
    const before = await file.boundingBox();
    await named(page, "このセルを消す").tap();
    await expect(named(page, "セルをもどす")).toBeVisible();
    expect(await file.boundingBox()).toEqual(before);
  });

  test("a double tap on a lesson's text, or a tap for its code, brings up no editor", async ({
    page,
  }) => {
    await open(page, STEP);
    await page.locator(".prose:visible p").first().dblclick();
    await expect(page.locator(".markdown-cell .cm-editor")).toHaveCount(0);
    await named(codeCells(page).first(), "Show the code").tap();
    await expect(editorOf(codeCells(page).first())).toBeVisible();
    await expect(editorOf(codeCells(page).first())).not.toBeFocused();
    await expect(outputOf(codeCells(page).first())).toContainText("Every move has a reply");
  });
});
