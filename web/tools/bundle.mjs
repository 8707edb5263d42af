// Makes `dist` and the zip from the page's source and the engine that is named on the command line.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { licences } from "./licences.mjs";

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
    target: ["chrome105", "safari16", "firefox110"],
    define: Object.fromEntries(define),
  });
  return outputFiles.map(({ text }) => text).join("");
}

const WASM_FILE = asset("wasm", readFileSync(process.argv[2] ?? ""));
const WORKER_SOURCE = bundle("engine/worker.ts");
const script = asset("js", bundle("main.ts", { WASM_FILE, WORKER_SOURCE }));
const style = asset("css", bundle("styles/all.css"));
const ASSETS = [...files.keys()];

const template = readFileSync("index.html", "utf8");
const page = template.replace("%SCRIPT%", script).replace("%STYLE%", style);
const RELEASE = hash(page);
files.set("index.html", Buffer.from(page.replace("%RELEASE%", RELEASE)));
files.set("service-worker.js", Buffer.from(bundle("service-worker.ts", { ASSETS, RELEASE })));
files.set("licences.txt", Buffer.from(licences()));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, content] of files) writeFileSync(`dist/${name}`, content);
writeFileSync("miyama-site.zip", zipSync({ miyama: Object.fromEntries(files) }));
console.log("Made web/dist and web/miyama-site.zip.");
