/** A worker: it starts Python, and then hands each request to `publish/browser/worker.py`. */

import { settings } from "./settings.js";

const RUNTIME = new URL(`../../${settings.runtime}/`, import.meta.url);
const WASM = `${RUNTIME}pyodide.asm.wasm`;
const LIBRARIES = `${RUNTIME}libraries.bin`;
const CODE = new URL("../code.bin", import.meta.url).href;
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

/**
 * The files of a bundle, which `publish/archives.py` describes.
 * @param {Response} response
 */
async function unbundled({ body }) {
  const stream = body?.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return index.map(([name, size]) => {
    end += size;
    return { path: `${HOME}/${name}`, data: bytes.subarray(end - size, end) };
  });
}

async function start() {
  // Pyodide would ask for its WebAssembly only once its scripts have arrived and been read.
  const [wasm, ...bundles] = [WASM, LIBRARIES, CODE].map(countedFetch);
  const files = Promise.all(bundles.map((bundle) => bundle.then(unbundled)));
  Promise.all([wasm, files]).catch(die);
  // Its other download is the standard library, which is among our files instead.
  globalThis.fetch = async (address) => (`${address}` === WASM ? wasm : new Response());
  // This is all that Pyodide does if the browser refuses its WebAssembly.
  console.warn = (warning) => warning instanceof Error && die(warning);
  const [{ loadPyodide }, machine] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(`${RUNTIME}${name}`)),
  );
  const python = await loadPyodide({
    indexURL: RUNTIME.href,
    env: { PYTHONPATH: HOME, PYDANTIC_DISABLE_PLUGINS: "1" },
    async fsInit(/** @type {any} */ disk) {
      for (const { path, data } of (await files).flat()) {
        disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        disk.writeFile(path, data, { canOwn: true });
      }
    },
    createPyodideModule: machine.default,
    lockFileContents: { info: settings.lock, packages: {} },
    packageBaseUrl: RUNTIME.href,
    stderr: console.error,
  });
  postMessage({ loaded: (1 + DOWNLOAD) / 2 });
  // Nearly all that imports make stays alive, so looking for garbage so often is wasted time.
  python.pyimport("gc").set_threshold(100_000);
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
async function hear({ data: { game, isIdle, request, file, isAgain } }) {
  const { python, site } = await started;
  if (!request) {
    site.prepare(game, isIdle);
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
