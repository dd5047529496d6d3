// Starts Pyodide with core and the models, and answers the calls of client.js.
import { loadPyodide } from "./pyodide.mjs";

const ROOT = "/hunaccent";
const download = fetch;

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

/**
 * Undoes `as_steps` of building/bundles.py.
 * @param {Uint8Array} bytes
 */
function fromSteps(bytes) {
  const count = bytes.length / 4;
  const numbers = new Uint32Array(count);
  for (let at = 0, sum = 0; at < count; at++) {
    const low = bytes[at] | (bytes[at + count] << 8);
    const high = bytes[at + 2 * count] | (bytes[at + 3 * count] << 8);
    numbers[at] = sum = (sum + (low | (high << 16))) | 0;
  }
  return new Uint8Array(numbers.buffer);
}

/**
 * building/bundles.py has the format.
 * @param {string} name
 * @param {(bytes: number) => void} onArrival
 * @returns {Promise<Files>}
 */
async function fetchBundle(name, onArrival) {
  const response = await download(name);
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
  const files = new Map();
  for (const [path, size, inSteps] of JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, end)),
  )) {
    const file = bytes.subarray(end, (end += size));
    files.set(path, inSteps ? fromSteps(file) : file);
  }
  return files;
}

/**
 * Pyodide fetches its own files, so it gets a `fetch` that answers from our bundle.
 * So Python's `fetch` reaches no server.
 * @param {Files} files
 */
function startPyodide(files) {
  globalThis.fetch = async (address) => {
    const file = files.get(`pyodide/${String(address).split("/").pop()}`);
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  // As in bytecode.py: NumPy fails if only some of its modules have their docstrings.
  const env = { PYTHONOPTIMIZE: "2" };
  return loadPyodide({ env, indexURL: new URL(".", location.href).href });
}

async function start() {
  /** @type {{file: string, size: number}[]} */
  const [program, models, formats] = await (await download("contents.json")).json();
  let arrived = 0;
  const report = (/** @type {number} */ bytes) =>
    postMessage({ progress: (arrived += bytes) / (program.size + models.size) });
  const first = [program, models].map(({ file }) => fetchBundle(file, report));
  const pyodide = await startPyodide(await first[0]);
  const install = (/** @type {Files} */ files) => {
    for (const [path, bytes] of files) {
      pyodide.FS.mkdirTree(`${ROOT}/${path}`.replace(/\/[^/]*$/, ""));
      pyodide.FS.writeFile(`${ROOT}/${path}`, bytes, { canOwn: true });
    }
  };
  install(await first[0]);
  // The imports are done while the models are still on their way.
  pyodide.runPython(`import sys; sys.path.append("${ROOT}"); import core.restorer`);
  install(await first[1]);
  /** @type {Promise<void> | undefined} */
  let formatsInstalled;
  return {
    answer: pyodide.pyimport("hunaccent_tui.browser.runtime").answer,
    installFormats: () =>
      (formatsInstalled ??= fetchBundle(formats.file, () => {}).then((files) => {
        install(files);
        pyodide.runPython("sys.path_importer_cache.clear()");
      })),
  };
}

/**
 * Only a file, or a script with its "#!", needs the libraries that read formats.
 * @param {string | Uint8Array} argument
 */
const mayHaveFormat = (argument) => typeof argument !== "string" || argument.includes("#");

/** @param {(string | Uint8Array)[]} call */
async function reply(call) {
  try {
    const python = await started;
    if (call.some(mayHaveFormat)) await python.installFormats();
    const answer = python.answer(...call);
    if (typeof answer === "string") return postMessage(JSON.parse(answer));
    postMessage({ result: answer.toJs() });
    answer.destroy();
  } catch (error) {
    // Python outlives its own exceptions, but nothing else that goes wrong here.
    const isPythons = error instanceof Error && error.name === "PythonError";
    postMessage({ [isPythons ? "fault" : "fatal"]: String(error) });
  }
}

const started = start();
let replied = Promise.resolve();
onmessage = ({ data }) => (replied = replied.then(() => reply(data)));
