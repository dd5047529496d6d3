// What the rest of the extension may ask of a frame. The builder joins this folder into one script.
import { focused } from "./fields.js";
import { showNotice } from "./notice.js";
import { restoreFocusedField } from "./shortcut.js";
import { followTheSwitch } from "./typing.js";

/** The address of the frame that has the focus, which may need a switch of its own. */
function focusedFrame() {
  const element = focused();
  return element instanceof HTMLIFrameElement ? element.src : "";
}

export const hunaccent = {
  showNotice,
  focusedFrame,
  // With the switch off, the frame then lets go of the model.
  restore: (/** @type {boolean} */ isChosen) =>
    restoreFocusedField(isChosen).finally(followTheSwitch),
};

Object.assign(globalThis, { hunaccent });
chrome.runtime.onMessage.addListener(() => void followTheSwitch());
// Editors in frames rewrite their document, which drops all listeners.
new MutationObserver(followTheSwitch).observe(document, { childList: true });
followTheSwitch();
