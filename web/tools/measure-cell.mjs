// Runs a script once in a fresh Chromium, for `cargo bench -- web`. Prints the milliseconds that it
// took, and then its output.

import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import { timeRunAll } from "./run-all.mjs";
import { serve } from "./serve.mjs";

/** Nobody has read a page and pressed its button sooner. */
const READING_MILLISECONDS = 1000;

const [script = ""] = process.argv.slice(2);
const shared = JSON.stringify({ name: "cell", text: readFileSync(script, "utf8") });

const site = await serve();
const browser = await chromium.launchPersistentContext("", launchOptions);
const page = await browser.newPage();
await page.goto(`${site.url}?lang=en#share=1.${deflateRawSync(shared).toString("base64url")}`);
await page.waitForFunction(() => navigator.serviceWorker.controller);
await page.locator(".code-cell").waitFor();
await page.waitForTimeout(READING_MILLISECONDS);
const milliseconds = await page.evaluate(timeRunAll);
const printed = await page.locator(".code-cell > .outputs").innerText();
await browser.close();
site.close();
console.log(`${milliseconds}\n${printed}`);
