// An iPad's worker has 512 KB of stack. `jsc` is Safari's engine, and can be held to the same.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import xz from "xz-decompress";
import { inRepository } from "./support";

const DOWN = "fn down(n) { if n == 0 { 0 } else { 1 + down(n - 1) } }";
const DEEP = "let a = []; for i in 0..DEPTH { a = [take(a)]; }";

/** Each piece of code, and what it must show. */
const CASES = [
  [`${DOWN} down(25)`, /^25$/],
  ["fn f(n) { f(n + 1) } f(0)", /too deep/],
  ["fn g(n) { [n].map(|m| g(m + 1)) } g(0)", /too deep/],
  ["fn h(n) { for i in 0..1 { if true { try { h(n + 1) } catch { throw } } } } h(0)", /too deep/],
  ["fn wins(n) { [n + 1].some(|m| !wins(m)) } check_up_to(3, |n| wins(n))", /too deep/],
  ["fn f(n) { f(n + 1) } prove(|n| f(n) == 0)", /deep|itself/],
  ["fn f(n) { f(n + 1) } grundy(heap_game(|n| [f(n)]).position(1))", /too deep/],
  ["let a = []; loop { a = [take(a)]; }", /deep/],
  ["let m = #{}; loop { m = #{m: take(m)}; }", /deep/],
  ["let f = || 1; loop { let g = f; f = || g.call(); }", /deep/],
  [`${DEEP.replace("DEPTH", "250")} let b = a; [a == b, \`\${a}\`.len > 0]`, /true, true|deep/],
  [`${"(".repeat(5000)}1${")".repeat(5000)}`, /Error/],
  [`${"[".repeat(5000)}1${"]".repeat(5000)}`, /Error/],
  [`${"if true { ".repeat(5000)}1${"}".repeat(5000)}`, /Error/],
  ["6 * 7", /^42$/],
] as const;

/** Runs in `jsc`, which lacks what a browser adds to the language. */
const PROGRAM = `
  import { strFromU8, strToU8 } from "fflate";
  import { instantiate } from "./engine/instance";
  globalThis.crypto = { getRandomValues: (numbers) => numbers };
  globalThis.performance ??= { now: Date.now };
  globalThis.TextEncoder = class { encode(text) { return strToU8(text); } };
  globalThis.TextDecoder = class { decode(bytes) { return strFromU8(bytes); } };
  const module = new WebAssembly.Module(readFile(ENGINE, "binary"));
  (async () => {
    for (const code of CODE) {
      let shown = "";
      const receive = ({ output }) => {
        if (output) shown += (output.kind === "error" ? "Error: " : "") + output.text;
      };
      const serve = await instantiate(module, { receive, interrupted: () => false, entering() {} });
      try {
        serve("en", JSON.stringify({ run: { code, files: {} } }));
        serve("en", JSON.stringify({ seed: { seed: 1 } }));
      } catch (error) {
        shown = "crash " + error.name;
      }
      print(JSON.stringify(shown.slice(0, 200)));
    }
  })().catch(print);`;

// The first is how Safari begins, and the second is how it runs code that has grown warm.
for (const tier of ["--useWasmIPInt=true", "--useWasmIPInt=false"]) {
  test(`with an iPad's stack, our limits come before the browser's: ${tier}`, async () => {
    const dist = inRepository("web/dist");
    const packed = readFileSync(`${dist}/${readdirSync(dist).find((name) => /\.bin$/.test(name))}`);
    const wasm = new Response(new xz.XzReadableStream(new Blob([packed]).stream()));
    const [engine, program] = ["a.wasm", "a.js"].map((name) => test.info().outputPath(name));
    writeFileSync(engine, Buffer.from(await wasm.arrayBuffer()));
    buildSync({
      stdin: { contents: PROGRAM, resolveDir: inRepository("web/src") },
      bundle: true,
      outfile: program,
      define: { ENGINE: JSON.stringify(engine), CODE: JSON.stringify(CASES.map(([code]) => code)) },
    });
    const options = ["--maxPerThreadStackUsage=524288", tier, program];
    const lines = execFileSync("jsc", options, { encoding: "utf8" }).trim().split("\n");
    for (const [index, [code, expected]] of CASES.entries()) {
      expect.soft(JSON.parse(lines[index]), code.slice(0, 70)).toMatch(expected);
    }
  });
}
