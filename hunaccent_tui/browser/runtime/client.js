// Calls Python, which runs in a worker.

/** An error that Python meant for the user to read. Any other is a fault of ours. */
export class Refusal extends Error {}

export class Runtime {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  #onProgress;

  /** @param {(share: number) => void} [onProgress] How much has arrived, from 0 to 1. */
  constructor(onProgress = () => {}) {
    this.#onProgress = onProgress;
  }

  /**
   * Calls are answered in order. The first starts the worker, as does the first after a stop.
   * @param {string} name "module.function" within hunaccent_tui.browser
   * @param {...unknown} values What JSON can hold, or a Uint8Array. So is the result.
   * @returns {Promise<any>}
   */
  async call(name, ...values) {
    const worker = (this.#worker ??= this.#start());
    const packed = values.map((it) => (it instanceof Uint8Array ? it : JSON.stringify(it ?? null)));
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      worker.postMessage([name, ...packed]);
    });
  }

  /** Ends the worker, whatever it is doing. Python's state is lost, and waiting calls fail. */
  stop(reason = new Error("stopped")) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => this.stop(new Error(event.message ?? "the worker did not load"));
    worker.onmessage = ({ data }) => {
      if ("progress" in data) this.#onProgress(data.progress);
      else if ("fatal" in data) this.stop(new Error(data.fatal));
      else if ("fault" in data) this.#waiting.shift()?.reject(new Error(data.fault));
      else if ("refusal" in data) this.#waiting.shift()?.reject(new Refusal(data.refusal));
      else this.#waiting.shift()?.resolve(data.result);
    };
    return worker;
  }
}
