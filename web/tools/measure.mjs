// One visit in a fresh Chromium, for `cargo bench -- web`. Prints the gzipped bytes that the server
// sent for the lesson and in all, and then for two readings of the report, the milliseconds from each
// "Run all" to its end.

import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { timeRunAll } from "./run-all.mjs";
import { serve } from "./serve.mjs";

const STEPS = 12;
const ONLY_FOR_OFFLINE = ["service-worker.js", "licences.txt"];

const site = await serve();
const { read } = site;
/** @type {{ name: string, content: Buffer | string }[]} */
const sent = [];
site.read = async (name) => {
  const content = await read(name);
  sent.push({ name, content });
  return content;
};

// A school's device has a disk cache, which an incognito page lacks.
const browser = await chromium.launchPersistentContext("", launchOptions);
const page = await browser.newPage();
await page.goto(`${site.url}?lang=en&open=report/01_first_tries`);
await page.waitForFunction(() => navigator.serviceWorker.controller);

/** @type {() => Promise<number>} */
async function timeReport() {
  let milliseconds = 0;
  for (let step = 1; step <= STEPS; step++) {
    // A lesson runs as it opens, and nobody presses the button sooner.
    await page.locator(".toolbar progress[hidden]").waitFor({ state: "attached" });
    await page.waitForTimeout(500);
    milliseconds += await page.evaluate(timeRunAll);
    if (step < STEPS) await page.locator(".pager .next").click();
  }
  return milliseconds;
}

const first = await timeReport();
await page.getByRole("link", { name: "Contents" }).click();
await page.getByRole("link", { name: "1. First tries" }).click();
const second = await timeReport();
await browser.close();
site.close();
/** @type {(files: typeof sent) => number} */
const bytes = (files) => files.reduce((sum, { content }) => sum + gzipSync(content).length, 0);
const forTheLesson = sent.filter(({ name }) => !ONLY_FOR_OFFLINE.includes(name));
console.log(bytes(forTheLesson), bytes(sent), first, second);
