// miyama.html, by itself in a folder, with no network.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import {
  codeCells,
  downloaded,
  editorOf,
  expect,
  test as hosted,
  inRepository,
  lessons,
  named,
  newNotebook,
  outputOf,
  pick,
  press,
  run,
  runAll,
  start,
} from "./support";

const BUILT = inRepository("web/miyama.html");

const test = base.extend({
  offline: true,
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  baseURL: async ({}, use, info) => {
    // A second download gets such a name.
    const path = info.outputPath("三山 (1).html");
    copyFileSync(BUILT, path);
    await use(pathToFileURL(path).href);
  },
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const isOurs = /^(blob|data):/.test(request.url()) || request.isNavigationRequest();
      if (!isOurs) faults.push(`a request to ${request.url()}`);
    });
    context.on("weberror", (error) => faults.push(`${error.error().stack}`));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

test("the game, the report and the contest work from the file", async ({ page }) => {
  await page.goto("?lang=en&start=1,1");
  await page.locator("button.stone").first().click();
  await page.locator(".board > .row > .primary:not(form *)").click();
  await expect(page.locator(".said")).toContainText("The father won.");

  for (const path of lessons("report")) {
    await page.goto(`?lang=en&open=${path}`);
    await runAll(page);
    await expect(page.locator(".code-cell:not(.ran)"), path).toHaveCount(0);
  }

  await page.getByRole("link", { name: "Contest", exact: true }).click();
  await page.locator("[value=father]").check();
  await page.locator("[value=random]").check();
  await page.locator("form .primary").click();
  await expect(page.locator(".standings tbody th")).toHaveText(["father", "random"]);
});

test("the class sheet and a teacher's own exercise work from the file", async ({ page }) => {
  await page.goto("?lang=en");
  await page.getByRole("link", { name: "For teachers" }).click();
  const work = (path: string, code: string) =>
    zipSync({ [`exercises/${path}.rhai`]: strToU8(code) });
  const handIns = zipSync({
    "aoi.zip": work("01_first_position", "fn triple(n) { (n, n, n) }"),
    "ben.zip": work("01_first_position", "fn triple(n) { (4, 4, 4) }"),
    "cho.zip": work("My exercise", "fn double(n) { n + n }"),
  });
  await pick(page, "Choose files", { "class.zip": handIns });
  await expect(page.locator(".commonest")).toContainText("triple(1)");
  expect((await downloaded(page, named(page, "CSV"))).text).toMatch(/aoi,1,✓.*\nben,0,✗/);

  await press(page, "New exercise");
  await press(page, "Give out…");
  await expect(named(page, "As a link")).toHaveCount(0);
  expect((await downloaded(page, named(page, "As a zip"))).name).toBe("My exercises.zip");
  await page.getByRole("link", { name: "For teachers" }).click();
  await page.getByLabel("Exercises to mark").selectOption("My exercises");
  await expect(named(page, "cho, exercise My exercise: passes")).toBeVisible();
});

test("Stop keeps the variables, and work is there in a new tab", async ({ page, context }) => {
  await newNotebook(page);
  const output = await start(page, 'let kept = 41; print("begun"); loop {}');
  await expect(output).toHaveText("begun");
  await press(page, "Stop");
  await expect(output).toContainText("Your variables are still there.");
  await expect(await run(page, "kept + 1")).toHaveText("42");

  await expect(await run(page, "fn f(n) { f(n + 1) } f(0)")).toContainText("the calls go too deep");

  const later = await context.newPage();
  await later.goto(page.url());
  await page.close();
  await expect(editorOf(codeCells(later).nth(1))).toHaveText("kept + 1");
  await expect(outputOf(codeCells(later).nth(1))).toContainText("42");
});

test("a file is offered wherever a link would be", async ({ page }, info) => {
  await newNotebook(page);
  await run(page, "6 * 7");
  await press(page, "File");
  await press(page, "Share link");
  await expect(page.getByRole("dialog")).toContainText("would not work on another device");
  expect((await downloaded(page, named(page, /\.rhai$/))).text).toContain("6 * 7");

  await page.goto("?lang=en");
  const licences = await downloaded(page, page.getByRole("link", { name: "Licences" }));
  expect(licences.text).toContain("rhai");
  await press(page, "Show this page as a QR code");
  const copy = await downloaded(page, named(page, "miyama.html"));
  writeFileSync(info.outputPath(copy.name), copy.bytes);
  await page.goto(pathToFileURL(info.outputPath(copy.name)).href);
  await expect(page.locator("button.stone")).toHaveCount(15);
});

hosted("the hosted site offers the file", async ({ page }) => {
  await page.goto("?lang=en");
  const file = await downloaded(page, page.getByRole("link", { name: "Miyama as one file" }));
  expect([file.name, file.bytes.equals(readFileSync(BUILT))]).toEqual(["miyama.html", true]);
});
