// Marks a class in a fresh Chromium, for `cargo bench -- class`. Writes the class's zip to the path
// that it is given, and prints the milliseconds from choosing it to the last mark.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { launchOptions } from "./chromium.mjs";
import { serve } from "./serve.mjs";

const PUPILS = 40;
/** One answer in this many is wrong. */
const WRONG = 5;
const SCRIPTS = new URL("../../scripts/", import.meta.url);
const NAMES = readdirSync(new URL("exercises", SCRIPTS));

/**
 * No two answers have the same text, as the page marks such answers only once.
 * @type {(pupil: number, name: string, isRight: boolean) => Uint8Array}
 */
function answer(pupil, name, isRight) {
  const [exercise = "", solution = ""] = ["exercises", "solutions"].map((folder) =>
    readFileSync(new URL(`${folder}/${name}`, SCRIPTS), "utf8"),
  );
  const firstCode = /^\/\/ %%\n(.*?)(?=^\/\/ %%)/ms;
  const code = isRight ? solution : exercise.replace("// Write your answer", "(1, 1, 1) //");
  const own = `// %%\n// Pupil ${pupil}\n${firstCode.exec(code)?.[1]}`;
  return strToU8(exercise.replace(firstCode, () => own));
}

/** @type {(pupil: number) => [string, Uint8Array]} */
function handIn(pupil) {
  const files = NAMES.map((name, index) => [
    `exercises/${name}`,
    answer(pupil, name, (pupil + index) % WRONG > 0),
  ]);
  return [`pupil ${pupil}/work.zip`, zipSync(Object.fromEntries(files))];
}

const [zip = "class.zip"] = process.argv.slice(2);
const handIns = Array.from({ length: PUPILS }, (_, pupil) => handIn(pupil));
writeFileSync(zip, zipSync(Object.fromEntries(handIns)));

const site = await serve();
const browser = await chromium.launchPersistentContext("", launchOptions);
const page = await browser.newPage();
await page.goto(`${site.url}?lang=en&page=class`);
await page.waitForFunction(() => navigator.serviceWorker.controller);
const [chooser] = await Promise.all([
  page.waitForEvent("filechooser"),
  page.getByRole("button", { name: "Choose files" }).click(),
]);
const start = performance.now();
await chooser.setFiles(zip);
await page.waitForFunction(() => document.querySelector(".commonest li"), null, {
  timeout: 300_000,
});
const milliseconds = performance.now() - start;
const passed = await page.locator(".sheet .passed").count();
await browser.close();
site.close();
const expected = (PUPILS * NAMES.length * (WRONG - 1)) / WRONG;
if (passed !== expected) throw new Error(`${passed} answers passed, not ${expected}`);
console.log(milliseconds);
