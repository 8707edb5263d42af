import type { Page } from "@playwright/test";
import {
  codeCells,
  downloaded,
  editorOf,
  expect,
  idle,
  named,
  newNotebook,
  outputOf,
  press,
  run,
  runAll,
  start,
  test,
  write,
} from "./support";

/** The notebook's own, once the one that warms up the engine has gone. */
async function worker(page: Page) {
  await expect.poll(() => page.workers().length).toBe(1);
  return page.workers()[0];
}

test.beforeEach(({ page }) => newNotebook(page));

test("cells are added, moved, deleted and restored", async ({ page }) => {
  await write(codeCells(page).first(), "1");
  await press(page.locator(".cell-tools"), "+ Code");
  await page.keyboard.type("2");
  await press(page.locator(".cell-tools"), "+ Text");
  await page.keyboard.type("**three**");
  await press(page, "Done");
  await expect(page.locator(".cell strong")).toHaveText("three");
  const order = page.locator(".cell :is(.cm-content, strong)");
  await press(page, "Move up");
  await press(page, "Move up");
  await expect(order).toHaveText(["three", "1", "2"]);
  await press(page, "Move down");
  await press(page, "Delete this cell");
  await expect(order).toHaveText(["1", "2"]);
  await page.reload();
  await press(page, "Restore cell");
  await expect(order).toHaveText(["1", "three", "2"]);
});

test("a cell runs by Shift-Enter or its button, and Run all starts afresh", async ({ page }) => {
  await run(page, "let n = 1;");
  const output = await run(page, "n += 1; n");
  await expect(output).toHaveText("2");
  await press(codeCells(page).nth(1), "Run this cell");
  await expect(output).toHaveText("3");
  await write(codeCells(page).first(), "0");
  await runAll(page);
  await expect(output.locator(".mistake")).toContainText("n is not defined");
});

test("a cell that needs those above it offers to run them", async ({ page }) => {
  await run(page, "let heap = 7;");
  await run(page, "heap * 6");
  await page.reload();
  await press(codeCells(page).nth(1), "Run this cell");
  await press(page, "Run the cells above first");
  await expect(outputOf(codeCells(page).nth(1))).toHaveText("42");
});

test("an error is underlined where it is, also after wide characters", async ({ page }) => {
  const output = await run(page, '// 🪨\nlet 石 = "🪨"; childen_move((1,2))');
  await expect(output).toContainText("children_move");
  await expect(output.locator("mark")).toHaveText("childen_move");
  await expect(page.locator(".underline")).toHaveText("childen_move");
});

test("completion and help know the built-ins and the pupil's names", async ({ page }) => {
  await run(page, "fn my_reply(q) { q }");
  const cell = codeCells(page).last();
  await page.keyboard.type("my_r");
  await expect(page.getByRole("option")).toHaveText(["my_reply"]);
  await page.keyboard.press("Tab");
  await page.keyboard.type("(children_m");
  await page.getByRole("option", { name: "children_move" }).click();
  await expect(editorOf(cell)).toHaveText("my_reply(children_move");
  await page.keyboard.press("F1");
  await expect(cell.locator(".panel.help")).toContainText("twins");
  await page.keyboard.type("(");
  await expect(page.locator(".signature")).toContainText("children_move(");
});

test("Enter indents, and a closing bracket goes back", async ({ page }) => {
  await editorOf(codeCells(page)).click();
  await page.keyboard.type("if true {\n1\n}");
  expect(await page.locator(".cm-line").allTextContents()).toEqual(["if true {", "    1", "}"]);
});

test("tables and pictures are shown, and a table downloads as CSV", async ({ page }) => {
  await expect((await run(page, "draw((3,5,7))")).locator("svg circle")).toHaveCount(15);
  const output = await run(page, 'table(["form", "note"], [[(1,2,3), "=石"]])');
  await expect(output.locator("td")).toHaveText(["(1,2,3)", "=石"]);
  const { name, text } = await downloaded(page, named(output, /CSV/));
  expect(name).toBe("table.csv");
  expect(text).toBe('\ufeffform,note\n"(1,2,3)",\'=石\n');
});

test("output comes while a cell runs, and Stop keeps the variables", async ({ page }) => {
  await run(page, "let kept = 41;");
  const output = await start(page, 'let count = 0; print("begun"); loop { count += 1; }');
  await expect(output).toHaveText("begun");
  const queued = await start(page, 'print("too late")');
  await press(page, "Stop");
  await expect(output).toContainText("Stopped. Your variables are still there.");
  await expect(await run(page, "[kept + 1, count > 0]")).toHaveText("[42, true]");
  await expect(queued).toBeEmpty();
});

test("endless output is cut short, and the page stays usable", async ({ page }) => {
  const output = await start(page, 'loop { print("again"); }');
  await expect(output).toContainText("Any more is left out");
  await press(page, "Stop");
  await expect(await run(page, "6 * 7")).toHaveText("42");
});

