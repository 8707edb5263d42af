// What an iPad does differently, imitated in Chromium.

import type { Page } from "@playwright/test";
import {
  codeCells,
  contents,
  editorOf,
  expect,
  named,
  notebookOf,
  ownNotebooks,
  press,
  test,
  write,
} from "./support";

function beAnIpad(page: Page, version: string, standalone: boolean) {
  const userAgent = `Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/${version} Safari/605.1.15`;
  return page.addInitScript(
    (facts) => {
      for (const [name, value] of Object.entries(facts)) {
        Object.defineProperty(navigator, name, { value });
      }
    },
    { userAgent, standalone, maxTouchPoints: 5 },
  );
}

/** The next `self.drops` transactions fail, as they do once Safari has dropped the connection. */
function dropDatabase(page: Page, drops: number) {
  return page.addInitScript((drops) => {
    const { transaction } = IDBDatabase.prototype;
    Object.assign(self, { drops });
    IDBDatabase.prototype.transaction = function (...values) {
      if (self.drops-- > 0) throw new DOMException("Connection lost", "UnknownError");
      return transaction.apply(this, values);
    };
  }, drops);
}

test("a dropped database is opened again, to read and to write", async ({ page }) => {
  await notebookOf(page, "paper", "first");
  await dropDatabase(page, 2);
  await page.reload();
  await expect(editorOf(codeCells(page))).toHaveText("first");
  await page.evaluate(() => Object.assign(self, { drops: 2 }));
  await write(codeCells(page), "second");
  const isStored = () => self.drops < 0 && !Object.keys(localStorage).join().includes("pending/");
  await expect.poll(() => page.evaluate(isStored)).toBe(true);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a database that stays out of reach is not taken for an empty one", async ({ page }) => {
  await notebookOf(page, "paper", "first");
  await dropDatabase(page, 1000);
  await page.reload();
  await expect(page.locator("main")).toContainText("would not open your notebooks");
  await expect(named(page, "Try again")).toBeVisible();
});

test("the home screen saves through the share sheet, and reminds until that is done", async ({
  page,
}) => {
  await beAnIpad(page, "17.5", true);
  await page.addInitScript(() => {
    const endings = ["AbortError", "NotAllowedError"];
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
      const ending = endings.shift();
      Object.assign(self, { offered: files[0].name });
      if (ending) throw new DOMException("", ending);
    };
  });
  await contents(page);
  await expect(page.getByText("kept apart from Safari's")).toBeVisible();
  await notebookOf(page, "paper", "1");
  await contents(page);
  await expect(ownNotebooks(page)).toHaveText(["paper"]);
  const isDue = () => page.evaluate(() => "miyama/undownloaded-since" in localStorage);
  await press(page, "Download all my work");
  await expect.poll(() => page.evaluate(() => self.offered)).toMatch(/\.zip$/);
  expect(await isDue()).toBe(true);
  await press(page, "Download all my work");
  await press(page, "Save it");
  await expect.poll(isDue).toBe(false);
});

test("a zip is offered where a folder cannot be chosen", async ({ page, home }) => {
  for (const [device, version, picksFolders] of [
    [page, "18.3", false],
    [home, "18.4", true],
  ] as const) {
    await beAnIpad(device, version, false);
    await device.goto("?lang=en&page=class");
    const chooser = device.waitForEvent("filechooser");
    await press(device, "Choose a folder");
    if (!picksFolders) await press(device, "Choose a zip");
    const picker = (await chooser).element();
    expect(await picker.evaluate((input) => input.webkitdirectory)).toBe(picksFolders);
  }
});
