// The service worker: it keeps one release of the page whole, and answers from that alone.

const RELEASE = { digest: "", files: [""] }; // The builder fills this in.
// A worker is not bound by the page's policy, only by the one that comes with its script.
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${RELEASE.digest}`;

/** @param {string} file */
async function obtain(file) {
  // A bundle is named after its content, so any copy will do, and spares a second download.
  const isBundle = file.endsWith(".bundle");
  const response =
    (isBundle && (await caches.match(file))) ||
    (await fetch(file, { cache: isBundle ? "force-cache" : "no-cache" }));
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const headers = new Headers({ "Content-Type": response.headers.get("Content-Type") ?? "" });
  if (file.endsWith("worker.js")) headers.set("Content-Security-Policy", WORKER_POLICY);
  return new Response(response.body, { headers });
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(RELEASE.files.map(async (file) => cache.put(file, await obtain(file))));
}

// This waits until no tab runs the earlier release.
async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope} `) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const kept = await caches.match(address === scope ? "index.html" : address, { cacheName: CACHE });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
