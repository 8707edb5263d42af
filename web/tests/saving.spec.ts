import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import {
  codeCells,
  downloaded,
  editorOf,
  expect,
  exported,
  named,
  newNotebook,
  pick,
  press,
  test,
  write,
} from "./support";

const LESSON = "?lang=en&open=report/01_first_tries";
const first = (page: Page) => codeCells(page).first();

test("what is typed survives a tab that closes at once", async ({ page, context }) => {
  await page.goto(LESSON);
  await write(first(page), "my idea");
  await page.close();
  const again = await context.newPage();
  await again.goto(LESSON);
  await expect(editorOf(first(again))).toHaveText("my idea");
});

test("a lesson is reset, and the old version can be restored", async ({ page }) => {
  await page.goto(LESSON);
  await write(first(page), "my idea");
  await press(page, "File");
  await press(page, "Reset this lesson");
  await press(page, "Reset");
  await expect(editorOf(first(page))).toHaveText("draw((3,5,7))");
  await page.goto("?lang=en&page=contents");
  await page.getByText("Deleted notebooks (1)").click();
  await press(page, "Restore");
  await expect(editorOf(first(page))).toHaveText("my idea");
});

test("two tabs keep each other's edits", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto(LESSON), other.goto(LESSON)]);
  await write(first(page), "from one");
  await expect(editorOf(first(other))).toHaveText("from one");
  await write(codeCells(other).nth(1), "from two");
  await page.reload();
  await expect(editorOf(first(page))).toHaveText("from one");
  await expect(editorOf(codeCells(page).nth(1))).toHaveText("from two");
});

test("a tab that missed the other's edit saves a copy", async ({ page, context }) => {
  const asleep = await context.newPage();
  await asleep.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await Promise.all([page.goto(LESSON), asleep.goto(LESSON)]);
  await expect(first(asleep)).toBeVisible();
  await write(first(page), "from one");
  await expect.poll(() => asleep.evaluate(() => localStorage.length)).toBe(1);
  await write(first(asleep), "from two");
  await expect(asleep.getByRole("alert")).toContainText("saved as a copy");
  await Promise.all([page.reload(), asleep.reload()]);
  await expect(editorOf(first(page))).toHaveText("from one");
  await expect(editorOf(first(asleep))).toHaveText("from two");
});

test("full storage is reported, and the work can still be downloaded", async ({ page }) => {
  await page.goto(LESSON);
  await expect(first(page)).toBeVisible();
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await write(first(page), "precious");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(page.locator(".save-state")).toHaveText("Not saved");
  const files = unzipSync((await downloaded(page, named(page, "Download"))).bytes);
  expect(strFromU8(files["report/01_first_tries.rhai"])).toContain("precious");

  await page.evaluate(() => localStorage.clear());
  await write(first(page), "safe");
  await expect(page.locator(".save-state")).toHaveText("Saved");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("blocked storage is reported, and work lasts from page to page", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await page.goto(LESSON);
  await expect(page.getByRole("alert")).toContainText("does not allow saving");
  await write(first(page), "precious");
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByRole("link", { name: /First tries/ }).click();
  await expect(editorOf(first(page))).toHaveText("precious");
});

test("a record from a later release is never written over", async ({ page }) => {
  const [key, record] = ["miyama/notebook/report/01_first_tries", '{"format":99}'];
  await page.goto("./");
  await page.evaluate(([key, record]) => localStorage.setItem(key, record), [key, record]);
  await page.goto(LESSON);
  await write(first(page), "new work");
  await page.getByRole("link", { name: "Contents" }).click();
  await expect(page.getByRole("link", { name: /\(copy\)/ })).toBeVisible();
  expect((await downloaded(page, named(page, "Download"))).text).toBe(record);
});

test("a backup brings all the work to another device", async ({ page }) => {
  await page.goto(LESSON);
  await write(first(page), "in a lesson");
  await newNotebook(page);
  await write(first(page), "in my own");
  await page.goto("?lang=en&page=contents");
  const { name, bytes } = await downloaded(page, named(page, "Download all my work"));
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await pick(page, "Open files", { [name]: bytes });
  await page.getByRole("link", { name: /My notebook/ }).click();
  await expect(editorOf(first(page))).toHaveText("in my own");
  await page.goto(LESSON);
  await expect(editorOf(first(page))).toHaveText("in a lesson");
});

test("what format 1 stored opens whole", async ({ page }) => {
  const stored = JSON.parse(readFileSync(new URL("stored/format-1.json", import.meta.url), "utf8"));
  await page.goto("./");
  await page.evaluate((records) => Object.assign(localStorage, records), stored.localStorage);
  await page.goto("?lang=en&page=contents");
  await expect(page.getByText("1 of 13 done.")).toBeVisible();
  await expect(page.getByText("Deleted notebooks (1)")).toBeVisible();
  await page.getByRole("link", { name: /自由研究/ }).click();
  await press(page, "Restore cell");
  await expect(page.locator(".cm-content")).toHaveText(["let n = 3;", "n + 1"]);
  await expect(page.getByRole("heading", { name: "My guess" })).toBeVisible();
  await page.goto("?lang=en&open=exercises/01_first_position");
  await expect(editorOf(first(page))).toContainText("(n, n, n)");

  await page.goto(`?lang=en${stored.link}`);
  await expect(editorOf(first(page))).toHaveText("fn strategy(p) { moves(p)[0] }");
  await press(page, "Add to the contest");
  await press(page, "Start the contest");
  await expect(page.locator(".standings tbody th")).toHaveText(["fox", "きつね", "broken"]);
});

test("a copy of an exercise can still be marked, and a reset keeps deleted cells", async ({
  page,
}) => {
  await page.goto("?lang=en&open=exercises/01_first_position");
  await write(first(page), "fn triple(n) { (n, n, n) }");
  const { name, bytes } = await exported(page, "rhai");
  await press(page, "Delete this cell");
  await press(page, "File");
  await press(page, "Reset this lesson");
  await press(page, "Reset");
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByText("Deleted notebooks (1)").click();
  await press(page, "Restore");
  await press(page, "Restore cell");
  await press(page, "Check my answer");
  await expect(page.locator(".exercise")).toContainText("You solved it!");

  await page.evaluate(() => localStorage.clear());
  await page.goto("?lang=en&page=contents");
  await pick(page, "Open files", { [name]: bytes });
  await press(page, "Check my answer");
  await expect(page.locator(".exercise")).toContainText("You solved it!");
});

test("Check is still there for a misspelt strategy", async ({ page }) => {
  await page.goto("?lang=en&open=strategies/template");
  await write(first(page), "fn stratgy(p) { moves(p)[0] }");
  await page.reload();
  await press(page, "Check");
  await expect(page.locator(".strategy .mistake")).toContainText("stratgy");
});
