// What every part of the page draws with. Text only ever goes in as text, never as markup.
import { MESSAGES } from "./messages.js";

/** @import { Key } from "./messages.js" */

const TOAST_MILLISECONDS = 4000;
let toastTimer = 0;

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
export const button = (/** @type {string} */ id) => /** @type {HTMLButtonElement} */ (byId(id));
export const textArea = (/** @type {string} */ id) => /** @type {HTMLTextAreaElement} */ (byId(id));

export const language = () => (document.documentElement.lang === "hu" ? "hu" : "en");

/**
 * @param {Key} key
 * @param {Record<string, string | number>} [fields]
 */
export function say(key, fields = {}) {
  const code = language();
  return MESSAGES[code][key].replace(/\{(\w+)\}/g, (_, name) => fields[name].toLocaleString(code));
}

/** @param {string} code */
export function setLanguage(code) {
  document.documentElement.lang = code;
  document.title = say("title");
  for (const element of document.querySelectorAll("body *")) {
    const { text, label, placeholder } = /** @type {Record<string, Key>} */ (
      /** @type {HTMLElement} */ (element).dataset
    );
    if (text) element.textContent = say(text);
    if (label) element.ariaLabel = say(label);
    if (label && element instanceof HTMLButtonElement) element.title = say(label);
    if (placeholder) element.setAttribute("placeholder", say(placeholder));
  }
  byId("language").lang = code === "hu" ? "en" : "hu";
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Fills a row with a button for each spelling. If the row had the focus, it keeps it.
 * @param {HTMLElement} row
 * @param {{spellings: string[], shown: string}} word
 * @param {(spelling: string) => void} onPick
 */
export function offerSpellings(row, { spellings, shown }, onPick) {
  const hadFocus = row.contains(document.activeElement);
  // A button that is replaced between a press and its release is never clicked.
  if (row.dataset.spellings !== String(spellings) || !row.firstChild) {
    row.dataset.spellings = String(spellings);
    const buttonFor = (/** @type {string} */ textContent) =>
      make("button", { textContent, lang: "hu", translate: false });
    row.replaceChildren(...spellings.map(buttonFor));
  }
  const buttons = [...row.querySelectorAll("button")];
  buttons.forEach((each, place) => {
    each.ariaPressed = String(spellings[place] === shown);
    each.onclick = () => onPick(spellings[place]);
  });
  if (hadFocus && !row.contains(document.activeElement))
    buttons[Math.max(spellings.indexOf(shown), 0)]?.focus();
}

/** @param {string} message */
export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MILLISECONDS);
}

/**
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} onChosen
 */
export function chooseFileWith(buttonId, inputId, onChosen) {
  const input = /** @type {HTMLInputElement} */ (byId(inputId));
  byId(buttonId).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) onChosen(input.files[0]);
    input.value = ""; // So that the same file can be chosen again.
  };
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
