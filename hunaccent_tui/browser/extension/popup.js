// The toolbar's popup: a switch for the site, and one for a frame of another site that has the focus.
import { callIn, permissionFor } from "./tabs.js";

const say = chrome.i18n.getMessage;
/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);

/** @param {string} address */
async function addSwitch(address) {
  const permission = permissionFor(address);
  if (!permission) return;
  const row = find("template").content.cloneNode(true);
  const input = find("input", row);
  find("b", row).textContent = say("asIType");
  find("small", row).textContent = new URL(address).hostname;
  input.checked = await chrome.permissions.contains(permission);
  input.onchange = async () => {
    const change = input.checked
      ? chrome.permissions.request(permission)
      : chrome.permissions.remove(permission);
    // Firefox would put its question behind the popup.
    if (input.checked && !chrome.offscreen) close();
    await change.catch(() => {});
    input.checked = await chrome.permissions.contains(permission);
  };
  find("#switches").append(row);
}

document.documentElement.lang = say("language");
for (const element of document.querySelectorAll("[data-message]")) {
  element.textContent = say(element.getAttribute("data-message") ?? "");
}
find("button").onclick = () => chrome.runtime.sendMessage({ kind: "openPage" }).then(() => close());

const [{ id: tabId = -1, url = "" }] = await chrome.tabs.query({
  active: true,
  currentWindow: true,
});
const shortcut =
  (await chrome.commands.getAll()).find(({ name }) => name === "restore")?.shortcut ?? "";
const [frame] = await callIn({ tabId }, "focusedFrame").catch(() => []);
await chrome.action.setBadgeText({ tabId, text: "" });
if (typeof frame === "string") {
  find("kbd").textContent = shortcut;
  find("#hint span").textContent = say(shortcut ? "shortcutHint" : "noShortcut");
  await addSwitch(url);
  if (permissionFor(frame)?.origins[0] !== permissionFor(url)?.origins[0]) await addSwitch(frame);
} else {
  find("#hint span").textContent = say("closedPage");
}
