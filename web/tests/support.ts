import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import {
  type BrowserContext,
  test as base,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import jsQR from "jsqr";
import { type Site, serve } from "../tools/serve.mjs";

export { expect };

export const inRepository = (path: string) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const lessons = (folder: string) =>
  readdirSync(inRepository(`scripts/${folder}`)).map((file) => `${folder}/${file.slice(0, -5)}`);

export const native = (...words: string[]) =>
  execFileSync(process.env.MIYAMA ?? inRepository("target/debug/miyama"), words, {
    encoding: "utf8",
  });

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A proof with so many replies that they are folded away. */
export const LONG_PROOF =
  "induction([0, 1, 2, 3].map(|a| |n| (a, a, 2*n, 2*n)) + [|a, b| (a, a, b, b)])";

/** Every test also shows that no request leaves the site, and that no script throws. */
function faultsOf(context: BrowserContext, site: Site) {
  const faults: string[] = [];
  context.on("request", (request) => {
    const url = request.url();
    const isOurs = /^(blob|data):/.test(url) || url.startsWith(site.url);
    if (!isOurs || request.method() !== "GET") faults.push(`a request to ${url}`);
  });
  context.on("weberror", (error) => faults.push(`${error.error().stack}`));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  return faults;
}

/** `home` is a page in a second browser profile, which shares nothing with `page`. */
export const test = base.extend<{ site: Site; home: Page }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  context: async ({ context, site }, use) => {
    const faults = faultsOf(context, site);
    await use(context);
    expect(faults).toEqual([]);
  },
  home: async ({ browser, site }, use) => {
    const context = await browser.newContext({ baseURL: site.url });
    const faults = faultsOf(context, site);
    await use(await context.newPage());
    await context.close();
    expect(faults).toEqual([]);
  },
});

export const named = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

export const press = (within: Page | Locator, name: string | RegExp) => named(within, name).click();

export const codeCells = (page: Page) => page.locator(".code-cell");
export const editorOf = (cell: Locator) => cell.locator(".cm-content");
export const outputOf = (cell: Locator) => cell.locator("> .outputs");

export async function idle(page: Page) {
  await expect(page.locator(".toolbar progress[hidden]")).toBeAttached({ timeout: 200_000 });
}

export async function runAll(page: Page) {
  await press(page, /Run all|すべて実行/);
  await idle(page);
}

/** A lesson's code has to be unfolded first. */
export async function enter(cell: Locator) {
  await cell.locator(".unfold").evaluate((unfold: HTMLElement) => unfold.hidden || unfold.click());
  await editorOf(cell).click();
}

export async function write(cell: Locator, text: string) {
  await enter(cell);
  await cell.page().keyboard.press("ControlOrMeta+a");
  await cell.page().keyboard.insertText(text);
  await cell.page().keyboard.press("Escape");
}

export async function newNotebook(page: Page, lang = "en") {
  await page.goto(`?lang=${lang}&page=contents`);
  await press(page, /New notebook|新しいノート/);
  await expect(codeCells(page)).toHaveCount(1);
}

/** Types into the last cell and starts it, which adds the next. */
export async function start(page: Page, code: string) {
  const cell = codeCells(page).nth((await codeCells(page).count()) - 1);
  await write(cell, code);
  await page.keyboard.press("Shift+Enter");
  return outputOf(cell);
}

export async function run(page: Page, code: string) {
  const output = await start(page, code);
  await idle(page);
  return output;
}

export async function downloaded(page: Page, button: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const bytes = readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

/** Even if the fresh run that comes first halts. */
export async function exported(page: Page, extension: string, withCode = true) {
  await press(page, /^(File|ファイル)$/);
  await page
    .getByRole("dialog")
    .getByRole("checkbox", { name: /code|コード/ })
    .setChecked(!withCode);
  const arrival = page.waitForEvent("download", { timeout: 200_000 });
  let hasArrived = false;
  page.once("download", () => (hasArrived = true));
  await press(page, new RegExp(`\\(\\.${extension}\\)`));
  const asItIs = named(page, /as it is|このまま/);
  await expect.poll(() => hasArrived || asItIs.isVisible(), { timeout: 200_000 }).toBe(true);
  if (!hasArrived) await asItIs.click();
  const bytes = readFileSync(await (await arrival).path());
  return { name: (await arrival).suggestedFilename(), bytes, text: bytes.toString() };
}

export async function contents(page: Page) {
  await page.goto("?lang=en&page=contents");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Contents");
}

export const ownNotebooks = (page: Page) =>
  page.locator("main section:first-child .cards a > span");

export async function openNotebook(page: Page, name: string) {
  await contents(page);
  await ownNotebooks(page).getByText(name, { exact: true }).click();
}

export async function rename(page: Page, name: string) {
  await page.locator("h1.notebook-name button").click();
  await page.keyboard.insertText(name);
  await page.keyboard.press("Enter");
}

export async function notebookOf(page: Page, name: string, code: string) {
  await newNotebook(page);
  await rename(page, name);
  await write(codeCells(page).first(), code);
}

/** Adds a note at the end, and leaves it open. */
export async function startNote(page: Page, text: string) {
  await page.locator(".adding button").last().click();
  await page.keyboard.insertText(text);
  return page.locator(".markdown-cell").nth((await page.locator(".markdown-cell").count()) - 1);
}

export async function note(page: Page, text: string) {
  const cell = await startNote(page, text);
  await page.keyboard.press("Escape");
  return cell;
}

export async function backup(page: Page) {
  await contents(page);
  return downloaded(page, named(page, "Download all my work"));
}

export async function openFiles(page: Page, files: Files) {
  await contents(page);
  await pick(page, "Open files", files);
}

/** A picture with enough detail that it does not compress to nothing. */
export async function photo(page: Page, width: number, height: number) {
  const url = await page.evaluate(
    (size) => {
      const canvas = Object.assign(document.createElement("canvas"), size);
      const context = canvas.getContext("2d");
      for (let dot = 0; dot < 20_000; dot++) {
        context.fillStyle = `hsl(${dot * 37} 60% ${30 + (dot % 50)}%)`;
        context.fillRect((dot * 7919) % size.width, (dot * dot) % size.height, 24, 24);
      }
      return canvas.toDataURL("image/jpeg");
    },
    { width, height },
  );
  return Buffer.from(url.split(",")[1], "base64");
}

/** Makes every write to the database fail as it does on a full disk, until `self.isFull` is unset. */
export function fillStorage(page: Page) {
  return page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    Object.assign(self, { isFull: true });
    IDBObjectStore.prototype.put = function (...values) {
      if (self.isFull) throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
}

export const stored = (name: string) => readFileSync(new URL(`stored/${name}`, import.meta.url));

export type Files = Record<string, string | Uint8Array>;

export async function pick(page: Page, button: string, files: Files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(content),
    })),
  );
}

export async function drop(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator("header").dispatchEvent("drop", { dataTransfer });
}

/** The link in the dialog that is open, which it then closes. */
export async function shownLink(page: Page) {
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** Reads the QR code from its pixels, at the size that it has on the screen. */
export async function scan(page: Page) {
  const { size, pixels } = await page
    .locator("img.qr")
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const size = image.clientWidth;
      const canvas = new OffscreenCanvas(size, size).getContext("2d");
      canvas?.drawImage(image, 0, 0, size, size);
      const data = canvas?.getImageData(0, 0, size, size).data ?? [];
      return { size, pixels: Array.from(data, (byte) => String.fromCharCode(byte)).join("") };
    });
  return jsQR(new Uint8ClampedArray(Buffer.from(pixels, "latin1")), size, size)?.data;
}
