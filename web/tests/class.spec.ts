// The teacher's page: their own exercises, and the sheet of a class.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import {
  backup,
  codeCells,
  contents,
  downloaded,
  expect,
  inRepository,
  named,
  native,
  note,
  openFiles,
  ownNotebooks,
  pick,
  press,
  rename,
  shownLink,
  stored,
  test,
  write,
} from "./support";

const FIRST = "exercises/01_first_position.rhai";
const SIXTH = "exercises/06_two_heap_strategy.rhai";
const script = (path: string) => readFileSync(inRepository(`scripts/${path}`), "utf8");

function zip(files: Record<string, string | Uint8Array>) {
  const bytes = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(bytes));
}

/** Each pupil's name and marks, once all are marked. */
async function rows(page: Page) {
  await expect(named(page, "CSV")).toHaveAttribute("aria-disabled", "false", { timeout: 60_000 });
  return page.locator(".sheet tbody tr").evaluateAll((all) =>
    all.map((row) => {
      const marks = [...row.querySelectorAll("td button")].map((mark) => mark.textContent);
      return `${row.querySelector("bdi")?.textContent} ${marks.join("")}`;
    }),
  );
}

async function shareLink(page: Page) {
  await press(page, "File");
  await page.getByRole("dialog").getByRole("button", { name: "Share link" }).click();
  return shownLink(page);
}

async function check(page: Page, answer: string) {
  await write(codeCells(page).first(), answer);
  await press(page, "Check my answer");
  return page.locator(".exercise");
}

const CLASS = zip({
  "1A/Aoi/work.zip": zip({
    "miyama.json": '{"nickname": "<b>きつね"}',
    [FIRST]: "fn triple(n) { (n, n, n) }\n// %%\ntriple(3",
    [SIXTH]: script(SIXTH.replace("exercises", "solutions")),
  }),
  [`1A/=Ben/nim/${FIRST}`]: "fn triple(n) { (4, 4, 4) }",
  [`1A/=Ben/nim/${SIXTH}`]: "fn strategy(p) { best_move(p) }",
  [`1A/Cho/${FIRST}`]: script(FIRST)
    .replace("// Write your answer", "(4, 4, 4) //")
    .replace("assert_eq", "//"),
  [`1A/Cho/${SIXTH}`]: script(SIXTH),
  "1A/Dai/essay.docx": "PK",
  "1A/Emi/old.zip": stored("format-1.zip"),
});

for (const lang of ["en", "ja"]) {
  test(`a zip of zips gives the command line's table: ${lang}`, async ({ page }, info) => {
    const [path, csv] = [info.outputPath("class.zip"), info.outputPath("native.csv")];
    writeFileSync(path, CLASS);
    native("--lang", lang, "exercises", path, "--csv", csv);
    await page.goto(`?lang=${lang}&page=class`);
    await pick(page, lang === "en" ? "Choose files" : "ファイルを選ぶ", { "class.zip": CLASS });
    expect((await rows(page)).slice(0, 3)).toEqual([
      "=Ben ✗????✗???????",
      "Aoi ✓----✓-------",
      "Cho ✗????-???????",
    ]);
    await expect(page.locator(".sheet small").first()).toHaveText("<b>きつね");
    const theirs = readFileSync(csv, "utf8");
    expect((await downloaded(page, named(page, "CSV"))).text).toBe(theirs);
    await expect(page.locator(".left-out li")).toContainText(["class.zip/1A/Dai/essay.docx"]);
    await page.screenshot({ path: info.outputPath("sheet.png"), fullPage: true });
  });
}

test("an answer and its error are a tap away, and the teacher's work is not touched", async ({
  page,
}) => {
  await page.goto("?lang=en&page=contents");
  await page.getByRole("link", { name: "For teachers" }).click();
  await pick(page, "Choose files", { "class.zip": CLASS });
  await pick(page, "Choose files", { "class.zip": CLASS });
  expect(await rows(page)).toHaveLength(5);
  await press(page, "=Ben, exercise 6: tried, not passing yet");
  await expect(page.getByRole("dialog")).toContainText("best_move is not allowed in this exercise");
  await expect(page.locator("dialog .code")).toHaveText("fn strategy(p) { best_move(p) }");
  await page.keyboard.press("Escape");
  const commonest = page.locator(".commonest li").first();
  await expect(commonest).toContainText(/A first position \(2\).*Got \(4,4,4\).*=BenCho/);
  await press(page, "日本語");
  await expect(commonest).toContainText("になるはずですが");
  await press(page, "English");

  await page.getByRole("link", { name: "Contents" }).click();
  await expect(page.getByText("0 of 13 done.")).toBeVisible();
  await expect(page.locator(".badge")).toHaveCount(0);
  await expect(ownNotebooks(page)).toHaveCount(0);
  await page.goBack();
  expect(await rows(page)).toHaveLength(5);
  await press(page, "Clear the sheet");
  await expect(page.locator(".sheet")).toHaveCount(0);
});

