/**
 * The service worker, which answers from one whole version of the site. `publish` puts a line above
 * this file that sets VERSION, so each version has a new worker. That one takes over only once it
 * holds every file.
 */

/** @type {any} */
const worker = self;
const { scope } = worker.registration;
const CACHE = `${scope} ${VERSION.name}`;
const PAGE = `${scope}index.html`;

/** @param {string} name */
async function fetchWhole(name) {
  // A folder's name changes with its content. A file outside the folders may have been replaced.
  const isFixed = name.includes("/");
  const kept = isFixed && (await caches.match(scope + name));
  const response = kept || (await fetch(scope + name, isFixed ? {} : { cache: "no-cache" }));
  const body = await response.blob();
  const isOther = scope + name === PAGE && !(await body.text()).includes(VERSION.app);
  if (!response.ok || isOther) throw new Error(`${name} of this version is not there`);
  // A page may not be answered with a response that was redirected.
  return new Response(body, { headers: response.headers });
}

async function install() {
  const responses = await Promise.all(VERSION.files.map(fetchWhole));
  const cache = await caches.open(CACHE);
  await Promise.all(VERSION.files.map((name, index) => cache.put(scope + name, responses[index])));
  await worker.skipWaiting();
}

/** Delete this site's caches, oldest first. @param {number} left How many stay. */
async function prune(left) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  const older = names.filter((name) => name !== CACHE);
  const doomed = [...older, CACHE].slice(0, Math.max(0, older.length + 1 - left));
  await Promise.all(doomed.map((name) => caches.delete(name)));
}

/** A site that has been taken down must not hide what now has its address. */
async function leaveIfGone() {
  const found = await fetch("sw.js", { cache: "no-store" }).catch(() => null);
  if (found?.status !== 404) return;
  await worker.registration.unregister();
  await prune(0);
}

async function activate() {
  await prune(2); // A tab that is still open may need the version before this one.
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) introduce(page);
}

/** @param {{postMessage: (app: string) => void}} page */
function introduce(page) {
  page.postMessage(`${scope}${VERSION.app}/`);
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  // The browser keeps the code that it compiled on the first visit with its own copy of a file.
  if (/\/runtime-\w+\/pyodide[^/]*$/.test(address)) {
    const seen = await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(
      () => null,
    );
    if (seen?.ok) return seen;
  }
  const own = await caches.match(address === scope ? PAGE : address, {
    cacheName: CACHE,
    ignoreVary: true,
  });
  const isFixed = address.slice(scope.length).includes("/");
  return own || (isFixed && (await caches.match(address, { ignoreVary: true }))) || fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => {
  introduce(event.source);
  event.waitUntil(leaveIfGone());
};
worker.onfetch = (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event.request));
};
