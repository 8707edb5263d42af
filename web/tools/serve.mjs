// A plain static server, for trying the site and for its tests. `npm start` serves `dist`.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = new URL("../dist/", import.meta.url);

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

const IIS_KNOWS = [".bin", ".css", ".html", ".js", ".json", ".svg", ".txt"];

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {(name: string) => Promise<Buffer | string>} read Gives a file. A test may replace it.
 * @property {boolean} isStrict Whether it answers 404 for an unknown type, as IIS does, and for a folder.
 * @property {() => void} close
 */

/**
 * Serves the site under a sub-path, and with the caching of GitHub Pages. Port 0 is any free one.
 * @type {(port?: number, types?: Record<string, string>) => Promise<Site>}
 */
export async function serve(port = 0, types = TYPES) {
  const server = createServer(async (request, response) => {
    const match = /^\/school\/miyama\/(\w[\w.-]*)?(\?|$)/.exec(request.url ?? "");
    const name = match?.[1] ?? "index.html";
    const isRefused = site.isStrict && !(match?.[1] && IIS_KNOWS.includes(extname(name)));
    const content = match && !isRefused && (await site.read(name).catch(() => null));
    const type = types[extname(name)] ?? "application/octet-stream";
    const headers = { "content-type": type, "cache-control": "max-age=600" };
    response.writeHead(content ? 200 : 404, headers).end(content || "");
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", () => resolve(null)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {Site} */
  const site = {
    url: `http://127.0.0.1:${address.port}/school/miyama/`,
    read: (name) => readFile(new URL(name, DIST)),
    isStrict: false,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(`Miyama is at ${(await serve(8000)).url}`);
}