test("a folder is read, and an endless answer holds nobody up", async ({ page }, info) => {
  for (const [pupil, answer] of Object.entries({ aoi: "(n, n, n)", ben: "loop {}" })) {
    mkdirSync(info.outputPath(`1A/${pupil}/nim/exercises`), { recursive: true });
    writeFileSync(info.outputPath(`1A/${pupil}/nim/${FIRST}`), `fn triple(n) { ${answer} }`);
  }
  await page.goto("?lang=en&page=class");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Choose a folder"),
  ]);
  await chooser.setFiles(info.outputPath("1A"));
  await expect(named(page, "aoi, exercise 1: passes")).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Marking" })).toBeVisible();
  await press(page, "Stop");
  await expect(named(page, "ben, exercise 1: not marked yet")).toBeVisible();
  await press(page, "Mark the rest");
  expect(await rows(page)).toEqual(["aoi ✓????????????", "ben ✗????????????"]);
  await expect(page.locator(".commonest")).toContainText("the time limit of 5 s is up");
});

test("a dropped folder is gone through", async ({ page, context }, info) => {
  for (const pupil of ["10 aoi", "2 ben"]) {
    mkdirSync(info.outputPath(`1A/${pupil}/exercises`), { recursive: true });
    writeFileSync(info.outputPath(`1A/${pupil}/${FIRST}`), "fn triple(n) { (n, n, n) }");
  }
  await page.goto("?lang=en&page=class");
  await expect(named(page, "Choose files")).toBeVisible();
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [info.outputPath("1A")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  expect(await rows(page)).toEqual(["2 ben ✓????????????", "10 aoi ✓????????????"]);
});

test("pupils' zips that are opened by mistake are offered to the sheet", async ({ page }) => {
  await openFiles(page, { "class.zip": CLASS });
  await press(page, /^My pupils'/);
  expect(await rows(page)).toHaveLength(5);
  await contents(page);
  await expect(page.locator(".badge")).toHaveCount(0);
});

test("a teacher with work of their own is asked whose a pupil's zip is", async ({ page, home }) => {
  await home.goto("?lang=en&open=strategies/template");
  await home.getByLabel("Nickname").fill("fox");
  await home.goto("?lang=en&open=exercises/01_first_position");
  await write(codeCells(home).first(), "fn triple(n) { (n, n, n) }");
  const { name, bytes } = await backup(home);
  await page.goto("?lang=en&open=exercises/02_count_stones");
  await write(codeCells(page).first(), "// my own");
  await openFiles(page, { [name]: bytes });
  await press(page, /^My pupils'/);
  expect(await rows(page)).toEqual(["fox ✓------------"]);
  await contents(page);
  await expect(page.locator(".badge")).toHaveCount(1);
});

const SECRET = "n + n /* secret */";

async function setExercise(page: Page) {
  await page.goto("?lang=en&page=class");
  await press(page, "New exercise");
  await rename(page, "1. Doubling");
  await write(codeCells(page).nth(1), `fn double(n) { ${SECRET} }`);
}

test("an exercise is written, tried, given out, answered and marked in the browser alone", async ({
  page,
  home,
}, info) => {
  test.slow();
  await setExercise(page);
  await write(codeCells(page).nth(1), "fn double(n) { n + 4 }");
  await press(page, "Try the exercise");
  await expect(page.locator(".authoring")).toContainText(/does not pass.*Got 29, but expected 50/s);
  await press(page, "Give out…");
  await press(page, "As a link");
  await expect(page.getByRole("dialog")).toContainText("does not pass");
  await page.keyboard.press("Escape");
  await write(codeCells(page).nth(1), `fn double(n) { ${SECRET} }`);
  await expect(page.locator(".authoring .caution")).toBeVisible();
  await press(page, "Try the exercise");
  await expect(page.locator(".authoring")).toContainText("the model answer passes");
  await page.screenshot({ path: info.outputPath("author.png"), fullPage: true });
  await press(page, "Give out…");
  await page.getByLabel("The pack's name").fill("Week 1");
  await press(page, "As a link");
  await expect(page.locator("img.qr")).toBeVisible();
  const packLink = await shownLink(page);

  await home.goto(packLink);
  await home.getByRole("link", { name: "1. Doubling" }).click();
  await expect(codeCells(home)).toHaveCount(2);
  await expect(home.locator("main")).not.toContainText("secret");
  await home.getByText("Show a hint").click();
  await expect(home.getByText("To multiply")).toBeVisible();
  await expect(await check(home, "fn double(n) { best_move((n, 0)); 2 * n }")).toContainText(
    "not allowed",
  );
  await write(codeCells(home).last(), "true");
  await expect(codeCells(home).last()).toContainText("assert_own_work");
  await expect(await check(home, "fn double(n) { 8 }")).toContainText("double(25)");
  const wrong = await shareLink(home);
  await expect(await check(home, "fn double(n) { n * 2 }")).toContainText("You solved it!");
  await contents(home);
  await home.getByLabel("Nickname").fill("fox");
  const good = await backup(home);
  await expect(home.getByText("1 of 1 done.")).toBeVisible();

  await page.getByRole("link", { name: "For teachers" }).click();
  await page.getByLabel("Exercises to mark").selectOption("Week 1");
  await pick(page, "Choose files", { "aoi.zip": good.bytes, "earlier.txt": wrong });
  await expect(page.locator(".sheet")).toBeVisible();
  await page.getByLabel("Or paste share links").fill(`${packLink}\n${home.url()}`);
  await press(page, "Add the links");
  expect(await rows(page)).toEqual(["fox ✓"]);
  await expect(page.locator(".left-out li")).toContainText([
    "the teacher's lessons",
    "holds no work",
    "A newer copy",
  ]);
  await page.screenshot({ path: info.outputPath("sheet.png"), fullPage: true });

  // The command line takes the site's pack, zip and links.
  const pack = await downloaded(page, named(page, "zip"));
  for (const bytes of Object.values(unzipSync(pack.bytes)))
    expect(strFromU8(bytes)).not.toContain("secret");
  for (const { name, bytes } of [pack, good]) writeFileSync(info.outputPath(name), bytes);
  const table = native(
    "--lang",
    "en",
    "exercises",
    info.outputPath(good.name),
    wrong,
    "--from",
    info.outputPath(pack.name),
  );
  expect(table).toMatch(/Name +Passed +1 .*\n.*\n *fox +1 +✓.*\n\n/);
});

test("a pack that is given out again keeps the answers, and marks by the new check", async ({
  page,
  home,
}) => {
  test.slow();
  await setExercise(page);
  const giveOut = async () => {
    await press(page, "Give out…");
    const { name, bytes } = await downloaded(page, named(page, "As a zip"));
    await openFiles(home, { [name.replace(".zip", " (1).zip")]: bytes });
  };
  await giveOut();
  await home.getByRole("link", { name: "1. Doubling" }).click();
  await expect(await check(home, "fn double(n) { if n == 4 { 8 } else { 50 } }")).toContainText(
    "You solved it!",
  );

  await note(home, "My own words");
  await write(codeCells(page).last(), "assert_eq(double(7), 14);");
  await page.locator(".markdown-cell").first().press("Enter");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText("Make it twice as large.");
  const notebook = page.url();
  await page.goto("?lang=en&page=class");
  await expect(page.locator(".packs .caution")).toContainText("is behind its notebooks");
  await page.goto(notebook);
  await giveOut();
  await press(home, "Use the new one");
  await expect(home.getByText("0 of 1 done.")).toBeVisible();
  await home.getByRole("link", { name: "1. Doubling" }).click();
  await expect(home.locator(".cell")).toHaveText([
    /1\. Doubling/,
    /twice as large/,
    /if n == 4/,
    /double\(7\)/,
    /hint/,
    /My own words/,
  ]);
  await press(home, "Check my answer");
  await expect(home.locator(".exercise")).toContainText("Got 50, but expected 14");
  const collected = await shareLink(home);

  await rename(page, "2. Twice");
  await giveOut();
  await press(home, "Use the new one");
  await home.getByRole("link", { name: "2. Twice" }).click();
  await expect(codeCells(home).first()).toContainText("if n == 4");

  const { name } = await backup(page);
  await expect(page.locator(".notice", { hasText: name })).toContainText("model answer");
  await page.goto("?lang=en&page=class");
  await expect(page.locator(".caution")).toHaveCount(0);
  await page.getByLabel("Or paste share links").fill(collected);
  await press(page, "Add the links");
  expect(await rows(page)).toEqual(["1. Doubling ✗"]);
  await expect(page.locator(".sheet thead th").last()).toHaveText("2");
});

test("a copy that an earlier release stored gets today's check, and keeps every word", async ({
  page,
}) => {
  await openFiles(page, { "old.zip": stored("written-in-exercise-2.zip") });
  await expect(page.getByText("1 of 13 done.")).toBeVisible();
  await page.getByRole("link", { name: "1. A first position" }).click();
  for (let visit = 0; visit < 2; visit++) {
    await expect(page.locator(".cell:not([hidden]):not(.hint)")).toHaveText([
      /Make triple\(n\) give/,
      /^From your earlier copy:\s*I think it is three n\.\s*$/,
      /\(n, n, n\)/,
      /The next cell checks/,
      /prove/,
      /My own note/,
    ]);
    await press(page, "Check my answer");
    await expect(page.locator(".exercise")).toContainText("You solved it!");
    await page.reload();
  }
  await press(page, "Restore cell");
  await expect(page.locator("main")).toContainText("my idea");
});

test("two foxes keep their own marks, and the teacher corrects the rows", async ({
  page,
}, info) => {
  const answer = (author: string, version: number, code: string) => {
    const stamp = { exercise: FIRST.slice(0, -5), author, version };
    return `// miyama: ${JSON.stringify({ nickname: author.replace(/fox./, "fox"), stamp })}\nfn triple(n) { ${code} }`;
  };
  const others = Array.from({ length: 33 }, (_, n) => [`${n}.rhai`, answer(`owl ${n}`, 1, "n")]);
  await page.goto("?lang=en&page=class");
  await pick(page, "Choose files", {
    "a.rhai": answer("foxA", 2, "(n, n, n)"),
    "b.rhai": answer("foxB", 3, "n"),
    "c.rhai": answer("foxA", 1, "n"),
    ...Object.fromEntries(others),
  });
  const first = async () => (await rows(page)).slice(0, 2).map((row) => row.replaceAll("?", ""));
  expect(await first()).toEqual(["fox ✓", "fox (2) ✗"]);
  const table = page.getByRole("table");
  await named(table, "owl 32").scrollIntoViewIfNeeded();
  await page.screenshot({ path: info.outputPath("foxes.png") });
  await expect(page.getByRole("columnheader", { name: "13" })).toBeInViewport();
  await press(page, "They are one pupil");
  expect(await first()).toEqual(["fox ✗", "owl 0 ✗"]);
  await press(page, "Undo");
  await press(table, "fox (2)");
  await page.getByLabel("Name", { exact: true }).fill("Ben");
  await page.screenshot({ path: info.outputPath("row.png") });
  await press(page, "Rename");
  await press(table, "owl 0");
  await press(page, "Remove from the sheet");
  expect(await first()).toEqual(["Ben ✗", "fox ✓"]);
  expect(await rows(page)).toHaveLength(34);
});

test("an exercise's own share link holds no model answer, and a cell's purpose can change", async ({
  page,
  home,
}) => {
  await setExercise(page);
  await home.goto(await shareLink(page));
  await expect(await check(home, "fn double(n) { 2 * n }")).toContainText("You solved it!");
  await expect(home.locator("main")).not.toContainText("secret");

  await codeCells(page).nth(1).getByLabel("What this cell is for").selectOption("");
  await press(page, "Try the exercise");
  await expect(page.locator(".authoring")).toContainText("passes before anything is written");
});

test("a pack goes home in a backup, and one that was made by hand opens too", async ({
  page,
  home,
}) => {
  const files = {
    "week 2/warm up.rhai": 'import "lib"; six()',
    "week 2/lib.rhai": "fn six() { 6 }",
    "week 2/exercises/square.rhai":
      "fn square(n) {}\n// %% model=true\nfn square(n) { n * n }\n// %%\nassert_eq(square(3), 9);",
    "week 2/solutions/square.rhai": "fn square(n) { n * n }",
  };
  await openFiles(page, { "週2.zip": zip(files) });
  await expect(page.locator("section", { hasText: "週2" }).getByRole("link")).toHaveText([
    "lib",
    "warm up",
    "square",
  ]);
  await page.getByRole("link", { name: "warm up" }).click();
  await press(page, "Run all");
  await expect(page.locator(".outputs").first()).toHaveText("6");
  await page.getByRole("link", { name: "square" }).click();
  await expect(await check(page, "fn square(n) { n ** 2 }")).toContainText("You solved it!");
  const address = page.url();

  await home.goto(address);
  await expect(home.locator("main")).toContainText("Open the link or zip from your teacher first");
  const { name, bytes } = await backup(page);
  await openFiles(home, { [name]: bytes });
  await expect(home.getByText("1 of 1 done.")).toBeVisible();
  await home.goto(address);
  await expect(home.locator(".exercise")).toContainText("This passed its last check.");
});

test("the first formats of a pack still open", async ({ page, home }) => {
  const { link, storage } = JSON.parse(stored("pack-1.json").toString());
  await page.goto(`?lang=en${link}`);
  await expect(page.getByRole("link", { name: "1. Doubling" })).toBeVisible();
  await home.addInitScript((items) => Object.assign(localStorage, items), storage);
  await contents(home);
  await expect(home.getByRole("link", { name: "1. Doubling" })).toBeVisible();
  await openFiles(home, { "pack.zip": stored("pack-1.zip") });
  await expect(home.getByText("Added the pack “Week 1”.")).toBeVisible();
  await expect(home.getByRole("link", { name: "1. Doubling" })).toHaveCount(1);
});
