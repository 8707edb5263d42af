// WebKit is what an iPad runs. This drives WebKitGTK through its own WebDriver server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { serve } from "../tools/serve.mjs";
import { lessons } from "./support";

const [SHIFT, ENTER] = ["\ue008", "\ue007"];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function openWebKit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  let base = `http://127.0.0.1:${port}`;
  const send = async (path: string, body?: object) => {
    const response = await fetch(
      base + path,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  return {
    send,
    async start() {
      await expect(() => send("/status")).toPass({ timeout: 60_000 });
      base += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
      await send("/timeouts", { implicit: 30_000 });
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

test("WebKit plays, runs the report, stops a loop, keeps work and holds a contest", async () => {
  const [site, webkit] = [await serve(), await openWebKit()];
  const { send, find, texts } = webkit;
  const open = (query: string) => send("/url", { url: `${site.url}?lang=en&${query}` });
  const click = async (css: string) => send(`${await find(css)}/click`, {});
  const shows = (css: string, text: string) =>
    expect.poll(async () => (await texts(css)).join()).toContain(text);
  const run = async (code: string) => {
    await send(`${await find(".cell:last-child .cm-content")}/value`, {
      text: code + SHIFT + ENTER,
    });
  };
  try {
    await webkit.start();
    await open("start=1,1");
    await click("button.stone");
    await click(".board > .row > .primary:not(form *)");
    await shows(".said", "The father won.");

    for (const path of lessons("report")) {
      await open(`open=${path}`);
      await click(".toolbar .primary");
      await expect.poll(() => texts(".code-cell:not(.ran)"), path).toEqual([]);
    }

    await open("page=contents");
    await click("section:last-child .primary");
    await run("let kept = 41;");
    await run('print("begun"); loop {}');
    await shows(".outputs", "begun");
    await click(".stop");
    await shows(".outputs", "Stopped. Your variables are still there.");
    await run("fn f(n) { f(n + 1) } f(0)");
    await shows(".outputs", "the calls go too deep");
    await run("kept + 1");
    await shows(".outputs", "42");
    await send("/refresh", {});
    await shows(".cm-content", "kept + 1");

    await open("page=contest&seed=1");
    await click("[value=father]");
    await click("[value=random]");
    await click("form .primary");
    await shows(".standings tbody th", "father,random");
  } finally {
    webkit.close();
    site.close();
  }
});
