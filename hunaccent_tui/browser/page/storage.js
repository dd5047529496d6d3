// What the browser keeps for the page: JSON, under names that carry the format's version.
import { say, toast } from "./elements.js";

/** @typedef {"draft" | "words" | "learnt" | "language"} Name */

let hasWarned = false;

const keyOf = (/** @type {Name} */ name) => `hunaccent.1.${name}`;

/**
 * A tab keeps a draft of its own, so two tabs never swap texts. A new tab gets the latest.
 * @param {Name} name
 */
const shelvesOf = (name) => (name === "draft" ? [sessionStorage, localStorage] : [localStorage]);

/** @param {Name} name */
export function stored(name) {
  try {
    const found = shelvesOf(name).map((shelf) => shelf.getItem(keyOf(name)));
    return JSON.parse(found.find(Boolean) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Name} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    for (const shelf of shelvesOf(name)) shelf.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    if (!hasWarned) toast(say("notStored"));
    hasWarned = true;
  }
}

/**
 * @param {Name[]} names
 * @param {() => void} listener Called when another tab has stored one of them.
 */
export function onStoredElsewhere(names, listener) {
  window.addEventListener(
    "storage",
    ({ key }) => names.some((it) => keyOf(it) === key) && listener(),
  );
}
