// Imports run one way, down the layers. Those of types count too.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "@playwright/test";

/** Lowest first. Each is a folder or a file of `src`, and those in one row may not import each other. */
const LAYERS = [
  ["words", "fingerprint", "globals.d"],
  // The wasm module, in the page and in workers.
  ["engine"],
  // Elements, dialogs and notices, and what is kept in the browser.
  ["ui", "store"],
  // Files, photos and the device's quirks; addresses; the code editor.
  ["device", "routes", "editor"],
  // How a result is shown; what notebooks and lessons mean; what surrounds a page.
  ["results", "work", "frame"],
  // Boards; what a class hands in; packs.
  ["play", "handins", "packs"],
  ["backup"],
  ["notebook"],
  ["pages", "class", "contest", "invent"],
  ["main", "service-worker"],
];

function layerOf(path: string): { name: string; height: number } {
  const name = path.split("/")[0].replace(/\.ts$/, "");
  const height = LAYERS.findIndex((row) => row.includes(name));
  if (height < 0) throw new Error(`give ${name} a place in LAYERS`);
  return { name, height };
}

function upwardImports(file: string, code: string): string[] {
  const own = layerOf(file);
  return [...code.matchAll(/\b(?:from|import)[ (]"(\.[^"]+)"/g)]
    .map(([, path]) => posix.join(posix.dirname(file), path))
    .filter((path) => layerOf(path).name !== own.name && layerOf(path).height >= own.height)
    .map((path) => `${file} imports ${path}`);
}

test("no import runs upward", () => {
  const source = new URL("../src/", import.meta.url);
  const files = readdirSync(source, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts"));
  expect(files).toContain("engine/session.ts");
  const found = files.flatMap((file) =>
    upwardImports(file, readFileSync(new URL(file, source), "utf8")),
  );
  expect(found).toEqual([]);
});

test("an import that runs upward or sideways is found", () => {
  const code = `import { t } from "../words";
    import { h } from "./dom";
    import type { Draft } from "../store/draft";
    const page = import("../notebook/page");`;
  expect(upwardImports("ui/x.ts", code)).toEqual([
    "ui/x.ts imports store/draft",
    "ui/x.ts imports notebook/page",
  ]);
});
