// A short message in the corner of the page, which takes neither the focus nor the page's styles.

const SHOWN_FOR = 9000; // milliseconds
const STYLE = `all: initial; position: fixed; inset: auto 16px 16px auto; z-index: 2147483647;
  max-width: min(340px, 80vw); padding: 12px 16px; border: 1px solid #8888; border-radius: 10px;
  background: #26232b; color: #fff; font: 14px/1.45 system-ui, sans-serif; box-shadow: 0 4px 16px #0005`;
const BUTTON_STYLE = `display: block; margin-top: 8px; padding: 6px 12px; border: 0; border-radius: 6px;
  background: #fff; color: #26232b; font: inherit; cursor: pointer`;

/** @type {HTMLElement | undefined} */
let shown;

/**
 * @param {string} message Its name.
 * @param {boolean} offersPage
 */
export function showNotice(message, offersPage) {
  const [host, box, button] = ["hunaccent-notice", "div", "button"].map((name) =>
    document.createElement(name),
  );
  box.style.cssText = STYLE;
  box.role = "alert";
  box.lang = chrome.i18n.getMessage("language");
  box.textContent = `Hunaccent: ${chrome.i18n.getMessage(message)}`;
  button.style.cssText = BUTTON_STYLE;
  button.textContent = chrome.i18n.getMessage("openPage");
  button.onclick = () => chrome.runtime.sendMessage({ kind: "openPage" });
  if (offersPage) box.append(button);
  host.attachShadow({ mode: "open" }).append(box);
  shown?.remove();
  document.documentElement.append((shown = host));
  host.popover = "manual"; // above the page's dialogs
  host.style.cssText = "all: initial";
  host.showPopover();
  setTimeout(() => host.remove(), SHOWN_FOR);
}
