import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { DIST, serve } from "../tools/serve.mjs";
import {
  codeCells,
  editorOf,
  expect,
  inRepository,
  newNotebook,
  press,
  run,
  start,
  test,
} from "./support";

const isKept = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("after one visit it works with the server gone, Stop included", async ({ page, site }) => {
  await page.goto("./");
  await isKept(page);
  site.close();
  await page.goto("?lang=ja&open=beyond/04_wythoff");
  await expect(codeCells(page).first()).toBeVisible();
  await newNotebook(page);
  const output = await start(page, 'print("begun"); loop {}');
  await expect(output).toHaveText("begun");
  await press(page, "Stop");
  await expect(output).toContainText("Stopped.");
});

test("a strict server will do, offline too and for the licences", async ({ page, site }) => {
  site.isStrict = true;
  expect((await fetch(site.url)).status).toBe(404);
  await page.goto("index.html?lang=en");
  await isKept(page);
  site.close();
  await page.reload();
  await expect(page.locator("button.stone")).toHaveCount(15);
  await page.getByRole("link", { name: "Licences" }).click();
  await expect(page.locator("body")).toContainText("==== rhai");
});

test("a new release is picked up, and the work is still there", async ({ page, site }) => {
  await newNotebook(page);
  await run(page, "6 * 7");
  await isKept(page);
  const release = page.locator("meta[name=miyama-release]");
  const [old, read] = [`${await release.getAttribute("content")}`, site.read];
  site.read = async (name) =>
    name.startsWith("miyama-") ? read(name) : `${await read(name)}`.replaceAll(old, "the-next");
  await page.reload();
  await press(page, "Reload");
  await expect(release).toHaveAttribute("content", "the-next");
  await expect(editorOf(codeCells(page).first())).toHaveText("6 * 7");
});

test("the zip holds the site, which needs no types but for HTML and CSS", async ({ browser }) => {
  const files = unzipSync(readFileSync(inRepository("web/miyama-site.zip")));
  const names = readdirSync(DIST).map((name) => `miyama/${name}`);
  expect(Object.keys(files).sort()).toEqual(["miyama/", ...names].sort());
  const school = await serve(0, { ".html": "text/html", ".css": "text/css" });
  school.read = async (name) => Buffer.from(files[`miyama/${name}`]);
  const page = await browser.newPage();
  await page.goto(`${school.url}index.html`);
  await expect(page.locator("button.stone")).toHaveCount(15);
  await page.close();
  school.close();
});

test("a site that cannot start says why", async ({ page, site, browser }) => {
  const { read } = site;
  site.read = (name) => read(name.replace(".bin", ".lost"));
  await page.goto("?lang=en");
  await expect(page.locator("main")).toContainText(/could not start.*404/);
  site.read = read;
  await press(page, "Try again");
  await expect(page.locator("button.stone")).toHaveCount(15);

  const fromFile = await browser.newPage();
  await fromFile.goto(`${new URL("index.html", DIST)}?lang=en`);
  await expect(fromFile.locator("main")).toContainText("Open miyama.html");
  await fromFile.close();
});

test("the site can be put on a home screen", async ({ page, context }) => {
  await page.goto("./");
  const browser = await context.newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  expect([errors, JSON.parse(data ?? "").display]).toEqual([[], "standalone"]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
