// The text area. The browser does all the typing in it; accents are written in afterwards.

/** @typedef {[start: number, end: number, text: string]} Edit */

const isSecondHalf = (/** @type {string | undefined} */ unit) => /[\udc00-\udfff]/.test(unit ?? "");

/**
 * The edit that turns one text into another. Where letters repeat, the limits tell which moved.
 * @param {string} before
 * @param {string} after
 * @returns {Edit}
 */
export function difference(before, after, longestHead = Infinity, longestTail = Infinity) {
  const shorter = Math.min(before.length, after.length);
  // Mostly the limits are right, and comparing whole stretches is far quicker than the loops.
  let tail = Math.max(Math.min(shorter, longestTail), 0);
  if (!before.endsWith(after.slice(after.length - tail))) tail = 0;
  while (tail < Math.min(shorter, longestTail) && before.at(-1 - tail) === after.at(-1 - tail))
    tail++;
  if (tail && isSecondHalf(after.at(-tail))) tail--;
  let head = Math.min(shorter - tail, longestHead);
  if (!before.startsWith(after.slice(0, head))) head = 0;
  while (head < Math.min(shorter - tail, longestHead) && before[head] === after[head]) head++;
  if (head && isSecondHalf(after[head])) head--;
  return [head, before.length - tail, after.slice(head, after.length - tail)];
}

/**
 * @param {string} text
 * @param {Edit} edit
 */
export const edited = (text, [start, end, put]) => text.slice(0, start) + put + text.slice(end);

export class Field {
  /** The text with the accents that are known so far. */
  wanted;
  /** A phone's keyboard doubles or drops letters if the text changes under its composition. */
  isComposing = false;
  #area;
  #value;
  #selection = [Infinity, 0];

  /**
   * @param {HTMLTextAreaElement} area
   * @param {(edit: Edit, caretBefore: number) => void} onEdit
   * @param {() => void} onComposed
   */
  constructor(area, onEdit, onComposed) {
    this.#area = area;
    this.wanted = this.#value = area.value;
    area.addEventListener("beforeinput", () => {
      this.#selection = [area.selectionStart, area.selectionEnd];
    });
    area.addEventListener("input", () => {
      const [before, after, [start, end]] = [this.#value, area.value, this.#selection];
      const longestTail = Math.min(before.length - end, after.length - area.selectionEnd);
      const edit = difference(before, after, start, longestTail);
      [this.#value, this.#selection] = [after, [Infinity, 0]];
      if (edit[0] === edit[1] && !edit[2]) return;
      this.wanted = edited(this.wanted, edit);
      onEdit(edit, Math.min(start, edit[1]));
    });
    area.addEventListener("compositionstart", () => (this.isComposing = true));
    area.addEventListener("compositionend", () => {
      this.isComposing = false;
      setTimeout(onComposed); // The last input event of a composition may follow its end.
    });
  }

  /**
   * Shows `wanted`, unless a composition is under way.
   * @param {number} [caret] By default the selection stays.
   */
  show(caret) {
    const area = this.#area;
    if (this.isComposing) return;
    if (this.wanted !== this.#value) {
      const { selectionStart, selectionEnd, selectionDirection, scrollTop } = area;
      const [start, end, text] = difference(this.#value, this.wanted);
      area.setRangeText(text, start, end);
      area.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
      area.scrollTop = scrollTop;
      this.#value = this.wanted;
    }
    if (caret !== undefined) area.setSelectionRange(caret, caret);
  }
}
