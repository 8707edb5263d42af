import type { Page } from "@playwright/test";
import {
  codeCells,
  contents,
  downloaded,
  expect,
  exported,
  idle,
  named,
  newNotebook,
  notebookOf,
  openFiles,
  openNotebook,
  outputOf,
  press,
  run,
  runAll,
  test,
  write,
} from "./support";

const OUT_OF_DATE = "Out of date";
const OUT_OF_ORDER = "Not run from the top";
const FROM_FILE = "Not yet run here";

/** For each code cell that has a warning above its results, its number and the warning's start. */
const warnings = (page: Page) =>
  expect.poll(() =>
    codeCells(page).evaluateAll((cells) =>
      cells.flatMap((cell, index) => {
        const text = cell.querySelector<HTMLElement>(".caution")?.textContent;
        return text ? `${index + 1} ${text.split(":")[0]}` : [];
      }),
    ),
  );

test("results are there after a reload and a look at Contents, and in a download", async ({
  page,
}) => {
  await newNotebook(page);
  const output = await run(page, "show(draw((1,2))); 6 * 7");
  await page.reload();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.goBack();
  await expect(output).toContainText("42");
  await expect(output.locator("circle")).toHaveCount(3);
  await warnings(page).toEqual([]);
  for (const format of ["html", "ipynb"]) {
    expect((await exported(page, format)).text).toMatch(/<circle.*42|42.*<circle/s);
  }
});

test("a lesson that has only been run keeps its results, and is not called edited", async ({
  page,
}) => {
  await page.goto("?lang=en&open=report/01_first_tries");
  await runAll(page);
  await contents(page);
  await expect(page.locator(".badge")).toHaveCount(0);
  await page.getByRole("link", { name: "1. First tries" }).click();
  await expect(outputOf(codeCells(page).first()).locator("circle")).toHaveCount(15);
  await warnings(page).toEqual([]);
});

test("a proof under an edited claim is marked, and no file has it unmarked", async ({
  page,
  home,
}) => {
  await newNotebook(page);
  await run(page, "let n = 1;");
  await expect(await run(page, "prove(|n| n + 1 > n)")).toContainText("Proved");
  await write(codeCells(page).nth(1), "prove(|n| n + 1 < n)");
  await page.reload();
  await warnings(page).toEqual([`2 ${OUT_OF_DATE}`]);
  // The fresh run halts here, so it never comes to the proof.
  await write(codeCells(page).first(), "oops");
  for (const withCode of [true, false]) {
    expect((await exported(page, "html", withCode)).text).toMatch(/Out of date.*Proved/s);
  }
  const ipynb = await exported(page, "ipynb");
  expect(ipynb.text).toMatch(/Out of date.*Proved/s);
  await openFiles(home, { "a.ipynb": ipynb.bytes });
  await warnings(home).toEqual([`1 ${FROM_FILE}`, `2 ${OUT_OF_DATE}`]);

  await write(codeCells(page).first(), "let n = 1;");
  expect((await exported(page, "html")).text).not.toMatch(/Out of date|Proved/);
  await warnings(page).toEqual([]);
});

test("a result goes out of date with the code above it, until that is undone", async ({ page }) => {
  await newNotebook(page);
  for (const code of ["1 + 1", "let n = 1;", "n + 1"]) await run(page, code);
  await write(codeCells(page).nth(1), "let n = 2;");
  await warnings(page).toEqual([`3 ${OUT_OF_DATE}`]);
  await write(codeCells(page).nth(1), "let n = 1;");
  await warnings(page).toEqual([]);
  await write(codeCells(page).nth(1), "let n = 2;");
  // The session still holds the old n.
  await press(codeCells(page).nth(2), "Run this cell");
  await idle(page);
  await warnings(page).toEqual([`3 ${OUT_OF_ORDER}`]);
  await press(page, "Run up to here");
  await expect(outputOf(codeCells(page).nth(2))).toHaveText("3");
  await warnings(page).toEqual([]);
});

