// A text area cannot underline, so a transparent copy of its text lies behind it, and does.
import { make } from "./elements.js";

/** @typedef {[start: number, end: number, className: string]} Mark */

export class Underlines {
  #area;
  #copy;
  /** @type {string[]} What each line was drawn from. */
  #drawn = [];

  /**
   * @param {HTMLTextAreaElement} area
   * @param {HTMLElement} copy
   */
  constructor(area, copy) {
    this.#area = area;
    this.#copy = copy;
    area.addEventListener("scroll", () => (copy.scrollTop = area.scrollTop));
  }

  /**
   * @param {string} text
   * @param {[number, number][][]} doubts For each line, within it.
   * @param {{start: number, end: number} | null} current Within the text.
   */
  draw(text, doubts, current) {
    let offset = 0;
    const lines = text.split("\n").map((line, row) => {
      const start = current ? current.start - offset : -1;
      /** @type {Mark[]} */
      const marks = (doubts[row] ?? []).map(([from, to]) => [from, to, "doubtful"]);
      if (current && start >= 0 && start <= line.length) {
        const same = marks.find(([from]) => from === start);
        if (same) same[2] += " current";
        else marks.push([start, current.end - offset, "current"]);
      }
      offset += line.length + 1;
      return { line, marks: marks.sort((one, other) => one[0] - other[0]) };
    });
    // A line without marks is drawn too, for the room that it takes.
    const keys = lines.map(({ line, marks }) => `${marks}\n${line}`);
    const [old, rows] = [this.#drawn, [...this.#copy.children]];
    const shorter = Math.min(old.length, keys.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === keys[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === keys.at(-1 - tail)) tail++;
    const fresh = new DocumentFragment();
    for (const { line, marks } of lines.slice(head, keys.length - tail))
      fresh.append(drawn(line, marks));
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    this.#copy.insertBefore(fresh, rows[old.length - tail] ?? null);
    this.#drawn = keys;
    this.#copy.scrollTop = this.#area.scrollTop;
  }

  /**
   * Scrolls the text area to the current word, or else to a line.
   * @param {number} row
   */
  reveal(row) {
    const [area, copy] = [this.#area, this.#copy];
    const target = copy.querySelector(".current") ?? copy.children[row];
    if (!(target instanceof HTMLElement) || target.offsetHeight > area.clientHeight) return;
    const top = target.offsetTop - area.scrollTop;
    if (top < 0 || top + target.offsetHeight > area.clientHeight) {
      area.scrollTop = target.offsetTop - (area.clientHeight - target.offsetHeight) / 2;
    }
  }
}

/**
 * @param {string} line
 * @param {Mark[]} marks
 */
function drawn(line, marks) {
  const row = make("div", {});
  let done = 0;
  for (const [start, end, className] of marks) {
    if (start < done) continue;
    row.append(
      line.slice(done, start),
      make("mark", { textContent: line.slice(start, end), className }),
    );
    done = end;
  }
  row.append(line.slice(done));
  return row;
}
