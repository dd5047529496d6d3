// Runs Python for all the tabs: in a hidden document in Chromium, in the background in Firefox.
import { Runtime } from "./page/runtime/client.js";

const TICK = 20_000; // Firefox ends a background that has called nothing for 30 seconds.
const TICKS_TO_LINGER = 15; // after the last frame has gone

const runtime = new Runtime();
/** @type {Set<chrome.runtime.Port>} */
const ports = new Set();
let framesSoFar = 0;
let isRunning = false;

async function run() {
  isRunning = true;
  runtime.call("extension.frames.warm_up").catch(console.error);
  for (let idle = 0; idle < TICKS_TO_LINGER; idle = ports.size ? 0 : idle + 1) {
    await new Promise((resolve) => setTimeout(resolve, TICK));
    chrome.runtime.getPlatformInfo?.();
  }
  runtime.stop();
  isRunning = false;
}

chrome.runtime.onConnect.addListener((port) => {
  const frame = framesSoFar++;
  ports.add(port);
  if (!isRunning) run();
  port.onMessage.addListener(async ({ method, values }) => {
    const reply = await runtime.call("extension.frames.call", frame, method, values).then(
      (answer) => ({ answer }),
      (error) => ({ error: String(error) }),
    );
    if (ports.has(port)) port.postMessage(reply);
  });
  port.onDisconnect.addListener(() => {
    ports.delete(port);
    runtime.call("extension.frames.close", frame).catch(console.error);
  });
});
