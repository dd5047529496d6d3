// A field as one string, with the way back to its text nodes.
import { isPlain } from "./fields.js";

/**
 * @typedef {object} Reading
 * @property {string} text
 * @property {number} start Of the selection, or the caret.
 * @property {number} end
 * @property {{node: Text, at: number}[]} nodes Where each begins in `text`. A plain field has none.
 */

const NOT_PROSE = `code, pre, kbd, samp, var, tt, script, style, svg, img, input, textarea, select,
  [contenteditable="false"], [spellcheck="false"], [class*="mention" i], [data-mention],
  [class*="code-block"], .cm-editor`;
const STANDS_FOR_AN_OBJECT = "\ufffc";
const BLOCKS = /^(P|DIV|LI|H[1-6]|BLOCKQUOTE|PRE|TD|TH|D[TD]|[UO]L|SECTION|ARTICLE|FIGCAPTION)$/;

/**
 * A shadow tree has a selection of its own in Chromium.
 * @param {HTMLElement} field
 */
export function selectionOf(field) {
  const root = /** @type {Partial<Document>} */ (field.getRootNode());
  return /** @type {Selection} */ (root.getSelection?.() ?? getSelection());
}

/**
 * @param {HTMLElement} field
 * @returns {Reading}
 */
export function read(field) {
  if (isPlain(field)) {
    return {
      text: field.value,
      start: field.selectionStart ?? 0,
      end: field.selectionEnd ?? 0,
      nodes: [],
    };
  }
  const selection = selectionOf(field);
  const range = selection.rangeCount ? selection.getRangeAt(0) : new Range();
  const spaces = getComputedStyle(field).whiteSpace === "normal" ? /[\xa0\n]/g : /\xa0/g;
  /** @type {Reading} */
  const reading = { text: "", start: 0, end: 0, nodes: [] };
  let lineIsOver = false; // after a block, until something follows it

  /** @type {(node: Node, offset: number, at: number) => void} */
  const notePoint = (node, offset, at) => {
    if (node === range.startContainer && offset === range.startOffset) reading.start = at;
    if (node === range.endContainer && offset === range.endOffset) reading.end = at;
  };

  /** @param {Node} node */
  function visit(node) {
    const isBlock = BLOCKS.test(node.nodeName);
    if ((isBlock || lineIsOver) && /[^\n]/.test(reading.text.slice(-1))) reading.text += "\n";
    lineIsOver = false;
    const at = reading.text.length;
    if (node instanceof Text) {
      reading.nodes.push({ node, at });
      reading.text += node.data.replace(spaces, " ");
      for (const offset of [range.startOffset, range.endOffset])
        notePoint(node, offset, at + offset);
    } else if (node instanceof HTMLBRElement) {
      reading.text += "\n";
    } else if (node !== field && node instanceof Element && node.matches(NOT_PROSE)) {
      reading.text += STANDS_FOR_AN_OBJECT;
      if (node.contains(range.startContainer)) reading.start = at + 1;
      if (node.contains(range.endContainer)) reading.end = at + 1;
    } else {
      notePoint(node, 0, at);
      for (const [index, child] of node.childNodes.entries()) {
        visit(child);
        notePoint(node, index + 1, reading.text.length);
      }
    }
    lineIsOver ||= isBlock;
  }

  visit(field);
  return reading;
}
