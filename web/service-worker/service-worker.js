// Keeps one whole version of the site, and serves it with or without a network.
//
// A version's files are in a folder of their own, named after their content. So a page can never get
// a file of another version, and a new version can take over at once: the next start gets its page,
// while a page that is open goes on with the files that it began with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{ version: string, files: string[] }} Filled in by the build. */
const SITE = JSON.parse("%SITE%");
const SCOPE = worker.registration.scope;
/** The cache is named after the version's folder. */
const OWN = `${SCOPE}${SITE.version}/`;

/** @returns {Promise<void>} Fails, and leaves the old version in charge, unless every file arrives. */
async function install() {
  await (await caches.open(OWN)).addAll(SITE.files);
  await worker.skipWaiting();
}

/**
 * Drops the older versions, once the only page that is open runs this one.
 * @param {unknown} folder That of the page's version.
 * @returns {Promise<void>}
 */
async function tidy(folder) {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (folder !== OWN || pages.filter(({ url }) => url.startsWith(SCOPE)).length > 1) return;
  if (worker.registration.installing || worker.registration.waiting) return;
  const others = (await caches.keys()).filter((name) => name !== OWN && name.startsWith(`${SCOPE}v-`));
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = [SCOPE, `${SCOPE}index.html`].includes(origin + pathname);
  const wanted = isPage ? `${OWN}page.txt` : request;
  const kept =
    (await caches.match(wanted, { cacheName: OWN, ignoreVary: true })) ??
    (await caches.match(wanted, { ignoreVary: true }));
  if (!kept) return fetch(request);
  // The page is kept as text, because some hosts redirect the address of an HTML file.
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return isPage ? new Response(kept.body, { headers }) : kept;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(tidy(event.data)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
