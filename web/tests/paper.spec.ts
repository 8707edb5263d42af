import { execFileSync } from "node:child_process";
import type { Locator, Page } from "@playwright/test";
import {
  backup,
  codeCells,
  contents,
  downloaded,
  editorOf,
  expect,
  exported,
  LONG_PROOF,
  named,
  newNotebook,
  note,
  notebookOf,
  openFiles,
  ownNotebooks,
  photo,
  pick,
  press,
  run,
  shownLink,
  startNote,
  test,
} from "./support";

const widthOf = (image: Locator) =>
  expect.poll(() => image.evaluate((element: HTMLImageElement) => element.naturalWidth));

async function showExport(page: Page, reader: Page, withCode = true) {
  await reader.goto("about:blank");
  await reader.setContent((await exported(page, "html", withCode)).text);
}

async function printed(page: Page) {
  const input = await page.pdf({ preferCSSPageSize: true });
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
}

test("a note shows what was typed, on screen and in the page to hand in", async ({
  page,
  home,
}) => {
  await newNotebook(page);
  const typed = await startNote(page, "2*3*4 = 24 **「必勝型」**は３");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("５");
  await press(page, "Done");
  await note(page, "Nim[^1] has $2^n$ and $$\\frac{a}{b}$$\n\n|n|g|\n|-|-|\n|1|0|");
  await note(page, "[^1]: Bouton, 1901.");
  await showExport(page, home);
  for (const reader of [page, home]) {
    const first = reader.locator("p", { hasText: "必勝型" });
    expect(await first.innerText()).toBe("2*3*4 = 24 「必勝型」は３\n５");
    await expect(first.locator("strong")).toHaveText("「必勝型」");
    await expect(reader.locator("math msup, math[display=block] mfrac")).toHaveCount(2);
    await expect(reader.locator("td").first()).toHaveCSS("border-left-width", "1px");
    await expect(reader.locator("sup")).toHaveText(["[1]", "[1]"]);
  }
  await typed.dblclick();
  await expect(typed.locator(".cm-line")).toHaveText([/は３$/, /^５$/]);
});

test("what a note cannot show is named", async ({ page }) => {
  await newNotebook(page);
  const cell = await note(page, "$\\nosuch$ ![](gone.png) ![](https://pictures.invalid/a.png)");
  await expect(cell.locator(".caution:visible")).toHaveText([
    /nosuch/,
    /gone\.png/,
    /another site/,
  ]);
  await exported(page, "html");
  await expect(page.getByRole("alert")).toContainText("gone.png");
});

test("words typed into a lesson are seen in both languages, and its lines still join", async ({
  page,
}) => {
  await page.goto("?lang=en&open=report/01_first_tries");
  const cell = page.locator(".markdown-cell:visible").first();
  await cell.click();
  await press(cell, "Edit");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("\nMy guess");
  await press(page, "Done");
  await expect(cell.locator("br")).toHaveCount(1);
  await press(page, "日本語");
  await page.reload();
  await expect(page.getByText("My guess")).toBeVisible();
  await expect(page.getByRole("heading", { name: "1. まず、ためしてみる" })).toBeVisible();
});

test("a pasted photo is scaled down, and travels in every format", async ({ page, home }) => {
  await notebookOf(page, "Stones", "1");
  const cell = await startNote(page, "Our board: ");
  await editorOf(cell).evaluate(
    (editor, base64) => {
      const clipboardData = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      clipboardData.items.add(new File([bytes], "image.jpg"));
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    (await photo(page, 3000, 2000)).toString("base64"),
  );
  await expect(editorOf(cell)).toContainText("attachment:");
  await press(page, "Done");
  await page.reload();
  await widthOf(cell.locator("img")).toBe(1280);

  for (const format of ["rhai", "ipynb"]) {
    const { bytes } = await exported(page, format);
    const reader = await (await home.context().browser().newContext()).newPage();
    await reader.goto(`${page.url().split("?")[0]}?lang=en&page=contents`);
    await pick(reader, "Open files", { [`a.${format}`]: bytes });
    await expect(reader.getByRole("heading", { level: 1 })).toHaveText("Stones");
    await widthOf(reader.locator(".prose img")).toBe(1280);
    await reader.context().close();
  }
  await showExport(page, home);
  await widthOf(home.locator("img")).toBe(1280);
  await press(page, "File");
  await press(page, "Share link");
  await expect(page.getByRole("dialog")).toContainText("made smaller");
  await home.goto(await shownLink(page));
  await widthOf(home.locator(".prose img")).toBeGreaterThanOrEqual(240);
  await openFiles(home, { "a.zip": (await backup(page)).bytes });
  await ownNotebooks(home).click();
  await widthOf(home.locator(".prose img")).toBe(1280);
});

test("a photo beside a script is opened with it, and a bad one is named", async ({ page }) => {
  await contents(page);
  const script = "// %% [markdown]\n// ![stones](photos/石.jpg)";
  await openFiles(page, { "a.rhai": script, "石.jpg": await photo(page, 300, 200) });
  await widthOf(page.getByAltText("stones")).toBe(300);
  await page.locator(".prose").dblclick();
  await pick(page, "Add a photo", { "cut.png": "not a picture" });
  await expect(page.getByRole("alert")).toContainText("cut.png");
});

test("a figure downloads as SVG and as PNG", async ({ page }) => {
  await newNotebook(page);
  const output = await run(page, 'grid(199, 99, |a, b| a < 100, #{title: "Half"})');
  const svg = await downloaded(page, named(output, /SVG/));
  expect([svg.name, svg.text.slice(0, 4)]).toEqual(["Half.svg", "<svg"]);
  const png = await downloaded(page, named(output, /PNG/));
  expect(png.name).toBe("Half.png");
  const reds = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return [0.3, 0.8].map(
        (x) => canvas.getImageData(x * image.width, image.height / 2, 1, 1).data[0],
      );
    },
    [...png.bytes],
  );
  expect(reds).toEqual([0x1f, 0xff]);
});

