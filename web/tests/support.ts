import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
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

export const test = base.extend<{ site: Site }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  // Every test also shows that no request leaves the site, and that no script throws.
  context: async ({ context, site }, use) => {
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
    await use(context);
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

export async function write(cell: Locator, text: string) {
  await editorOf(cell).click();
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

export async function exported(page: Page, extension: string) {
  await press(page, /^(File|ファイル)$/);
  const file = await downloaded(page, named(page, new RegExp(`\\(\\.${extension}\\)`)));
  await page.keyboard.press("Escape");
  return file;
}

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
