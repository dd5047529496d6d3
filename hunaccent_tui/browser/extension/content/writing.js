// Changes letters as typing would, so that the page's editor and its undo know of them.
import { focused, isPlain } from "./fields.js";
import { read, selectionOf } from "./reading.js";

/** @typedef {import("./reading.js").Reading} Reading */

let writing = false;
/** Fields that once did more than they were asked. That was undone, and they are asked no more. */
const unchangeable = new WeakSet();

/** Whether the events that are coming are our own. */
export function isWriting() {
  return writing;
}

/**
 * Give a field the letters of `text`, which is as long as its own. This waits for microtasks only,
 * so it is done before the page hears of the event in hand, and no key can come in between.
 * @param {HTMLElement} field
 * @param {Reading} reading
 * @param {string} text
 * @returns {Promise<string>} What it will show. An editor that redraws later gets only one word.
 */
export async function write(field, reading, text) {
  const changed = [];
  for (let place = 0; place < text.length; place++) {
    if (reading.text[place] !== text[place]) changed.push(place);
  }
  if (!changed.length || unchangeable.has(field)) return reading.text;
  const putBackScrolling = keepScrolling(field);
  writing = true;
  const end = await (
    isPlain(field)
      ? writePlain(field, text, changed[0], changed[changed.length - 1] + 1)
      : writeRich(field, reading, text, changed)
  ).finally(() => (writing = false));
  putBackScrolling();
  return text.slice(0, end) + reading.text.slice(end);
}

/**
 * @param {HTMLElement} field
 * @param {"Undo" | "Redo"} command
 */
export async function stepThroughHistory(field, command) {
  if (isLeftToTheBrowser(field, { inputType: `history${command}` })) document.execCommand(command);
  await editorHasCaughtUp();
}

/**
 * Some editors redraw in a task of their own. This gives up after about a second.
 * @param {() => boolean} isShown
 */
export async function waitForRedraw(isShown) {
  for (let pause = 0; !isShown(); pause++) {
    if (pause > 45) return false;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return true;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
async function writePlain(field, text, start, end) {
  const { selectionStart, selectionEnd, selectionDirection } = field;
  field.setSelectionRange(start, end);
  document.execCommand("insertText", false, text.slice(start, end));
  await editorHasCaughtUp();
  field.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
  return end;
}

/**
 * Word by word, because a browser may change the spaces and formats in a longer stretch.
 * @param {HTMLElement} field
 * @param {Reading} reading
 * @param {string} text
 * @param {number[]} changed
 * @returns {Promise<number>} How far it has got.
 */
async function writeRich(field, reading, text, changed) {
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selectionOf(field);
  const { start: selectedFrom, end: selectedTo } = reading;
  const { length } = field.textContent;
  let done = 0;
  for (const [start, end] of stretches(reading, changed)) {
    // An editor may have redrawn the node for an earlier word.
    if (!pointAt(reading, start + 1)[0].isConnected) reading = read(field);
    if (focused() !== field || reading.text.length !== text.length) break;
    const [node, afterFirst] = pointAt(reading, start + 1);
    const old = node.data;
    await replace(field, node, afterFirst - 1, text.slice(start, end));
    if (field.textContent.length !== length) {
      unchangeable.add(field);
      await stepThroughHistory(field, "Undo");
      break;
    }
    done = end;
    if (node.isConnected && node.data === old) break;
  }
  if (anchorNode?.isConnected && focusNode?.isConnected) {
    selectionOf(field).setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  } else {
    reading = read(field);
    selectionOf(field).setBaseAndExtent(
      ...pointAt(reading, selectedFrom),
      ...pointAt(reading, selectedTo),
    );
  }
  await announceSelection();
  return done;
}

/**
 * The changed places, joined within a word and a node.
 * @param {Reading} reading
 * @param {number[]} changed
 */
function stretches({ text, nodes }, changed) {
  const starts = new Set(nodes.map(({ at }) => at));
  /** @type {[number, number][]} */
  const found = [];
  for (const place of changed) {
    let end = found.at(-1)?.[1] ?? Infinity;
    while (end < place && !starts.has(end) && /\p{L}/u.test(text[end])) end++;
    if (end === place && !starts.has(place)) found[found.length - 1][1] = place + 1;
    else found.push([place, place + 1]);
  }
  return found;
}

/**
 * @param {Reading} reading
 * @param {number} place
 * @returns {[Text, number]}
 */
function pointAt({ nodes }, place) {
  const { node, at } = nodes.findLast(({ at }) => at < place) ?? nodes[0];
  return [node, Math.min(place - at, node.length)];
}

/**
 * @param {HTMLElement} field
 * @param {Text} node
 * @param {number} startOffset
 * @param {string} data
 */
async function replace(field, node, startOffset, data) {
  const endOffset = startOffset + data.length;
  const select = () => selectionOf(field).setBaseAndExtent(node, startOffset, node, endOffset);
  const range = new StaticRange({
    startContainer: node,
    startOffset,
    endContainer: node,
    endOffset,
  });
  // Slate keeps its caret only if that stays put, and Lexical heeds the range only at a caret.
  if (!selectionOf(field).isCollapsed) select();
  if (isLeftToTheBrowser(field, { inputType: "insertText", data, targetRanges: [range] })) {
    select();
    await announceSelection();
    select(); // A redraw may have moved it.
    // Where spaces collapse, Firefox would drop or change those nearby. This touches no markup.
    const spacesAsTheyAre = node.parentElement?.animate(
      { whiteSpaceCollapse: ["preserve", "preserve"] },
      1000,
    );
    document.execCommand("insertText", false, data);
    spacesAsTheyAre?.cancel();
  }
  await editorHasCaughtUp();
}

/**
 * Editors that keep the browser from editing make the edit themselves, when they hear of it.
 * @param {HTMLElement} field
 * @param {InputEventInit} edit
 */
function isLeftToTheBrowser(field, edit) {
  const options = { ...edit, bubbles: true, cancelable: true, composed: true };
  return field.dispatchEvent(new InputEvent("beforeinput", options));
}

/** Editors keep a selection of their own, and the browser would tell them too late. */
function announceSelection() {
  document.dispatchEvent(new Event("selectionchange"));
  return editorHasCaughtUp();
}

/** Editors read changes and redraw in microtasks, each of which may queue the next. */
async function editorHasCaughtUp() {
  for (let turn = 0; turn < 10; turn++) await Promise.resolve();
}

/** @param {Element} field */
function keepScrolling(field) {
  /** @type {[Element, number, number][]} */
  const places = [];
  for (let box = /** @type {Element | null} */ (field); box; box = box.parentElement) {
    places.push([box, box.scrollLeft, box.scrollTop]);
  }
  return () =>
    places.forEach(([box, left, top]) => box.scrollTo({ left, top, behavior: "instant" }));
}
