// The shortcut and the context menu: restore the selection, or else the field.
import { ask } from "./connection.js";
import { focused, isPlain, proseField } from "./fields.js";
import { read } from "./reading.js";
import { undoTogether } from "./undo.js";
import { waitForRedraw, write } from "./writing.js";

/**
 * @param {boolean} isChosen Whether the user has pointed at this frame.
 * @returns {Promise<string | null>} The name of a message, or null if the focus is elsewhere.
 */
export async function restoreFocusedField(isChosen) {
  if (!(isChosen || document.hasFocus())) return null;
  if (focused() instanceof HTMLIFrameElement) return "otherSite"; // unless that frame answers too
  const field = proseField();
  if (typeof field === "string") return field === "noField" && isMostlyCanvas() ? "drawn" : field;

  const { text, start, end } = read(field);
  const parts =
    start < end ? [text.slice(0, start), text.slice(start, end), text.slice(end)] : ["", text, ""];
  const answer = await ask("restore", ...parts, !isPlain(field)).catch(() => null);
  if (!answer) return "failed";
  if (answer.tooLong) return "tooLong";
  const reading = read(field);
  if (focused() !== field || !reading.text.startsWith(text)) return "changedMeanwhile";

  const wanted = answer.text + reading.text.slice(text.length);
  const isWritten = await writeAll(field, wanted);
  undoTogether(field, reading.text, wanted);
  if (!isWritten) return "refused";
  if (answer.skippedProse) return "skippedProse";
  return answer.text === text ? "nothingToChange" : "done";
}

/**
 * It goes on for as long as the field shows what it was given.
 * @param {HTMLElement} field
 * @param {string} wanted
 */
async function writeAll(field, wanted) {
  for (let reading = read(field); reading.text !== wanted; reading = read(field)) {
    const written = await write(field, reading, wanted);
    if (written === reading.text) return false;
    if (!(await waitForRedraw(() => read(field).text === written))) return false;
  }
  return true;
}

function isMostlyCanvas() {
  const isLarge = (/** @type {Element} */ it) =>
    it.clientWidth * it.clientHeight > (innerWidth * innerHeight) / 4;
  return [...document.querySelectorAll("canvas")].some(isLarge);
}
