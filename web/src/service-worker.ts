// Keeps one release of the site for use offline. The browser fetches this file again on each visit,
// and a changed one brings in the new release.

declare const self: ServiceWorkerGlobalScope;
/** The files whose names hold a hash of their content. */
declare const ASSETS: string[];
declare const RELEASE: string;

const { scope } = self.registration;
/** Other copies of the site may share the origin. */
const PREFIX = `miyama ${scope} `;

async function install(): Promise<void> {
  // Not every server answers for a folder with its index page.
  const page = await fetch(`${scope}index.html`, { cache: "no-cache" });
  const html = await page.clone().text();
  // Half-way through an upload, the server has parts of two releases.
  if (!page.ok || !html.includes(RELEASE)) throw new Error("the page is of another release");
  const cache = await caches.open(PREFIX + RELEASE);
  await cache.addAll([...ASSETS, new Request("licences.txt", { cache: "no-cache" })]);
  // A response that was redirected cannot answer a navigation, so it is made anew.
  await cache.put(scope, new Response(page.body, { headers: page.headers }));
  await self.skipWaiting();
}

/** The release before this one stays, as a page may still be loading from it. */
async function activate(): Promise<void> {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "");
  const key = url === `${scope}index.html` ? scope : url;
  const kept =
    (await caches.match(key, { cacheName: PREFIX + RELEASE, ignoreVary: true })) ??
    (await caches.match(key, { ignoreVary: true }));
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});

export {};
