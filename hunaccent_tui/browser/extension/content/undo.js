// Most editors take back our changes word by word. One undo is to take back them all.
import { focused } from "./fields.js";
import { read } from "./reading.js";
import { stepThroughHistory, waitForRedraw } from "./writing.js";

/** @type {AbortController | undefined} */
let listening;

/**
 * @param {HTMLElement} field
 * @param {string} before Its text before the changes.
 * @param {string} after
 */
export function undoTogether(field, before, after) {
  listening?.abort();
  const { signal } = (listening = new AbortController());

  /** @param {string} text */
  const isHalfWay = (text) =>
    text !== before &&
    text !== after &&
    text.length === before.length &&
    text.split("").every((letter, place) => letter === before[place] || letter === after[place]);

  /**
   * @param {"Undo" | "Redo"} command
   * @param {string} text As it was before the user's own step.
   */
  async function goOn(command, text) {
    const hasLeft = (/** @type {string} */ text) => waitForRedraw(() => read(field).text !== text);
    while (await hasLeft(text)) {
      text = read(field).text;
      if (!isHalfWay(text) || focused() !== field) return;
      await stepThroughHistory(field, command);
    }
  }

  window.addEventListener(
    "keydown",
    ({ key, ctrlKey, metaKey, shiftKey }) => {
      if (!(ctrlKey || metaKey) || !/^[yz]$/i.test(key)) return;
      goOn(shiftKey || /y/i.test(key) ? "Redo" : "Undo", read(field).text);
    },
    { capture: true, signal },
  );
  field.addEventListener("focusout", () => listening?.abort(), { signal });
}
