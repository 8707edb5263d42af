// The licences of everything that the site ships, as those licences ask.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, licence: string, folder: string }} Package */

/** @type {(...words: string[]) => string} */
function cargo(...words) {
  const command = [...words, "--locked", "--features", "web"];
  return execFileSync("cargo", command, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/** @type {() => Package[]} */
function crates() {
  const target = "wasm32-unknown-unknown";
  const tree = cargo(
    "tree",
    "--target",
    target,
    "--edges",
    "normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: Record<"name" | "version" | "license" | "manifest_path", string>[] }} */
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version=1", "--filter-platform", target),
  );
  return packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map(({ name, license, manifest_path }) => ({
      name,
      licence: license,
      folder: dirname(manifest_path),
    }));
}

/** @type {() => Package[]} */
function modules() {
  /** @type {{ packages: Record<string, { dev?: boolean, license: string }> }} */
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, { license }]) => ({
      name: folder.replace(/.*node_modules\//, ""),
      licence: license,
      folder,
    }));
}

/** @type {() => string} */
export function licences() {
  /**
   * Many packages have the very same text, and every visitor downloads this file.
   * @type {Map<string, string>}
   */
  const firstWith = new Map();
  const sections = [...crates(), ...modules()].map(({ name, licence, folder }) => {
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copy(ing|right))/i.test(file));
    const texts = files.map((file) => {
      const text = readFileSync(join(folder, file), "utf8");
      const words = text.trim().replace(/\s+/g, " ");
      const first = firstWith.get(words);
      if (!first) firstWith.set(words, `${file} of ${name}`);
      return `---- ${file}\n\n${first ? `The same as ${first}, above.` : text}`;
    });
    return [`==== ${name} (${licence})`, ...texts].join("\n\n");
  });
  return sections.join("\n\n");
}
