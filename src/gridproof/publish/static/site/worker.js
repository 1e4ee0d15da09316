/** A worker: it starts Python, and then hands each request to `publish/browser/worker.py`. */

import { settings } from "./settings.js";

const RUNTIME = new URL(`../../${settings.runtime}/`, import.meta.url);
const WASM = `${RUNTIME}pyodide.asm.wasm`;
const LIBRARIES = `${RUNTIME}libraries.zip`;
const CODE = new URL("../code.zip", import.meta.url).href;
const HOME = "/site";
/** The share of the start that is downloading. */
const DOWNLOAD = 0.8;
let bytesLoaded = 0;

/** @param {unknown} error */
function die(error) {
  console.error(error);
  postMessage({ isDead: true });
}

/**
 * Fetch, and tell the page how much has come.
 * @param {string} address
 */
async function countedFetch(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded (${response.status})`);
  count(response.clone()).catch(die);
  // Not every file server knows the type, without which the browser refuses the file.
  const headers = { "Content-Type": "application/wasm" };
  const isMistyped =
    address === WASM && response.headers.get("Content-Type") !== headers["Content-Type"];
  return isMistyped ? new Response(response.body, { headers }) : response;
}

/** @param {Response} response */
async function count({ body }) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (body).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytesLoaded += part.value.length;
    postMessage({ loaded: Math.min(bytesLoaded / settings.bytes, 1) * DOWNLOAD });
  }
}

async function start() {
  // Pyodide would ask for its large files only once its scripts have arrived and been read.
  const [code, ...large] = [CODE, WASM, LIBRARIES].map(countedFetch);
  globalThis.fetch = (address) => large[[WASM, LIBRARIES].indexOf(`${address}`)];
  Promise.all([code, ...large]).catch(die);
  // This is all that Pyodide does if the browser refuses its WebAssembly.
  console.warn = (warning) => warning instanceof Error && die(warning);
  const [{ loadPyodide }, machine] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(`${RUNTIME}${name}`)),
  );
  const python = await loadPyodide({
    indexURL: RUNTIME.href,
    stdLibURL: LIBRARIES,
    createPyodideModule: machine.default,
    lockFileContents: { info: settings.lock, packages: {} },
    packageBaseUrl: RUNTIME.href,
    stderr: console.error,
  });
  python.unpackArchive(await (await code).arrayBuffer(), "zip", { extractDir: HOME });
  postMessage({ loaded: (1 + DOWNLOAD) / 2 });
  python.pyimport("sys").path.insert(0, HOME);
  let said = "";
  const report = (/** @type {string} */ working) => {
    if (working !== said) postMessage({ working });
    said = working;
  };
  return { python, site: python.pyimport("gridproof.publish.browser.start").start(report) };
}

const lock = `worker-${Math.random()}`;
navigator.locks
  ?.request(lock, () => new Promise(() => postMessage({ lock })))
  // A frame that may store nothing has no locks either.
  .catch(() => {});

const started = start();
let isReady = false;

/** @param {MessageEvent} message */
async function hear({ data: { game, request, file, isAgain } }) {
  const { python, site } = await started;
  if (!request) {
    site.prepare(game);
    if (!isReady) postMessage({ isReady: true });
    isReady = true;
  } else if (file && !site.open(file)) {
    postMessage({ reply: { isUnreadable: true } });
  } else {
    postMessage({ reply: answer(python, () => site.answer(request.path, request.body, isAgain)) });
  }
}

/**
 * A bug in Python fails one request. Anything else has broken the runtime.
 * @param {any} python
 * @param {() => any} call
 */
function answer(python, call) {
  try {
    const result = call();
    const [status, text, file] = result.toJs();
    result.destroy();
    return { status, text, file };
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError)) throw error;
    console.error(error);
    return { status: 500, text: "" };
  }
}

addEventListener("message", (message) => hear(message).catch(die));
