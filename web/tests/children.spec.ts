import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import {
  codeCells,
  drop,
  editorOf,
  expect,
  idle,
  named,
  newNotebook,
  note,
  outputOf,
  press,
  run,
  runAll,
  test,
  write,
} from "./support";

const DEVICES = {
  ipad: { viewport: { width: 810, height: 1080 }, hasTouch: true, isMobile: true },
  chromebook: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  dark: { colorScheme: "dark" },
} as const;

for (const [device, options] of Object.entries(DEVICES)) {
  test.describe(device, () => {
    test.use(options);
    for (const lang of device === "dark" ? ["en"] : ["en", "ja"]) {
      test(`each kind of page fits, and passes axe: ${lang}`, async ({ page }, info) => {
        const inspect = async (name: string) => {
          await page.screenshot({ path: info.outputPath(`${device}-${lang}-${name}.png`) });
          const width = await page.evaluate(() => document.documentElement.scrollWidth);
          expect.soft(width, name).toBe(page.viewportSize()?.width);
          const { violations } = await new AxeBuilder({ page }).analyze();
          const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
          expect.soft(found, name).toEqual([]);
        };
        await page.goto(`?lang=${lang}`);
        await page.locator("button.stone").last().click();
        await inspect("game");

        await page.goto(`?lang=${lang}&page=contents`);
        await press(page, /QR/);
        await inspect("qr");
        await page.keyboard.press("Escape");
        await inspect("contents");

        await page.goto(`?lang=${lang}&open=report/08_1_8_9_induction`);
        await runAll(page);
        await page.locator(".outputs table").first().click();
        await inspect("report");

        await page.goto(`?lang=${lang}&open=exercises/01_first_position`);
        await write(codeCells(page).first(), "fn triple(n) {\n    (n, n, m)\n}");
        await page.locator(".exercise > button").click();
        await expect(page.locator(".mistake")).toBeVisible();
        await inspect("exercise");

        await page.goto(`?lang=${lang}&open=strategies/template`);
        await press(page, /^(Check|チェック)$/);
        await idle(page);
        await editorOf(codeCells(page).first()).click();
        await inspect("strategy");

        await newNotebook(page, lang);
        await run(page, "plot([1, 2])");
        await note(page, "## Why\n$2^n$[^1] ![](gone.png)\n\n|n|g|\n|-|-|\n|1|0|");
        await write(codeCells(page).first(), "plot([2, 1])");
        await inspect("paper");
        await press(page, /^(File|ファイル)$/);
        await inspect("file");

        await page.goto(`?lang=${lang}&page=contest`);
        await drop(page, { "きつね.rhai": "fn strategy(p) { moves(p)[0] }", "owl.rhai": "1 +" });
        await page.getByLabel(/father/).check();
        await inspect("entries");
        await press(page, /Start the contest|大会を始める/);
        await press(page, /Watch their games|対戦を見る/);
        await expect(page.locator(".heaps")).toBeVisible();
        await inspect("standings");
      });
    }
  });
}

test.describe("on a touch screen", () => {
  test.use(DEVICES.ipad);

  test("the row of keys types without taking the focus, and nothing is corrected", async ({
    page,
  }) => {
    await newNotebook(page);
    const [editor, keys] = [editorOf(codeCells(page)), page.locator(".keys")];
    await expect(keys).toBeHidden();
    await editor.tap();
    for (const key of ["[", "(", ")", "]", "Left", "Left", "-", "^", "`"])
      await named(keys, key).tap();
    await expect(editor).toHaveText("[(-^`)]");
    await expect(editor).toBeFocused();
    await expect(keys).toBeInViewport({ ratio: 1 });
    await expect(editor).toHaveAttribute("autocapitalize", "off");
    await expect(editor).toHaveAttribute("autocorrect", "off");
    await expect(editor).toHaveAttribute("spellcheck", "false");
  });
});

test("text from an IME arrives once, and full-width code runs", async ({ page, context }) => {
  await newNotebook(page, "ja");
  const [cell, ime] = [codeCells(page).first(), await context.newCDPSession(page)];
  const compose = async (...stages: string[]) => {
    for (const text of stages) {
      const caret = { selectionStart: text.length, selectionEnd: text.length };
      await ime.send("Input.imeSetComposition", { text, ...caret });
    }
    await ime.send("Input.insertText", { text: stages[stages.length - 1] });
  };
  await editorOf(cell).click();
  await page.keyboard.type("let ");
  await compose("ｙ", "や", "やｍ", "やま", "山");
  await page.keyboard.type(" = ");
  await compose("（", "（１", "（１，２）；");
  await compose("やま", "山");
  await expect(editorOf(cell)).toHaveText("let 山 = （１，２）；山");
  await press(cell, "このセルを実行");
  await expect(outputOf(cell)).toHaveText("(1,2)");
});

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 150; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("a game, an exercise and the cell buttons work by keyboard alone", async ({ page }) => {
  const choose = async (target: Locator) => {
    await tabTo(page, target);
    await page.keyboard.press("Enter");
  };
  await page.goto("?lang=en&start=1,1");
  await choose(named(page, "Heap A, stone 1"));
  await choose(named(page, "Take 1 stone"));
  await expect(page.getByRole("status")).toContainText("The father won.");

  await choose(page.getByRole("link", { name: "Contents" }));
  await choose(page.getByRole("link", { name: "1. A first position" }));
  await tabTo(page, editorOf(codeCells(page).first()));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("(n, n, n)");
  await choose(named(page.locator(".cell-tools"), "+ Text"));
  await page.keyboard.type("My note");
  await page.keyboard.press("Escape");
  await choose(named(page, "Move up"));
  await expect(named(page, "Move up")).toBeFocused();
  await expect(page.getByRole("group", { name: "Cell 2" })).toContainText("My note");
  await choose(named(page, "Check my answer"));
  await expect(page.locator(".exercise")).toContainText("You solved it!");
});
