// Keeps the text area and writing.py in step, though each goes on while the other is busy.
import { Field, difference, edited } from "./field.js";

/**
 * @import { Runtime } from "./runtime/client.js"
 * @import { Edit } from "./field.js"
 * @typedef {[name: string, ...values: unknown[]]} Step
 * @typedef {{shown: string}} Draft Python alone reads the rest of it.
 * @typedef {{start: number, end: number, typed: string, shown: string, spellings: string[]}} Word
 * @typedef {object} View
 * @property {Draft} draft
 * @property {boolean} behind
 * @property {boolean} typing The last step was an edit, so no word was looked at.
 * @property {number} caret
 * @property {[number, number][][]} doubts
 * @property {Word | null} word
 * @property {Record<string, number> | null} learnt The counts, if a step has changed them.
 */

// A key takes milliseconds. Only a lexer that has lost its way in a script takes this long.
const PATIENCE_MILLISECONDS = 60_000;

export class Session {
  field;
  /** @type {Draft | null} */
  draft;
  /** Python has answered since the last `open`. */
  isReady = false;
  #python;
  #listener;
  /** @type {Step[]} */
  #unsent = [];
  /** @type {Promise<void> | undefined} */
  #sending;
  #isOpen = false;
  /** A step that moves the text or the caret, such as an undo, has not been shown yet. */
  #isJumping = false;

  /**
   * @param {HTMLTextAreaElement} area
   * @param {Draft | null} draft
   * @param {Runtime} python
   * @param {object} listener
   * @param {() => void} listener.onEdit
   * @param {(view: View) => void} listener.onAnswer Any view, even one that keys have outdated.
   * @param {(view: View, hasJumped: boolean) => void} listener.onView One that fits the text.
   * @param {(error: unknown) => void} listener.onFailure
   */
  constructor(area, draft, python, listener) {
    this.draft = draft;
    this.#python = python;
    this.#listener = listener;
    this.field = new Field(
      area,
      ([start, end, text], caret) => {
        if (this.#isOpen) {
          const shift = this.#isJumping ? caret : 0;
          this.#unsent.push([
            this.#isJumping ? "edit_at_caret" : "edit",
            start - shift,
            end - shift,
            text,
          ]);
          // The key is painted first, so that Python's work never delays it.
          requestAnimationFrame(() => setTimeout(() => this.#unsent.length && this.send()));
        }
        listener.onEdit();
      },
      () => {
        this.field.show();
        if (this.#isJumping) this.send();
      },
    );
  }

  /** Starts Python's document from the draft, at first and after a failure. */
  open() {
    this.#isOpen = true;
    this.send(["open", this.draft, ...difference(this.draft?.shown ?? "", this.field.wanted)]);
  }

  /**
   * Resolves once Python has caught up, or has failed.
   * @param {...Step} steps
   */
  async send(...steps) {
    if (!this.#isOpen) return;
    this.#unsent.push(...steps);
    await (this.#sending ??= this.#sendAll());
  }

  /** @param {...Step} steps */
  jump(...steps) {
    this.#isJumping = this.#isOpen;
    return this.send(...steps);
  }

  async #sendAll() {
    let watchdog;
    try {
      for (let isDone = false; !isDone;) {
        if (this.isReady) watchdog = setTimeout(() => this.#python.stop(), PATIENCE_MILLISECONDS);
        /** @type {View} */
        const view = await this.#python.call("page.writing.apply", this.#unsent.splice(0));
        clearTimeout(watchdog);
        this.#take(view);
        isDone = !view.behind && !this.#unsent.length;
      }
      this.#sending = undefined;
    } catch (error) {
      clearTimeout(watchdog);
      [this.#sending, this.#unsent] = [undefined, []];
      this.isReady = this.#isOpen = this.#isJumping = false;
      this.#listener.onFailure(error);
    }
  }

  /** @param {View} view */
  #take(view) {
    const hasJumped = this.#isJumping;
    this.isReady = true;
    this.#listener.onAnswer(view);
    if (hasJumped && (this.#unsent.length || this.field.isComposing)) return;
    const edits = this.#unsent.flatMap(([name, ...edit]) =>
      name === "edit" ? [/** @type {Edit} */ (edit)] : [],
    );
    [this.draft, this.#isJumping] = [view.draft, false];
    this.field.wanted = edits.reduce(edited, view.draft.shown);
    this.field.show(hasJumped ? view.caret : undefined);
    if (!edits.length) this.#listener.onView(view, hasJumped);
  }
}
