// The service worker. The build puts BUILD and FILES, a digest for each path, above this line.

const FAMILY = `onelib ${registration.scope} `; // other sites may share this origin
const TIMEOUT = 1500; // milliseconds for the front page to come by the network
const url = (path) => new URL(path, registration.scope).href;
const key = (path) => `${url(path)}?${FILES[path]}`;
const isNamedByContent = (path) => /[0-9a-f]{12}/.test(path);
const isForTheGames = (path) => /^(index\.html$|scripts-|data\/)/.test(path);

async function digest(response) {
  const hash = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return [...new Uint8Array(hash, 0, 6)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// What an earlier build has in its cache is not fetched again.
async function save(cache, path) {
  const response = (await caches.match(key(path))) ?? (await fetch(url(path), { cache: "no-cache" }));
  // Some hosts add to HTML, so only the rest is checked.
  const isSound = response.ok && (path.endsWith(".html") || (await digest(response.clone())) === FILES[path]);
  if (!isSound) throw new Error(`${path} did not arrive whole`);
  // A copy forgets any redirect, which a browser would refuse for a page.
  await cache.put(key(path), new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } }));
}

// Saves what the cache lacks, four files at a time. Gives the paths that are still missing, and whether the games run.
async function fillCache() {
  const cache = await caches.open(FAMILY + BUILD);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const waiting = Object.keys(FILES).filter((path) => !held.has(key(path)));
  const missing = [];
  async function saveSome() {
    for (let path; (path = waiting.shift()); ) await save(cache, path).catch(() => missing.push(path));
  }
  await Promise.all([1, 2, 3, 4].map(saveSome));
  return { missing: missing.sort(), hasGames: !missing.some(isForTheGames) };
}

// A build takes the place of the last one only when its games would work offline.
async function install() {
  if (registration.active && !(await fillCache()).hasGames) throw new Error("The new build did not arrive whole");
  await skipWaiting();
}

// A tab that is still open on the build before this one may yet ask for its files.
async function dropOldBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + BUILD);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request, path) {
  const kept = await (path in FILES ? caches.match(key(path)) : isNamedByContent(path) && caches.match(url(path), { ignoreSearch: true }));
  if (!kept) return fetch(request);
  if (path !== "index.html") return kept;
  // The front page names every other file, so a fresh copy of it is a new build.
  const fresh = fetch(request.url, { cache: "no-cache" }).then((response) => (response.ok && !response.redirected ? response : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, TIMEOUT, kept))]);
}

let filling; // pages that ask at the same time share one download
addEventListener("message", (event) => {
  filling ??= fillCache().catch(() => ({ missing: [], hasGames: false })).finally(() => (filling = null));
  event.waitUntil(filling.then((report) => event.ports[0].postMessage(report)));
});
addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOldBuilds()));
addEventListener("fetch", (event) => {
  const { method, url: asked } = event.request;
  if (method !== "GET" || !asked.startsWith(registration.scope)) return;
  const path = asked.slice(registration.scope.length).split(/[?#]/)[0].replace(/(^|\/)$/, "$1index.html");
  event.respondWith(answer(event.request, path));
});
