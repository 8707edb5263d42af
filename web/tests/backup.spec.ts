import type { Page } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";
import {
  backup,
  codeCells,
  contents,
  drop,
  editorOf,
  expect,
  exported,
  fillStorage,
  named,
  newNotebook,
  note,
  notebookOf,
  openFiles,
  openNotebook,
  outputOf,
  ownNotebooks,
  press,
  rename,
  run,
  runAll,
  shownLink,
  stored,
  test,
  write,
} from "./support";

const LESSON = "?lang=en&open=report/01_first_tries";
const first = (page: Page) => codeCells(page).first();
const deleted = (page: Page) => page.locator(".lines li > span");

async function open(page: Page, zip: Uint8Array, said: string | RegExp) {
  await openFiles(page, { "work.zip": zip });
  await expect(page.locator(".notices")).toContainText(said);
}

async function edit(page: Page, name: string, code: string) {
  await openNotebook(page, name);
  await write(first(page), code);
}

async function holds(page: Page, name: string, code: string) {
  await openNotebook(page, name);
  await expect(editorOf(first(page))).toHaveText(code);
}

test("work goes home and back, and an old zip never beats it", async ({ page, home }) => {
  // The second device to edit comes first by name, so a script and the manifest list them differently.
  await page.addInitScript(() => localStorage.setItem("miyama/device", "school"));
  await home.addInitScript(() => localStorage.setItem("miyama/device", "home"));
  await notebookOf(page, "tools", "fn f() { 1 }");
  await notebookOf(page, "still", "");
  await run(page, "6 * 7");
  await page.goto(LESSON);
  await write(first(page), "at school");
  const monday = (await backup(page)).bytes;
  await open(page, monday, "Already here: 3.");

  await open(home, monday, "New: 3.");
  await openNotebook(home, "still");
  await expect(first(home)).toContainText(/Not yet run here.*42/);
  await edit(home, "tools", "fn f() { 2 }");
  await home.goto(LESSON);
  await write(first(home), "at home");
  const tuesday = (await backup(home)).bytes;

  await open(page, tuesday, /Brought up to date: 2.*Already here: 1/s);
  await open(page, monday, "Kept as on this device: 2");
  await open(page, tuesday, "Already here: 3");
  await expect(ownNotebooks(page)).toHaveText(["tools", "still"]);
  await expect(deleted(page)).toHaveCount(2);
  await openNotebook(page, "still");
  await expect(page.locator(".caution")).toHaveCount(0);
  await expect(await run(page, 'import "tools" as t; t::f()')).toHaveText("2");
  await page.goto(LESSON);
  await expect(editorOf(first(page))).toHaveText("at home");
});

for (const [answer, kept, names] of [
  ["Keep this device's", "school", ["paper"]],
  ["Keep the file's", "home", ["paper"]],
  ["Keep both", "school", ["paper", "paper (from the file)"]],
] as const) {
  test(`if both changed, it asks once: ${answer}`, async ({ page, home }) => {
    await notebookOf(page, "paper", "start");
    await open(home, (await backup(page)).bytes, "New: 1");
    await edit(page, "paper", "school");
    await edit(home, "paper", "home");
    const zip = (await backup(home)).bytes;
    await openFiles(page, { "work.zip": zip });
    await expect(page.getByRole("dialog")).toContainText(/changed both.*school.*home/s);
    await press(page, answer);
    await expect(page.locator(".notices")).toContainText("Opened");
    await open(page, zip, "Opened");
    await open(home, (await backup(page)).bytes, "Opened");
    for (const device of [page, home]) {
      await contents(device);
      expect((await ownNotebooks(device).allTextContents()).sort()).toEqual(names);
      await holds(device, "paper", kept);
    }
    await contents(page);
    await expect(deleted(page)).toHaveCount(2 - names.length);
  });
}

const NAMES = ["2×n", "Who wins?", "1/2", "ゲーム", "WHO WINS_"];

async function aTermsWork(page: Page) {
  for (const [index, name] of NAMES.entries()) await notebookOf(page, name, `const N = ${index};`);
  await notebookOf(page, "scrap", "0");
  await press(page, "File");
  await press(page, "Delete this notebook");
  await page.goto("?lang=en&open=exercises/01_first_position");
  await write(first(page), "fn triple(n) { (n, n, n) }");
  await press(page, "Check my answer");
  await expect(page.locator(".exercise")).toContainText("You solved it!");
  await page.goto("?lang=en&open=strategies/template");
  await page.getByLabel(/Nickname/).fill("きつね");
  await page.goto("?lang=en&page=contest");
  await expect(named(page, "Choose files")).toBeVisible();
  await drop(page, { "owl.rhai": "fn strategy(p) { moves(p)[0] }" });
  await expect(page.locator(".entries li")).toHaveText(["owl"]);
  return backup(page);
}

