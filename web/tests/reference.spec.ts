import {
  codeCells,
  editorOf,
  enter,
  expect,
  idle,
  newNotebook,
  outputOf,
  press,
  run,
  test,
} from "./support";

test("the reference finds a function by a child's word, and inserts its example", async ({
  page,
}, info) => {
  await newNotebook(page, "ja");
  await press(page, "関数をさがす");
  const [dialog, search] = [page.getByRole("dialog"), page.getByRole("searchbox")];
  await expect(dialog.getByRole("heading", { name: "手と探索" })).toBeVisible();
  await page.screenshot({ path: info.outputPath("all.png") });
  await search.fill("ぞうさん");
  await expect(dialog).toContainText("見つかりませんでした");
  await search.fill("くりかえし");
  await expect(dialog.locator("details[open]")).toContainText("for n in 1..=3");
  await search.fill("ひっしょうけい");
  await expect(dialog.locator("summary").first()).toContainText("is_losing_for_mover");
  await press(dialog.locator("details[open]"), "例をセルに入れる");
  const cell = codeCells(page).last();
  await expect(editorOf(cell)).toHaveText("is_losing_for_mover((1,2,3))");
  await page.keyboard.press("Shift+Enter");
  await idle(page);
  await expect(outputOf(codeCells(page).nth(1))).toHaveText("true");
});

test("on a phone, a cell's help leads to the reference", async ({ page }, info) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await newNotebook(page, "ja");
  await enter(codeCells(page).first());
  await press(page, "ヘルプ");
  await press(page, "ことばで関数をさがす");
  await page.getByRole("searchbox").fill("必勝型");
  const opened = page.getByRole("dialog").locator("details[open]");
  await expect(opened.getByRole("button")).toBeInViewport({ ratio: 1 });
  await page.screenshot({ path: info.outputPath("phone.png") });
});

test("a note comes once, and advice keeps the backticks that are to be typed", async ({ page }) => {
  await newNotebook(page);
  await expect(await run(page, "10^18")).toContainText(/note: \^ is XOR.*24/s);
  await expect(await run(page, "10^18")).toHaveText("24");
  await expect(await run(page, 'print(f"{n}")')).toContainText(/`\$\{n\} stones`/);
});
