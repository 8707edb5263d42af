// WebKit, which is what an iPad runs, and Firefox. Each is driven through its own WebDriver server.

import { spawn } from "node:child_process";
import { chownSync, mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { serve } from "../tools/serve.mjs";
import { freePort, inRepository, lessons } from "./support";

const [SHIFT, ENTER] = ["\ue008", "\ue007"];

const BROWSERS = {
  WebKit: { command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], options: {} },
  Firefox: {
    command: ["geckodriver", "--websocket-port=0"],
    options: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
};

async function openBrowser({ command: [program, ...words], options }) {
  const port = await freePort();
  // Run by root, Firefox refuses a home that is another user's, as it is in a workflow's container.
  const home = test.info().outputPath("home");
  mkdirSync(home, { recursive: true });
  const driver = spawn(program, [...words, `--port=${port}`], {
    detached: true,
    env: { ...process.env, HOME: home },
    stdio: "ignore",
  });
  let base = `http://127.0.0.1:${port}`;
  const send = async (path: string, body?: object) => {
    const response = await fetch(
      base + path,
      body && {
        method: "POST",
        body: JSON.stringify(body),
        headers: { "content-type": "application/json" },
      },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  return {
    send,
    async start() {
      await expect(() => send("/status")).toPass({ timeout: 60_000 });
      base += `/session/${(await send("/session", { capabilities: { alwaysMatch: options } })).sessionId}`;
      await send("/timeouts", { implicit: 90_000 });
      await send("/window/rect", { width: 810, height: 1000 });
    },
    async find(css: string) {
      const found = await send("/element", { using: "css selector", value: css });
      return `/element/${Object.values(found)[0]}`;
    },
    texts: (css: string) =>
      send("/execute/sync", {
        script: "return Array.from(document.querySelectorAll(arguments[0]), (e) => e.textContent)",
        args: [css],
      }),
    close: () => process.kill(-driver.pid),
  };
}

async function tryOut(name: string, address: string, reportLessons: string[]) {
  const browser = await openBrowser(BROWSERS[name]);
  const { send, find, texts } = browser;
  const open = (query: string) => send("/url", { url: `${address}?lang=en&${query}` });
  const click = async (css: string) => send(`${await find(css)}/click`, {});
  const shows = (css: string, text: string) =>
    expect.poll(async () => (await texts(css)).join()).toContain(text);
  const run = async (code: string) => {
    await send(`${await find(".cell:last-child .cm-content")}/value`, {
      text: code + SHIFT + ENTER,
    });
  };
  try {
    await browser.start();
    await open("start=1,1");
    await click("button.stone");
    await click(".board > .row > .primary:not(form *)");
    await shows(".said", "The father won.");

    for (const path of reportLessons) {
      await open(`open=${path}`);
      await click(".toolbar .primary");
      const patience = { message: path, timeout: 120_000 };
      await expect.poll(() => texts(".code-cell:not(.ran)"), patience).toEqual([]);
    }

    await open("page=contents");
    await click("section:first-child .primary");
    await run("let kept = 41;");
    await run('print("begun"); loop {}');
    await shows(".outputs", "begun");
    await click(".stop");
    // From a file, a browser that cannot pause its engine has to start a new one.
    const isKept =
      address.startsWith("http") ||
      (await send("/execute/sync", { script: "return 'promising' in WebAssembly", args: [] }));
    await shows(".outputs", isKept ? "Your variables are still there." : "worked out again");
    await run("fn f(n) { f(n + 1) } f(0)");
    await shows(".outputs", "the calls go too deep");
    await run("kept + 1");
    await shows(".outputs", "42");
    await send("/refresh", {});
    await shows(".cm-content", "kept + 1");
    await shows(".outputs", "42");

    await open("page=contest&seed=1");
    await click("[value=father]");
    await click("[value=random]");
    await click("form .primary");
    await shows(".standings tbody th", "father,random");
  } finally {
    browser.close();
  }
}

// As in a workflow's container, where root runs the tests with another user's home.
const OWN_HOME = process.env.HOME;
test.beforeEach(() => {
  if (process.getuid?.() !== 0) return;
  const home = test.info().outputPath("another-users-home");
  mkdirSync(home, { recursive: true });
  chownSync(home, 1001, 1001);
  process.env.HOME = home;
});
test.afterEach(() => {
  process.env.HOME = OWN_HOME;
});

for (const name of Object.keys(BROWSERS)) {
  test(`${name} plays, runs the report, stops a loop, keeps work and holds a contest`, async () => {
    test.slow();
    const site = await serve();
    await tryOut(name, site.url, lessons("report")).finally(site.close);
  });

  test(`${name} does so from the one file too`, async () => {
    const file = pathToFileURL(inRepository("web/miyama.html")).href;
    await tryOut(name, file, lessons("report").slice(0, 1));
  });
}
