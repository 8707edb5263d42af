// Makes `dist`, its zip and `miyama.html` from the page's source and the engine that is named on the command line.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import sevenZip from "7z-wasm";
import binaryen from "binaryen";
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { licences } from "./licences.mjs";
import { dataUrl, oneFile } from "./one-file.mjs";

/** @type {Map<string, Buffer>} */
const files = new Map();

/** @type {(content: Buffer | string) => string} */
const hash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/**
 * Adds a file under a name that changes with its content, so that no cache can serve a stale one.
 * @type {(extension: string, content: Buffer | string) => string}
 */
function asset(extension, content) {
  const name = `miyama-${hash(content)}.${extension}`;
  files.set(name, Buffer.from(content));
  return name;
}

/**
 * Scripts are classic ones: a module is refused by a server that gives it the wrong type.
 * @type {(entry: string, constants?: Record<string, unknown>) => string}
 */
function bundle(entry, constants = {}) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = buildSync({
    entryPoints: [`src/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    // The first with MathML, with all of CSS that we use, and with `:has`. See `docs/browser.md`.
    target: ["chrome109", "safari16.4", "firefox121"],
    define: Object.fromEntries(define),
  });
  return outputFiles.map(({ text }) => text).join("");
}

/**
 * This is a third smaller than gzip, and needs nothing of the server. It costs about a tenth of a
 * second at each page load.
 * @type {(content: Buffer) => Promise<Buffer>}
 */
async function xz(content) {
  const { FS, callMain } = await sevenZip({ print: () => {} });
  FS.writeFile("in", content);
  callMain(["a", "-txz", "-mx=9", "out.xz", "in"]);
  return Buffer.from(FS.readFile("out.xz"));
}

/**
 * The same code in a form that packs better. Binaryen's other passes make it pack worse, or change the
 * frames that the engine's limits on depth were measured with.
 * @type {(wasm: Buffer) => Buffer}
 */
function tidied(wasm) {
  const module = binaryen.readBinary(wasm);
  module.runPasses(["duplicate-function-elimination", "reorder-locals"]);
  return Buffer.from(module.emitBinary());
}

const engine = await xz(tidied(readFileSync(process.argv[2] ?? "")));
const notices = Buffer.from(licences());
const css = bundle("styles/all.css");
const WORKER_SOURCE = bundle("engine/worker.ts");
const hosted = {
  // IIS serves no file whose extension it does not know.
  ENGINE_FILE: asset("bin", engine),
  LICENCES_FILE: "licences.txt",
  IS_ONE_FILE: false,
};
const script = asset("js", bundle("main.ts", { ...hosted, WORKER_SOURCE }));
const style = asset("css", css);
// Safari does not erase the storage of a site that is on the home screen.
const icon = {
  src: asset("svg", readFileSync("src/icon.svg")),
  sizes: "any",
  type: "image/svg+xml",
};
const app = { name: "Miyama", start_url: "index.html", display: "standalone", icons: [icon] };
const manifest = asset("json", JSON.stringify(app));
const ASSETS = [...files.keys()];

const template = readFileSync("index.html", "utf8");
const page = template
  .replace("%SCRIPT%", script)
  .replace("%STYLE%", style)
  .replace("%MANIFEST%", manifest);
const RELEASE = hash(page + notices);
files.set("index.html", Buffer.from(page.replace("%RELEASE%", RELEASE)));
files.set("service-worker.js", Buffer.from(bundle("service-worker.ts", { ASSETS, RELEASE })));
files.set("licences.txt", notices);

const inside = { ENGINE_FILE: dataUrl(engine), LICENCES_FILE: dataUrl(notices), IS_ONE_FILE: true };
const whole = oneFile(
  template.replace("%RELEASE%", RELEASE),
  bundle("main.ts", { ...inside, WORKER_SOURCE }),
  css,
);
files.set("miyama.html", Buffer.from(whole));
writeFileSync("miyama.html", whole);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, content] of files) writeFileSync(`dist/${name}`, content);
writeFileSync("miyama-site.zip", zipSync({ miyama: Object.fromEntries(files) }));
console.log("Made web/dist, web/miyama-site.zip and web/miyama.html.");
