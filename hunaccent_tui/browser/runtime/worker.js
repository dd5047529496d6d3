// Starts Pyodide with core and the models, and answers the calls of client.js.
import { loadPyodide } from "./pyodide.mjs";

const ROOT = "/hunaccent";

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

/**
 * A bundle is a line of JSON with each file's size, and then the files, all gzipped.
 * @param {string} name
 * @param {(bytes: number) => void} onArrival
 * @returns {Promise<Files>}
 */
async function fetchBundle(name, onArrival) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onArrival(chunk.length);
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(
    Object.keys(sizes).map((path) => [path, bytes.subarray(end, (end += sizes[path]))]),
  );
}

/**
 * Pyodide fetches its own files, so it gets a `fetch` that answers from our bundle.
 * @param {Files} files
 */
function startPyodide(files) {
  globalThis.fetch = async (address) => {
    const file = files.get(`pyodide/${String(address).split("/").pop()}`);
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  return loadPyodide({ indexURL: new URL(".", location.href).href, env: { PYTHONPATH: ROOT } });
}

async function start() {
  /** @type {{file: string, size: number}[]} */
  const contents = await (await fetch("contents.json")).json();
  const total = contents.reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const report = (/** @type {number} */ bytes) =>
    postMessage({ progress: (arrived += bytes) / total });
  const [python, ...others] = contents.map(({ file }) => fetchBundle(file, report));
  const [pyodide, ...bundles] = await Promise.all([python.then(startPyodide), ...others]);
  for (const [path, bytes] of bundles.flatMap((files) => [...files])) {
    pyodide.FS.mkdirTree(`${ROOT}/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`${ROOT}/${path}`, bytes, { canOwn: true });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  return pyodide.pyimport("hunaccent_tui.browser.runtime").answer;
}

const started = start();

onmessage = async ({ data }) => {
  try {
    const answer = (await started)(...data);
    if (typeof answer === "string") return postMessage(JSON.parse(answer));
    postMessage({ result: answer.toJs() });
    answer.destroy();
  } catch (error) {
    // Python outlives its own exceptions, but nothing else that goes wrong here.
    const isPythons = error instanceof Error && error.name === "PythonError";
    postMessage({ [isPythons ? "fault" : "fatal"]: String(error) });
  }
};
