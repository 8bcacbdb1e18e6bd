// The service worker, which keeps a copy of the site. The build puts KEPT above this.
/* global KEPT */

const service = /** @type {any} */ (globalThis)
// @ts-expect-error KEPT is declared by the build.
const {version, files} = /** @type {{version: string, files: string[]}} */ (KEPT)
const OURS = `pacific_widgets ${service.registration.scope} `
const PATIENCE_FOR_A_PAGE_MS = 3000

/** Other files are named by their contents, so an earlier version's copy is as good. @param {Cache} cache @param {string} file */
async function keepFile(cache, file) {
  const earlier = file.endsWith(".html") ? undefined : await caches.match(file)
  if (earlier) return cache.put(file, earlier)
  const answer = await fetch(file, {cache: file.endsWith(".html") ? "no-cache" : "force-cache"})
  if (!answer.ok) throw new Error(`${file} is missing.`)
  // A host may redirect a page to a prettier address, and such an answer cannot be given to a navigation.
  await cache.put(file, new Response(await answer.blob(), {headers: {"Content-Type": answer.headers.get("Content-Type") ?? ""}}))
}

async function keepAll() {
  const cache = await caches.open(OURS + version)
  await Promise.all(files.map((file) => keepFile(cache, file)))
}

async function forgetEarlier() {
  for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== OURS + version) await caches.delete(name)
  await service.clients.claim()
}

/** A page comes from the network if it can, so that a teacher's changes show at once. @param {Request} request */
async function answerTo(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html")
  const kept = await caches.match(address, {cacheName: OURS + version})
  if (!kept) return fetch(request)
  if (request.mode !== "navigate") return kept
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_FOR_A_PAGE_MS, kept))
  return Promise.race([fetch(request).catch(() => kept), late])
}

service.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll())
service.onactivate = (/** @type {any} */ event) => event.waitUntil(forgetEarlier())
service.onfetch = (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(answerTo(event.request)) // To return false would fail the rest.
}
