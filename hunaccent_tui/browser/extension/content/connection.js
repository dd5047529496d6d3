// This frame's line to Python, which answers its questions in order.

/** @type {chrome.runtime.Port | undefined} */
let port;
/** @type {Promise<chrome.runtime.Port> | undefined} */
let connecting;
/** @type {{resolve: (answer: any) => void, reject: (error: Error) => void}[]} */
const waiting = [];

/** The model loads when the first frame connects, and stays for as long as any is connected. */
export function connect() {
  return (connecting ??= chrome.runtime.sendMessage({ kind: "wake" }).then(() => {
    port = chrome.runtime.connect();
    port.onMessage.addListener(({ answer, error }) => {
      const { resolve, reject } = waiting.shift() ?? {};
      if (error) reject?.(new Error(error));
      else resolve?.(answer);
    });
    port.onDisconnect.addListener(disconnect);
    return port;
  }));
}

export function disconnect() {
  port?.disconnect();
  port = connecting = undefined;
  for (const { reject } of waiting.splice(0)) reject(new Error("the restorer has stopped"));
}

// A page that is kept for the Back button loses its port without being told.
addEventListener("pagehide", disconnect);

/**
 * Call a method of `Frame` in `frames.py`.
 * @param {string} method
 * @param {unknown[]} values
 * @returns {Promise<any>}
 */
export async function ask(method, ...values) {
  (await connect()).postMessage({ method, values });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