async function hasATermsWork(page: Page) {
  await contents(page);
  expect((await ownNotebooks(page).allTextContents()).sort()).toEqual([...NAMES].sort());
  await expect(deleted(page)).toHaveText([/^scrap/]);
  await expect(page.getByText(/^1 of \d+ done/)).toBeVisible();
  await page.goto("?lang=en&page=contest");
  await expect(page.locator(".entries li")).toHaveText(["owl"]);
  await newNotebook(page);
  const code = `import "1/2" as a; import "${"ゲーム".normalize("NFD")}" as b; [a::N, b::N]`;
  await expect(await run(page, code)).toHaveText("[2, 3]");
}

test("names, marks, deletions and entries survive being zipped again", async ({ page, home }) => {
  const { name, bytes } = await aTermsWork(page);
  expect(name).toMatch(/^miyama-きつね-\d{4}-\d\d-\d\d\.zip$/);
  const files = Object.entries(unzipSync(bytes)).map(([path, content]) => [
    `My work/${path}`.replaceAll("/", "\\").normalize("NFD"),
    content,
  ]);
  const again = zipSync({ ...Object.fromEntries(files), "__MACOSX/._x": strToU8("\0") });
  await open(home, again, "New: 7");
  await open(home, bytes, "Already here: 7");
  await hasATermsWork(home);
});