test("a cell that was run twice is handed in as run once, with the same chances", async ({
  page,
}) => {
  await newNotebook(page);
  const drawn = await (await run(page, "let wins = 0; random(1000000, 9999999)")).innerText();
  const wins = await run(page, "wins += 5; `wins: ` + wins");
  await press(codeCells(page).nth(1), "Run this cell");
  await expect(wins).toContainText("wins: 10");
  await warnings(page).toEqual([`2 ${OUT_OF_ORDER}`]);
  await page.reload();
  expect((await exported(page, "html")).text).toMatch(new RegExp(`${drawn}.*wins: 5`, "s"));
  await warnings(page).toEqual([]);
});

test("a result goes out of date with a notebook that it imports", async ({ page }) => {
  await notebookOf(page, "tools", "fn f() { 1 }");
  await notebookOf(page, "paper", "");
  await run(page, 'import "tools" as t;');
  await run(page, "t::f()");
  await openNotebook(page, "tools");
  await write(codeCells(page).first(), "fn f() { 2 }");
  await openNotebook(page, "paper");
  await warnings(page).toEqual([`2 ${OUT_OF_DATE}`]);
});

test.describe("even with no content security policy", () => {
  test.use({ bypassCSP: true });

  test("an opened .ipynb shows its outputs, which run no script and load nothing", async ({
    page,
  }) => {
    const run = "window.ran = 1";
    const data = [
      { "text/html": `<b>bold</b><img src="a.png" onerror="${run}"><script>${run}</script>` },
      { "text/html": `<a href="javascript:${run}">link</a><style>.caution{display:none}</style>` },
      { "image/svg+xml": `<svg xmlns="http://www.w3.org/2000/svg" width="9" onload="${run}"/>` },
      { "application/javascript": run },
    ];
    const outputs = [
      { output_type: "stream", text: ["<i>printed\n"] },
      ...data.map((data) => ({ output_type: "display_data", data })),
      { output_type: "error", ename: "Runtime", evalue: "<u>wrong", traceback: [] },
    ];
    const cells = [
      { cell_type: "code", source: "halt" },
      { cell_type: "code", source: "6 * 7", outputs },
    ];
    await openFiles(page, { "a.ipynb": JSON.stringify({ cells }) });
    const output = outputOf(codeCells(page).last());
    await expect(output).toContainText(
      /<i>printed.*bold.*link.*application\/javascript.*<u>wrong/s,
    );
    await warnings(page).toEqual([`2 ${FROM_FILE}`]);
    await page.getByText("link", { exact: true }).click();
    expect(await page.evaluate(() => "ran" in window)).toBe(false);
    const { text } = await exported(page, "html");
    expect(text).toContain(FROM_FILE);
    expect(text).not.toMatch(/window\.ran|a\.png|display:none/);
    expect((await downloaded(page, named(output, /SVG/))).text).not.toContain("window.ran");

    await write(codeCells(page).last(), "6 * 8");
    await warnings(page).toEqual([`2 ${OUT_OF_DATE}`]);
    await write(codeCells(page).first(), "1");
    await runAll(page);
    await expect(output).toHaveText("48");
    await warnings(page).toEqual([]);
  });
});

test("Run all goes on past a mistake that is kept on purpose", async ({ page }) => {
  await openFiles(page, { "a.rhai": "// %%\noops\n// %%\n6 * 7" });
  const last = outputOf(codeCells(page).last());
  await press(page, "File");
  await press(page, /\(\.html\)/);
  await press(page, "Mend it first");
  await expect(last).toBeEmpty();
  await press(page, "Keep this mistake, and go on");
  await expect(last).toHaveText("42");
  await write(codeCells(page).last(), "6 * 8");
  await page.reload();
  await runAll(page);
  await expect(last).toHaveText("48");
  expect((await exported(page, "rhai")).text).toBe("// %% error=true\noops\n// %%\n6 * 8\n");
});
