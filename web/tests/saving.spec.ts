import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import {
  backup,
  codeCells,
  contents,
  downloaded,
  editorOf,
  enter,
  expect,
  exported,
  fillStorage,
  named,
  newNotebook,
  notebookOf,
  openFiles,
  openNotebook,
  ownNotebooks,
  press,
  rename,
  stored,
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
  await expect(page).toHaveURL(/open=report/);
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

test("typing in two tabs at once loses neither, in one cell or in two", async ({
  page,
  context,
}) => {
  const other = await context.newPage();
  await Promise.all([page.goto(LESSON), other.goto(LESSON)]);
  const type = async (tab: Page, cell: number, end: string, text: string) => {
    await enter(codeCells(tab).nth(cell));
    await tab.keyboard.press(`ControlOrMeta+${end}`);
    await tab.keyboard.type(text, { delay: 5 });
  };
  const [one, two] = ["abcdefghijklmnopqrstuvwxyz", "ZYXWVUTSRQPONMLKJIHGFEDCBA"];
  await Promise.all([type(page, 0, "Home", one), type(other, 0, "End", two)]);
  await Promise.all([type(page, 1, "Home", one), type(other, 2, "Home", two)]);
  for (const tab of [page, other]) {
    await expect(editorOf(first(tab))).toHaveText(`${one}draw((3,5,7))${two}`);
    await expect(editorOf(codeCells(tab).nth(1))).toContainText(one);
    await expect(editorOf(codeCells(tab).nth(2))).toContainText(two);
  }
});

/** It hears nothing from the other tabs. */
async function sleepingTab(page: Page) {
  const asleep = await page.context().newPage();
  await asleep.addInitScript(() => {
    BroadcastChannel.prototype.addEventListener = () => {};
  });
  await Promise.all([page.goto(LESSON), asleep.goto(LESSON)]);
  await expect(first(asleep)).toBeVisible();
  return asleep;
}

const written = (page: Page) =>
  page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes("pending")));

test("two versions of one cell are both kept", async ({ page }) => {
  const asleep = await sleepingTab(page);
  await write(first(page), "from one");
  await written(page);
  await write(first(asleep), "from two");
  await expect(editorOf(codeCells(page).nth(0))).toHaveText("from two");
  await expect(editorOf(codeCells(page).nth(1))).toHaveText("from one");
});

test("a reset keeps another tab's edit, and can be undone in place", async ({ page }) => {
  const asleep = await sleepingTab(page);
  await write(first(asleep), "mine");
  await expect(editorOf(first(page))).toHaveText("mine");
  await press(asleep, "File");
  await press(asleep, "Reset this lesson");
  await write(codeCells(page).nth(1), "while it was asking");
  await written(page);
  await press(asleep, "Reset");
  await expect(editorOf(first(page))).toHaveText("draw((3,5,7))");
  await press(asleep, "Undo the reset");
  await expect(editorOf(codeCells(asleep).nth(1))).toHaveText("while it was asking");
  await expect(editorOf(first(page))).toHaveText("mine");
  await page.getByRole("link", { name: "Contents" }).click();
  await expect(page.getByText(/Deleted notebooks/)).toHaveCount(0);
});