test("a worker that cannot hear Stop is replaced, with the same variables", async ({ page }) => {
  const before = await (
    await run(page, "let drawn = random_move((900,900,900)); drawn")
  ).innerText();
  await (await worker(page)).evaluate(() => Reflect.deleteProperty(self, "XMLHttpRequest"));
  const output = await start(page, 'print("begun"); loop {}');
  await expect(output).toHaveText("begun");
  await press(page, "Stop");
  // This is asked for while the old worker is still being waited for.
  await expect(await run(page, "drawn")).toHaveText(before);
  await expect(output).toContainText("worked out again");
});

test("a crashed worker is replaced, with the same variables", async ({ page }) => {
  await run(page, "let kept = 41; fn next(n) { n + 1 }");
  await (await worker(page)).evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await expect(await run(page, "1")).toContainText("could not finish");
  await expect(await run(page, "next(kept)")).toHaveText("42");
});

test("the engine's own limits come before the browser's", async ({ page }) => {
  const deep = "fn down(n) { if n == 0 { 0 } else { 1 + down(n - 1) } } down(100)";
  await expect(await run(page, deep)).toHaveText("100");
  const chain = Array.from({ length: 150 }, (_, n) => `if x == ${n} { ${n} }`).join(" else ");
  await expect(await run(page, `let x = 149; ${chain}`)).toHaveText("149");
  const endless = [
    "fn f(n) { f(n + 1) } f(0)",
    "fn g(n) { [n].map(|m| g(m + 1)) } g(0)",
    "fn h(n) { for i in 0..1 { for j in [1] { if j > i { return 1 + 2 * [h(n + 1)][0]; } } } } h(0)",
    "let a = []; loop { a = [take(a)]; }",
    `${"(".repeat(5000)}1${")".repeat(5000)}`,
    'let s = "x"; loop { s += s; }',
  ];
  for (const code of endless) {
    const output = await run(page, code);
    await expect(output, code.slice(0, 40)).toContainText("Error: ");
    await expect(output, code.slice(0, 40)).not.toContainText("could not finish");
  }
});

test("a notebook can import another, and play against a function", async ({ page }) => {
  await run(page, "fn double(n) { 2 * n }");
  await press(page, "File");
  await page.getByLabel("Name").fill("tools");
  await newNotebook(page);
  await expect(await run(page, 'import "tools" as t; t::double(21)')).toHaveText("42");
  await run(page, "fn meek(p) { moves(p)[0] }");
  const output = await run(page, ":play (2,0) --against meek");
  await press(output, "Heap A, stone 1");
  await press(output, "Heap A, stone 2");
  await press(output, "Take 2 stones");
  await idle(page);
  await expect(output).toContainText("You win!");
});

test("a double click deletes one cell, and stops it if it is running", async ({ page }) => {
  await expect(await start(page, 'print("begun"); loop {}')).toHaveText("begun");
  await page.keyboard.type("42");
  await editorOf(codeCells(page).first()).click();
  await named(page, "Delete this cell").dblclick();
  await idle(page);
  await expect(page.locator(".cm-content")).toHaveText(["42"]);
});

test("a game is set up even if a later cell fails", async ({ page }) => {
  await run(page, ":play (3,5,7)");
  await run(page, "oops");
  await runAll(page);
  await expect(page.locator("button.stone")).toHaveCount(15);
});

test("recovery says when it could not bring every variable back", async ({ page }) => {
  await run(page, "let kept = 41;");
  await expect(await start(page, 'let count = 0; print("go"); loop { count += 1; }')).toHaveText(
    "go",
  );
  await press(page, "Stop");
  await run(page, "let twice = 2 * count;");
  await (await worker(page)).evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await expect(await run(page, "1")).toContainText("may not be as they were");
  await expect(await run(page, "kept")).toHaveText("41");
});

test("deleting a cell that waits leaves the running one alone", async ({ page }) => {
  const output = await start(page, 'print("begun"); loop {}');
  await expect(output).toHaveText("begun");
  await start(page, "let never = 1;");
  await editorOf(codeCells(page).nth(1)).click();
  await press(page, "Delete this cell");
  // Long enough for a Stop to have been heard.
  await page.waitForTimeout(1000);
  await expect(output).toHaveText("begun");
  await press(page, "Stop");
  await expect(await run(page, "never")).toContainText("not defined");
});

test("a restored cell returns to its neighbours after others have moved", async ({ page }) => {
  for (const code of ["1", "2", "3", "4"]) await run(page, code);
  await editorOf(codeCells(page).nth(2)).click();
  await press(page, "Delete this cell");
  await editorOf(codeCells(page).first()).click();
  await press(page, "Move down");
  await press(page, "Move down");
  await press(page, "Restore cell");
  await expect(page.locator(".cm-content")).toHaveText(["2", "3", "4", "1", ""]);
});