test("the page to hand in has the title, and code that is folded or left out", async ({
  page,
  home,
}) => {
  await notebookOf(page, "Who wins?", "");
  await run(page, "20 + 22");
  await run(page, "50 + 5");
  await editorOf(codeCells(page).first()).click();
  await press(page, "Fold the code away");
  await page.reload();
  await expect(editorOf(codeCells(page).first())).toBeHidden();
  await showExport(page, home);
  await expect(home).toHaveTitle("Who wins?");
  for (const reader of [page, home]) {
    expect(await printed(reader)).toMatch(/^\s*Who wins\?\s+42\s.*50 \+ 5\s+55\s/s);
  }
  await showExport(page, home, false);
  expect(await printed(home)).toMatch(/^\s*Who wins\?\s+42\s+55\s*$/);
  await press(page, "Show the code");
  await expect(editorOf(codeCells(page).first())).toBeFocused();
});

test("a wide table and a long output print whole", async ({ page, home }) => {
  await newNotebook(page);
  const numbers = (first: number) => Array.from({ length: 21 }, (_, index) => first + index);
  await run(page, `table([[${numbers(100)}]])`);
  await run(page, 'for i in 0..200 { print("line " + i + ";") }');
  await note(page, `|${numbers(20_000).join("|")}|\n${"|-".repeat(21)}|`);
  await showExport(page, home);
  for (const reader of [page, home]) {
    const text = await printed(reader);
    for (const first of [100, 20_000]) expect(text).toMatch(new RegExp(numbers(first).join(" +")));
    expect(text.match(/line \d+;/g)).toHaveLength(200);
  }
});

test("a photo that is cut from one note is pasted into another, even after a reload", async ({
  page,
}) => {
  await notebookOf(page, "one", "1");
  const cell = await startNote(page, "");
  await pick(page, "Add a photo", { "a.jpg": await photo(page, 300, 200) });
  await expect(editorOf(cell)).toContainText("attachment:");
  const link = await editorOf(cell).innerText();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.reload();
  await widthOf((await note(page, link)).locator("img")).toBe(300);
  await expect(named(page, "Restore cell")).toBeHidden();
  await notebookOf(page, "two", "2");
  await widthOf((await note(page, link)).locator("img")).toBe(300);
});

test("a folded proof and a note that is open print as they read", async ({ page, home }) => {
  await newNotebook(page);
  const proof = await run(page, LONG_PROOF);
  const rows = await proof.locator("details:not([open]) tbody tr").count();
  await showExport(page, home);
  await startNote(page, "It is **proved** here");
  const text = await printed(page);
  expect(text).toContain("It is proved here");
  expect(rows).toBeGreaterThan(20);
  for (const paper of [text, await printed(home)]) {
    expect(paper.split("\n").filter((line) => line.includes("(")).length).toBeGreaterThan(rows);
  }
  await expect(proof.locator("details[open]")).toHaveCount(0);
});

test("what is cancelled in a formula has a line through it", async ({ page, home }) => {
  await newNotebook(page);
  await note(page, "$\\cancel{xyz}$");
  await showExport(page, home);
  for (const reader of [page, home]) {
    const [whole, line] = ["menclose", "menclose > :last-child"].map((css) => reader.locator(css));
    await expect(line).toHaveCSS("background-image", /linear-gradient/);
    expect(await line.boundingBox()).toEqual(await whole.boundingBox());
  }
});

test("leaving the code out folds it in an .ipynb", async ({ page }) => {
  await notebookOf(page, "paper", "6 * 7");
  const [cell] = JSON.parse((await exported(page, "ipynb", false)).text).cells;
  expect(cell.metadata.jupyter).toEqual({ source_hidden: true });
});
