import { readFileSync } from "node:fs";
import {
  codeCells,
  editorOf,
  expect,
  exported,
  inRepository,
  lessons,
  native,
  press,
  runAll,
  test,
  write,
} from "./support";

for (const lang of ["en", "ja"]) {
  test(`every step of the report shows what the native program does: ${lang}`, async ({
    page,
  }, info) => {
    expect(lessons("report")).toHaveLength(12);
    for (const path of lessons("report")) {
      await page.goto(`?lang=${lang}&open=${path}`);
      await runAll(page);
      const out = info.outputPath("native.ipynb");
      native("--lang", lang, "export", inRepository(`scripts/${path}.rhai`), "-o", out);
      const theirs = JSON.parse(readFileSync(out, "utf8"));
      expect(JSON.parse((await exported(page, "ipynb")).text), path).toEqual(theirs);
      await expect(page.locator(".mistake")).toHaveCount(0);
      await expect(page.locator(".outputs > *").first()).toBeVisible();
    }
  });
}

test("the lessons beyond the report, and the example strategies, run", async ({ page }) => {
  for (const path of [...lessons("beyond"), ...lessons("strategies")]) {
    await page.goto(`?lang=en&open=${path}`);
    await runAll(page);
    await expect(page.locator(".mistake"), path).toHaveCount(0);
    await expect(codeCells(page).last(), path).toContainClass("ran");
  }
});

test("the contents lead to every lesson, and Back leads back", async ({ page }) => {
  await page.goto("?lang=en&page=contents");
  const all = ["report", "exercises", "strategies", "beyond"].flatMap(lessons);
  await expect(page.locator(".cards a")).toHaveCount(all.length);
  await page.getByRole("link", { name: "8. (1,8,9), and all the rest" }).click();
  await expect(page).toHaveURL(/\?lang=en&open=report\/08_1_8_9_induction$/);
  await expect(page).toHaveTitle(/^8\. \(1,8,9\)/);
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Contents");
});

test("a link to nothing says so", async ({ page }) => {
  await page.goto("?lang=en&open=report/<b>99");
  await expect(page.locator("main")).toContainText("There is no lesson “report/<b>99”");
  await page.goto("?lang=en&notebook=abc");
  await expect(page.locator("main")).toContainText("not on this device");
});

test("an exercise gives hints one by one, is marked, and counts as progress", async ({ page }) => {
  await page.goto("?lang=en&open=exercises/01_first_position");
  await expect(page.getByText("Hint 1.")).toBeHidden();
  await page.getByText("Show a hint").first().click();
  await expect(page.getByText("Hint 1.")).toBeVisible();
  await expect(page.getByText("Hint 2.")).toBeHidden();

  const [answer, check] = [codeCells(page).first(), codeCells(page).last()];
  await write(answer, "fn triple(n) { (4, 4, 4) }");
  await write(check, "true");
  await press(page, "Check my answer");
  await expect(page.locator(".exercise .mistake")).toContainText("triple(1)");

  await write(answer, "fn triple(n) { (n, n, n) }");
  await runAll(page);
  await expect(page.locator(".exercise")).toContainText("You solved it!");
  await page.getByRole("link", { name: "Next exercise" }).click();
  await expect(editorOf(codeCells(page).first())).not.toContainText("triple");
  await page.goto("?lang=en&page=contents");
  await expect(page.getByText("1 of 13 done.")).toBeVisible();
  await expect(page.getByRole("link", { name: /A first position/ })).toContainText("Done");
});

test("the language switch changes prose, buttons and messages, and is remembered", async ({
  page,
}) => {
  await page.goto("?lang=en&open=report/01_first_tries");
  await write(codeCells(page).first(), "1 / 0");
  await press(page, "日本語");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("1. まず、ためしてみる");
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  await press(page, "すべて実行");
  await expect(page.locator(".mistake")).toContainText(/エラー：.*0/);
  await expect(page).toHaveURL(/lang=ja/);
  await page.goto("./");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("お父さんに勝てるかな？");
});
