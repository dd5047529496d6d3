// "As I type". Every key goes to the page untouched; Python is told what each has done.
import { ask, connect, disconnect } from "./connection.js";
import { focused, isPlain, proseField } from "./fields.js";
import { read } from "./reading.js";
import { isWriting, waitForRedraw, write } from "./writing.js";

/**
 * @typedef {object} Answer
 * @property {string} before The text before the caret that it answers for.
 * @property {string} now
 * @property {string} finished
 * @property {Record<string, string>} lastWords For each letter that may come next, the finished last word.
 */

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead"];
const TYPING = /^(insertText|insertLineBreak|insertParagraph|deleteContentBackward)$/;

/**
 * An editor that redraws late may have taken some letters of `spelt` since `before` was read.
 * @param {string} text
 * @param {string} before
 * @param {string} spelt
 */
function beginsWith(text, before, spelt) {
  for (let place = 0; place < before.length; place++) {
    if (text[place] !== before[place] && (!text[place] || text[place] !== spelt[place]))
      return false;
  }
  return true;
}

/** Typing in one field, until the caret jumps or anything else changes the text before it. */
class Run {
  /** @type {Answer | undefined} */
  answer;
  isAsking = false;
  isComposing = false;
  // An editor forgets a format that it holds ready for the next letter when its selection moves.
  mayHoldAFormat = false;
  /** @type {number | undefined} How much the key in hand may add to the text. */
  expected;

  /**
   * @param {HTMLElement} field
   * @param {string} before
   */
  constructor(field, before) {
    this.field = field;
    this.before = before;
    /** @type {[step: "begin" | "typed" | "finished", before: string][]} Python has yet to hear these. */
    this.steps = [["begin", before]];
  }

  /** @param {number} length */
  expect(length) {
    this.expected = (this.expected ?? 0) + length + 1; // An editor may begin a paragraph for it.
    setTimeout(() => this.catchUp());
  }

  /** The page has dealt with the last key. */
  catchUp() {
    this.look();
    if (!this.isComposing) this.expected = undefined;
  }

  look() {
    if (this.expected === undefined || this.isComposing || run !== this) return;
    const { text, start } = read(this.field);
    const before = text.slice(0, start);
    if (before === this.before) return;
    if (before.length > this.before.length + this.expected) return endRun();
    this.steps.push(["typed", (this.before = before)]);
    this.askPython().catch(endRun);
  }

  async askPython() {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.steps.length && run === this) {
      const { before } = this;
      const answer = { before, ...(await ask("follow", this.steps.splice(0))) };
      this.answer = answer;
      this.catchUp();
      const isShown = () =>
        this.steps.length > 0 || beginsWith(read(this.field).text, answer.before, answer.now);
      do {
        if (answer.before !== answer.now) await waitForRedraw(isShown);
      } while (!this.mayHoldAFormat && (await this.give(answer, answer.now)));
    }
    this.isAsking = false;
  }

  /** The message may be sent by the event in hand, so there is no time to ask. */
  async finish() {
    if (!this.answer) return;
    let { before, finished } = this.answer;
    const lastWord = this.answer.lastWords[this.before[before.length]];
    if (lastWord) {
      before += this.before[before.length];
      finished = finished.slice(0, finished.length + 1 - lastWord.length) + lastWord;
    }
    const { text, start } = read(this.field);
    const endsAWord = !/[\p{L}\p{N}]/u.test(text[before.length] ?? "");
    if (
      endsAWord &&
      text.slice(0, start) === this.before &&
      (await this.give({ before }, finished))
    ) {
      this.answer = undefined;
      this.steps.push(["finished", this.before]);
      this.askPython().catch(endRun);
    }
  }

  /**
   * Put `spelt` in place of the text that was asked about, if the field still begins with that.
   * @param {{before: string}} asked It is brought up to date.
   * @param {string} spelt
   * @returns {Promise<boolean>} Whether anything has changed.
   */
  async give(asked, spelt) {
    if (asked.before === spelt || this.isComposing || run !== this || focused() !== this.field)
      return false;
    const reading = read(this.field);
    const { text, start, end } = reading;
    if (start !== end || !beginsWith(text, asked.before, spelt)) return false;
    const written = await write(this.field, reading, spelt + text.slice(spelt.length));
    if (start === this.before.length && beginsWith(text, this.before, spelt))
      this.before = written.slice(0, start);
    asked.before = written.slice(0, spelt.length);
    return written !== text;
  }
}

/** @type {Run | undefined} */
let run;

function endRun() {
  if (run) ask("forget").catch(() => {});
  run = undefined;
}

/**
 * A key is about to type or delete.
 * @param {number} length
 */
function expectTyping(length) {
  run?.look();
  const field = proseField();
  if (typeof field === "string") return endRun();
  const { text, start } = read(field);
  if (run?.field !== field || run.before !== text.slice(0, start))
    run = new Run(field, text.slice(0, start));
  run.expect(length);
  run.mayHoldAFormat = false;
}

/** @type {{[Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => unknown}} */
const listeners = {
  async keydown({ key, isComposing, ctrlKey, metaKey, altKey }) {
    if (isComposing || MODIFIERS.includes(key)) return;
    run?.catchUp();
    const isShortcut = metaKey || ctrlKey !== altKey; // Both together are AltGr.
    const isUndo = isShortcut && /^[yz]$/i.test(key);
    if (key === "Enter" || key === "Tab" || (isShortcut && !isUndo && key !== "Backspace"))
      await run?.finish();
    // Some editors act on these two themselves, and no `beforeinput` follows.
    if (key === "Enter" || key === "Backspace") expectTyping(1);
    if (isUndo) endRun();
    if (run && !isPlain(run.field)) run.mayHoldAFormat ||= isShortcut || key === "Enter";
  },
  beforeinput({ inputType, data, isComposing }) {
    if (isComposing || !TYPING.test(inputType)) return;
    const mayHoldAFormat = run?.mayHoldAFormat && !data;
    expectTyping(data?.length ?? 1);
    if (run && mayHoldAFormat && inputType !== "deleteContentBackward") run.mayHoldAFormat = true;
  },
  input: () => run?.look(),
  compositionstart() {
    expectTyping(0);
    if (run) run.isComposing = true;
  },
  compositionend({ data }) {
    if (!run) return;
    run.isComposing = false;
    run.expect(data.length);
  },
  async pointerdown() {
    run?.catchUp();
    await run?.finish();
    if (run) run.mayHoldAFormat = true;
  },
  // This also gets to know a password before it is shown.
  focusin: () => typeof proseField() === "string" || connect(),
  focusout: endRun,
};

/** @param {Event} event */
function listen(event) {
  const listener = /** @type {(event: Event) => unknown} */ (
    listeners[/** @type {keyof WindowEventMap} */ (event.type)]
  );
  if (event.isTrusted && !isWriting()) listener(event);
}

/** Start or stop, as the site is switched on or off. */
export async function followTheSwitch() {
  const isOn = await chrome.runtime.sendMessage({ kind: "isOn" });
  for (const type of Object.keys(listeners)) {
    if (isOn) addEventListener(type, listen, true);
    else removeEventListener(type, listen, true);
  }
  if (isOn && window === top) await connect(); // The first word is not to wait for the model.
  if (!isOn) {
    run = undefined;
    disconnect();
  }
}
