// Passes the shortcut, the menu and the switches on to the tabs.
import { callIn, permissionFor } from "./tabs.js";

const OFFERS_THE_PAGE = ["drawn", "refused", "otherSite", "noField", "tooLong"];

/**
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {number} [frameId]
 */
async function restore(tab, frameId) {
  const tabId = tab?.id;
  if (tabId === undefined) return;
  const target =
    frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  await chrome.action.setBadgeText({ tabId, text: "…" });
  const outcomes = await callIn(target, "restore", frameId !== undefined).catch(() => [
    "otherSite",
  ]);
  const outcome = String(
    outcomes.find((it) => it && it !== "otherSite") ?? outcomes.find(Boolean) ?? "noField",
  );
  await chrome.action.setBadgeText({ tabId, text: "" });
  if (outcome === "done") return;
  // The browser's own pages are closed to us, and the popup says so.
  await callIn({ tabId }, "showNotice", outcome, OFFERS_THE_PAGE.includes(outcome)).catch(() =>
    chrome.action.setBadgeText({ tabId, text: "!" }).then(() => chrome.action.openPopup()),
  );
}

async function followTheSwitches() {
  const { origins: matches = [] } = await chrome.permissions.getAll();
  await chrome.scripting.unregisterContentScripts();
  if (matches.length) {
    await chrome.scripting.registerContentScripts([
      // At the start, so that we hear of Enter before the page does.
      {
        id: "typing",
        js: ["content.js"],
        matches,
        allFrames: true,
        matchOriginAsFallback: true,
        runAt: "document_start",
      },
    ]);
  }
  for (const { id: tabId } of await chrome.tabs.query({})) {
    if (tabId === undefined) continue;
    // The first reaches the scripts on a site that is now closed to us, the second a newly open one.
    chrome.tabs.sendMessage(tabId, "switched").catch(() => {});
    chrome.scripting
      .executeScript({ target: { tabId, allFrames: true }, files: ["/content.js"] })
      .catch(() => {});
  }
}

/** Chromium's background cannot start a worker, so a hidden document does. */
async function wake() {
  if (!chrome.offscreen || (await chrome.offscreen.hasDocument())) return;
  await chrome.offscreen.createDocument({
    url: "engine.html",
    reasons: ["WORKERS"],
    justification: "Runs the model that restores accents.",
  });
}

/** @param {() => Promise<void>} job */
const inTurn = (job) => () => navigator.locks.request(job.name, job);

/** @type {Record<string, (sender: chrome.runtime.MessageSender) => Promise<unknown>>} */
const REQUESTS = {
  wake: inTurn(wake),
  openPage: () => chrome.tabs.create({ url: "/page/index.html" }),
  async isOn({ origin }) {
    const permission = permissionFor(origin);
    return permission !== null && chrome.permissions.contains(permission);
  },
};

chrome.runtime.onMessage.addListener(({ kind }, sender, reply) => {
  REQUESTS[kind](sender).then(reply);
  return true;
});
chrome.commands.onCommand.addListener((_, tab) => restore(tab));
chrome.contextMenus.onClicked.addListener(({ frameId }, tab) => restore(tab, frameId ?? 0));
chrome.permissions.onAdded.addListener(inTurn(followTheSwitches));
chrome.permissions.onRemoved.addListener(inTurn(followTheSwitches));
chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: "restore",
    title: chrome.i18n.getMessage("restore"),
    contexts: ["editable"],
  });
  await inTurn(followTheSwitches)();
});