test("full storage is reported, and the work can still be downloaded", async ({ page }) => {
  await fillStorage(page);
  await page.goto(LESSON);
  await write(first(page), "precious");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(page.locator(".save-state")).toHaveText("Not saved");
  const files = unzipSync((await downloaded(page, named(page, "Download"))).bytes);
  expect(strFromU8(files["report/01_first_tries.rhai"])).toContain("precious");

  await page.evaluate(() => Object.assign(self, { isFull: false }));
  await write(first(page), "safe");
  await expect(page.locator(".save-state")).toHaveText("Saved");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("blocked storage is reported, and work lasts from page to page", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await page.goto(LESSON);
  await expect(page.getByRole("alert")).toContainText("does not allow saving");
  await write(first(page), "precious");
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByRole("link", { name: /First tries/ }).click();
  await expect(editorOf(first(page))).toHaveText("precious");
});

test("a record from a later release is never written over", async ({ page }) => {
  await contents(page);
  await page.evaluate(async () => {
    const opening = indexedDB.open("miyama", 7);
    await new Promise((opened) => opening.addEventListener("success", opened));
    const writing = opening.result.transaction("notebooks", "readwrite");
    writing.objectStore("notebooks").put({ format: 99 }, "report/01_first_tries");
    await new Promise((done) => writing.addEventListener("complete", done));
  });
  await page.goto(LESSON);
  await write(first(page), "new work");
  await expect(page.getByRole("alert")).toContainText("saved as a copy");
  await contents(page);
  await expect(ownNotebooks(page)).toHaveText(["1. First tries (copy)"]);
  expect((await downloaded(page, named(page, "Download"))).text).toBe('{"format":99}');
});

test("moving format 1 removes only what has been moved", async ({ page, context }) => {
  const records = JSON.parse(`${stored("format-1-of-the-zip.json")}`).localStorage;
  const oldKeys = () =>
    page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/notebook/")));
  await page.goto("licences.txt");
  await page.evaluate((all) => Object.assign(localStorage, all), {
    ...records,
    "miyama/notebook/damaged": '{"format":1,"na',
  });
  const full = await context.newPage();
  await fillStorage(full);
  await contents(full);
  await expect(ownNotebooks(full)).toHaveCount(3);
  expect(await oldKeys()).toHaveLength(5);
  await full.close();

  await contents(page);
  expect(await oldKeys()).toEqual(["miyama/notebook/damaged"]);
  await contents(page);
  await expect(ownNotebooks(page)).toHaveText(["ゲームの研究", "Who wins?", "2×n"]);
  expect((await downloaded(page, named(page, "Download"))).text).toBe('{"format":1,"na');
});

test("an edit that could not be stored is still there after a reload", async ({
  page,
  context,
}) => {
  await notebookOf(page, "Coins", "1");
  const full = await context.newPage();
  await fillStorage(full);
  await openNotebook(full, "Coins");
  await write(first(full), "precious");
  await expect(full.locator(".save-state")).toHaveText("Not saved");
  await full.close();
  await page.reload();
  await expect(editorOf(first(page))).toHaveText("precious");
});

test("the browser is asked to keep the work, and the pupil to download it", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => (self.wasAsked = true);
  });
  await notebookOf(page, "Coins", "1");
  expect(await page.evaluate(() => self.wasAsked)).toBe(true);
  const reminder = page.getByText(/not been downloaded for 4 days/);
  await contents(page);
  await expect(page.locator(".notice")).toHaveCount(0);
  await page.clock.setFixedTime(Date.now() + 4.5 * 86_400_000);
  await contents(page);
  await expect(reminder).toBeVisible();
  await backup(page);
  await contents(page);
  await expect(reminder).toHaveCount(0);
});

test("one's own notebooks come first, with names that differ", async ({ page }) => {
  await newNotebook(page);
  await newNotebook(page);
  await newNotebook(page);
  await rename(page, "ゲーム");
  await expect(page).toHaveTitle("ゲーム · Miyama");
  await newNotebook(page);
  await rename(page, "ゲーム".normalize("NFD"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ゲーム (2)");
  await contents(page);
  await expect(ownNotebooks(page)).toHaveText([
    "ゲーム (2)",
    "ゲーム",
    "My notebook (2)",
    "My notebook",
  ]);
});

test("what format 1 stored opens whole", async ({ page }) => {
  const sample = JSON.parse(`${stored("format-1.json")}`);
  await page.goto("licences.txt");
  await page.evaluate((records) => Object.assign(localStorage, records), sample.localStorage);
  await page.goto("?lang=en&page=contents");
  await expect(page.getByText("1 of 13 done.")).toBeVisible();
  await expect(page.getByText("Deleted notebooks (1)")).toBeVisible();
  await page.getByRole("link", { name: /自由研究/ }).click();
  await press(page, "Restore cell");
  await expect(page.locator(".cm-content")).toHaveText(["let n = 3;", "n + 1"]);
  await expect(page.getByRole("heading", { name: "My guess" })).toBeVisible();
  await page.goto("?lang=en&open=exercises/01_first_position");
  await expect(editorOf(first(page))).toContainText("(n, n, n)");

  await page.goto(`?lang=en${sample.link}`);
  await expect(editorOf(first(page))).toHaveText("fn strategy(p) { moves(p)[0] }");
  await press(page, "Add to the contest");
  await press(page, "Start the contest");
  await expect(page.locator(".standings tbody th")).toHaveText(["fox", "きつね", "broken"]);
});

test("a copy of an exercise can still be marked, and a reset keeps deleted cells", async ({
  page,
  home,
}) => {
  await page.goto("?lang=en&open=exercises/01_first_position");
  await write(first(page), "fn triple(n) { (n, n, n) }");
  const { name, bytes } = await exported(page, "rhai");
  await press(page, "Delete this cell");
  await press(page, "File");
  await press(page, "Reset this lesson");
  await press(page, "Reset");
  await expect(named(page, "Undo the reset")).toBeVisible();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByText("Deleted notebooks (1)").click();
  await press(page, "Restore");
  await press(page, "Restore cell");
  await press(page, "Check my answer");
  await expect(page.locator(".exercise")).toContainText("You solved it!");

  await openFiles(home, { [name]: bytes });
  await press(home, "Check my answer");
  await expect(home.locator(".exercise")).toContainText("You solved it!");
});

test("Check is still there for a misspelt strategy", async ({ page }) => {
  await page.goto("?lang=en&open=strategies/template");
  await write(first(page), "fn stratgy(p) { moves(p)[0] }");
  await page.reload();
  await press(page, "Check");
  await expect(page.locator(".strategy .mistake")).toContainText("stratgy");
});