test("a backup can be picked file by file, and a file edited on the way", async ({
  page,
  home,
}) => {
  const files = Object.entries(unzipSync((await aTermsWork(page)).bytes)).reverse();
  for (const [path, content] of files) {
    await openFiles(home, { [path.replace(/.*\//, "")]: content });
    await expect(home.locator(".toolbar, .notice")).toBeVisible();
  }
  await hasATermsWork(home);
  const script = Buffer.from(Object.fromEntries(files)["notebooks/2×n.rhai"]).toString();
  await openFiles(home, { "renamed.rhai": script.replace("N = 0", "N = 9") });
  await expect(home.getByRole("heading", { level: 1 })).toHaveText("2×n");
  await expect(editorOf(first(home))).toHaveText("const N = 9;");
});

test("a deletion and a new name travel too", async ({ page, home }) => {
  await notebookOf(page, "one", "1");
  await notebookOf(page, "two", "2");
  await open(home, (await backup(page)).bytes, "New: 2");
  await openNotebook(home, "one");
  await rename(home, "first");
  await openNotebook(home, "two");
  await press(home, "File");
  await press(home, "Delete this notebook");
  await open(page, (await backup(home)).bytes, "Brought up to date: 2");
  await expect(ownNotebooks(page)).toHaveText(["first"]);
  await expect(deleted(page)).toHaveText([/^two/]);
});

test("a zip and a link of format 1 open whole", async ({ page }) => {
  await open(page, stored("format-1.zip"), "New: 4");
  await open(page, stored("format-1.zip"), "Already here: 4");
  await openNotebook(page, "Who wins_");
  await runAll(page);
  await expect(outputOf(first(page))).toHaveText("42");
  await page.goto("?lang=en&open=exercises/01_first_position");
  await expect(editorOf(first(page))).toHaveText("fn triple(n) { (n, n, n) }");
  await page.goto(`?lang=en${JSON.parse(`${stored("format-1-of-the-zip.json")}`).link}`);
  await expect(page.locator("main")).toContainText(/ゲームの研究.*let 山 = 3;.*A note\./s);
});

test("a zip of format 1 doubles nothing that it was made from, and replaces nothing", async ({
  page,
}) => {
  const records = JSON.parse(`${stored("format-1-of-the-zip.json")}`).localStorage;
  await page.goto("licences.txt");
  await page.evaluate((all) => Object.assign(localStorage, all), records);
  await open(page, stored("format-1.zip"), "Already here: 4");
  await edit(page, "2×n", "newer");
  await openFiles(page, { "work.zip": stored("format-1.zip") });
  await expect(ownNotebooks(page).getByText("2×n (2)")).toBeVisible();
  await holds(page, "2×n", "newer");
});

test("a backup of format 2 opens whole", async ({ page }) => {
  await open(page, stored("format-2.zip"), "New: 7");
  await hasATermsWork(page);
});

test("a name with no flag is read as Japanese Windows wrote it", async ({ page }) => {
  const zip = Buffer.from(zipSync({ "@@.rhai": strToU8("1") })).toString("latin1");
  await openFiles(page, { "a.zip": Buffer.from(zip.replaceAll("@@", "\x90\xce"), "latin1") });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("石");
});

test("a full storage is never reported as an opening", async ({ page }) => {
  await fillStorage(page);
  await open(page, stored("format-1.zip"), "4 of 4 could not be saved");
  await expect(page.locator(".notices")).not.toContainText("Opened");
});

test("a damaged backup is named, and its scripts still open", async ({ page }) => {
  const files = unzipSync(stored("format-2.zip"));
  await open(page, zipSync({ ...files, "miyama.json": strToU8("{") }), /miyama\.json.*New: 6/s);
});

test("a link carries what it imports, and takes the place of nothing", async ({ page, home }) => {
  await notebookOf(page, "base", "const N = 21;");
  await notebookOf(page, "1/2", 'import "base" as b; const M = 2 * b::N;');
  await notebookOf(page, "private", "const SECRET = 1;");
  await notebookOf(page, "paper", 'import "1/2" as h; h::M');
  await press(page, "File");
  await press(page, "Share link");
  await expect(page.getByRole("dialog")).toContainText("import: 1/2, base.");
  const link = await shownLink(page);

  await notebookOf(home, "base", "const N = 0;");
  await home.goto(link);
  await press(home.locator(".carried"), "1/2");
  await press(home.locator(".carried"), "base");
  await expect(editorOf(first(home))).toHaveText("const N = 21;");
  await home.goto(link);
  await runAll(home);
  await expect(outputOf(first(home))).toHaveText("42");
  await press(home, "Keep a copy");
  await openNotebook(home, "paper");
  await runAll(home);
  await expect(outputOf(first(home))).toHaveText("42");
  await expect(home.locator(".carried button")).toHaveText(["base"]);
  await exported(home, "ipynb");
  await expect(home.locator(".notices")).toContainText("leaves out what it imports: 1/2.");
  await holds(home, "base", "const N = 0;");
  await contents(home);
  await expect(ownNotebooks(home)).toHaveCount(3);
});

test("an .ipynb keeps what Miyama has no use for", async ({ page }) => {
  const cells = [
    { cell_type: "markdown", id: "a", metadata: { tags: ["x"] }, source: ["note"] },
    { cell_type: "quiz", id: "b", metadata: {}, answers: [1] },
  ];
  await openFiles(page, { "a.ipynb": JSON.stringify({ cells, metadata: { authors: ["fox"] } }) });
  await expect(page).toHaveURL(/notebook=/);
  await page.reload();
  expect(JSON.parse((await exported(page, "ipynb")).text)).toMatchObject({
    cells,
    metadata: { authors: ["fox"] },
  });
  await exported(page, "rhai");
  await expect(page.getByRole("alert")).toContainText(/authors.*tags.*quiz/);
});

test("a link keeps the paper's title and its chances", async ({ page, home }) => {
  await notebookOf(page, "Who wins?", "");
  const drawn = await (await run(page, "random(1000000, 9999999)")).innerText();
  await note(page, "# First section");
  await press(page, "File");
  await press(page, "Share link");
  await home.goto(await shownLink(page));
  const { text } = await exported(home, "html");
  expect(text).toContain("<title>Who wins?</title>");
  expect(text).toContain(drawn);
});

test("two pupils' notebooks with the same code each show their own results", async ({ page }) => {
  const open = (text: string) => {
    const cell = { cell_type: "code", source: "f()", outputs: [{ output_type: "stream", text }] };
    return openFiles(page, { "paper.ipynb": JSON.stringify({ cells: [cell] }) });
  };
  for (const result of ["first", "second", "first"]) {
    await open(result);
    await expect(outputOf(first(page))).toHaveText(result);
  }
  await contents(page);
  await expect(ownNotebooks(page)).toHaveText(["paper (2)", "paper"]);
});

test("a backup brings back a deleted notebook, and Restore a reset exercise's mark", async ({
  page,
}) => {
  await notebookOf(page, "paper", "1");
  const zip = (await backup(page)).bytes;
  await openNotebook(page, "paper");
  await press(page, "File");
  await press(page, "Delete this notebook");
  await open(page, zip, "Brought back from Deleted notebooks: 1");
  await expect(ownNotebooks(page)).toHaveText(["paper"]);

  await page.goto("?lang=en&open=exercises/01_first_position");
  await write(first(page), "fn triple(n) { (n, n, n) }");
  await press(page, "Check my answer");
  await expect(page.locator(".exercise")).toContainText("You solved it!");
  for (const name of ["File", "Reset this lesson", "Reset"]) await press(page, name);
  await expect(named(page, "Undo the reset")).toBeVisible();
  await contents(page);
  await expect(page.getByText(/^0 of \d+ done/)).toBeVisible();
  await page.getByText("Deleted notebooks (1)").click();
  await press(page, "Restore");
  await expect(editorOf(first(page))).toContainText("(n, n, n)");
  await contents(page);
  await expect(page.getByText(/^1 of \d+ done/)).toBeVisible();
});
