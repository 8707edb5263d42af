import { readFileSync } from "node:fs";
import {
  codeCells,
  drop,
  editorOf,
  expect,
  exported,
  inRepository,
  newNotebook,
  outputOf,
  pick,
  press,
  run,
  runAll,
  scan,
  shownLink,
  test,
} from "./support";

const HOSTILE = `// %% [markdown]
// <script>window.ran = 1</script> <img src=x onerror="window.ran = 1">
//
// [tap me](javascript:window.ran=1) ![picture](https://pictures.invalid/a.png)
// %%
print("<img src=x onerror='window.ran = 1'>");
show("<svg onload='window.ran = 1'>");
throw "<script>window.ran = 1</script>";
`;

test("a lesson downloads as the script that it came from, and returns through .ipynb", async ({
  page,
}) => {
  const source = readFileSync(inRepository("scripts/exercises/07_partners.rhai"), "utf8");
  await page.goto("?lang=en&open=exercises/07_partners");
  const stamp = /^\/\/ miyama: \{"stamp":.*"exercise":"exercises\/07_partners".*\n/;
  const script = await exported(page, "rhai");
  expect([script.name, ...script.text.split(stamp)]).toEqual(["07_partners.rhai", "", source]);
  const { name, bytes } = await exported(page, "ipynb");
  await page.goto("?lang=en&page=contents");
  await pick(page, "Open files", { [name]: bytes });
  await expect(page).toHaveURL(/notebook=/);
  expect((await exported(page, "rhai")).text.split(stamp)).toEqual(["", source]);
});

test("files open as people save them, and a bad one is named", async ({ page }) => {
  await page.goto("?lang=en&page=contents");
  const shiftJis = Uint8Array.from([0x22, 0x90, 0xce, 0x22, 0x0d, 0x0a]);
  await pick(page, "Open files", { "old.rhai": shiftJis, "cut.ipynb": '{"cells": [' });
  await expect(editorOf(codeCells(page))).toHaveText('"石"');
  await expect(page.getByRole("alert")).toContainText("cut.ipynb");
  await drop(page, { "dropped.rhai": "\ufeff1 + 1" });
  await expect(editorOf(codeCells(page))).toHaveText("1 + 1");
});

test("the HTML export has the output that is on the screen", async ({ page }) => {
  await newNotebook(page);
  await run(page, "draw((1,2))");
  const { name, text } = await exported(page, "html");
  expect(name).toBe("My notebook.html");
  await page.goto("about:blank");
  await page.setContent(text);
  await expect(page.locator(".output circle")).toHaveCount(3);
});

test("a share link runs nothing until asked, and never any script", async ({
  page,
  home,
  site,
}) => {
  await home.goto("?lang=en&page=contents");
  await pick(home, "Open files", { "<i>gift.rhai": HOSTILE });
  await press(home, "File");
  await press(home, "Share link");
  const link = await shownLink(home);
  expect(link.split("#")[0]).toBe(site.url);

  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<i>gift");
  await expect(page.locator(".prose")).toContainText("<script>window.ran = 1</script>");
  await expect(outputOf(codeCells(page))).toBeEmpty();
  await runAll(page);
  await expect(outputOf(codeCells(page))).toContainText("<img src=x");
  await page.getByText("tap me").click();
  await expect(outputOf(codeCells(page))).toContainText("<svg onload");
  await expect(page.locator("main :is(img, script, [onload])")).toHaveCount(0);
  expect(await page.evaluate(() => ["ran" in window, localStorage.length])).toEqual([false, 0]);

  await press(page, "Keep a copy");
  await page.reload();
  await expect(page).toHaveURL(/notebook=\w+$/);
  await expect(editorOf(codeCells(page))).toContainText("throw");
});

test("a link that was cut short says so", async ({ page }) => {
  await page.goto("?lang=en#share=1.q1bKS8");
  await expect(page.locator("main")).toContainText("Its end may have been cut off");
});

test("a lesson's QR code holds its link", async ({ page, site }) => {
  const query = "?lang=ja&open=report/08_1_8_9_induction";
  await page.goto(query);
  await press(page, "このページのQRコードを表示");
  expect(await scan(page)).toBe(site.url + query);
});
