// Puts the page together, and starts Python.
import { Editor } from "./editor.js";
import { byId, language, say, setLanguage } from "./elements.js";
import { Personal } from "./personal.js";
import { Review } from "./review.js";
import { Runtime } from "./runtime/client.js";
import { store, stored } from "./storage.js";

// The page's policy refuses all markup from strings, and any script but those let through here.
/** @type {any} */ (self).trustedTypes?.createPolicy("default", {
  createScriptURL: (/** @type {string} */ address) =>
    new URL(address, location.href).origin === location.origin ? address : null,
});

const firstKnown = navigator.languages.find((code) => /^(hu|en)\b/.test(code));
setLanguage(stored("language") ?? (firstKnown?.startsWith("hu") ? "hu" : "en"));

/** @type {"loading" | "ready" | "notLoaded" | "broken"} */
let state = "loading";
let percent = 0;

const python = new Runtime((share) => {
  if (percent === Math.floor(share * 100)) return;
  percent = Math.floor(share * 100);
  drawState();
});
const personal = new Personal(python, reconsider);
const editor = new Editor(python, {
  onAnswer({ learnt }) {
    if (learnt) personal.setLearnt(learnt);
    if (state === "ready") return;
    enter("ready");
    byId("spoken").textContent = say("ready");
    keepForOffline();
  },
  onFailure(error) {
    console.error(error);
    python.stop();
    enter(state === "loading" ? "notLoaded" : "broken");
  },
});
const review = new Review(
  personal,
  reconsider,
  async () => state === "loading" && editor.session.send(),
);

/** @param {typeof state} next */
function enter(next) {
  state = next;
  drawState();
  editor.refresh();
}

function drawState() {
  const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
  if (percent < 100) progress.value = percent / 100;
  else progress.removeAttribute("value");
  byId("loading").hidden = state !== "loading";
  byId("loading-text").textContent = say(percent < 100 ? "loading" : "starting", { percent });
  const trouble = state === "notLoaded" || state === "broken" ? say(state) : "";
  byId("trouble").hidden = !trouble;
  byId("trouble-text").textContent = trouble;
}

/** If Python does not start, the editor's next call fails too, and that tells the user. */
function prepare() {
  python.call("runtime.use_language", language()).catch(console.error);
  personal.giveTo(python).catch(console.error);
}

function start() {
  percent = 0;
  enter("loading");
  prepare();
  editor.session.open();
}

function reconsider() {
  if (state === "notLoaded" || state === "broken") return;
  prepare();
  editor.session.send(["reconsider"]);
}

/** Only once the runtime has come, so that it is taken from the browser's cache. */
async function keepForOffline() {
  // An extension holds the page's files already.
  if (!("serviceWorker" in navigator && location.protocol.startsWith("http"))) return;
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
  byId("offline").hidden = false;
}

byId("retry").onclick = start;
byId("language").onclick = () => {
  setLanguage(language() === "hu" ? "en" : "hu");
  store("language", language());
  enter(state);
  personal.refresh();
  review.refresh();
  reconsider();
};
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  byId("install").hidden = false;
  byId("install").onclick = () => {
    byId("install").hidden = true;
    /** @type {any} */ (event).prompt();
  };
});
start();
