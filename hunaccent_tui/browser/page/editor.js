// The card for writing: its keys, its buttons, the row of spellings and the draft.
import { button, byId, offerSpellings, say, textArea, toast } from "./elements.js";
import { Session } from "./session.js";
import { store, stored } from "./storage.js";
import { Underlines } from "./underlines.js";

/**
 * @import { Runtime } from "./runtime/client.js"
 * @import { View } from "./session.js"
 */

const PAUSE_MILLISECONDS = 400; // as in the terminal's editor
const SAVE_MILLISECONDS = 1000;
const NEED_PYTHON = ["undo", "redo", "clear", "copy", "share"];

export class Editor {
  session;
  #area = textArea("text");
  #underlines = new Underlines(this.#area, byId("underlines"));
  #pauseTimer = 0;
  #saveTimer = 0;
  #doubts = 0;

  /**
   * @param {Runtime} python
   * @param {object} listener
   * @param {(view: View) => void} listener.onAnswer
   * @param {(error: unknown) => void} listener.onFailure
   */
  constructor(python, { onAnswer, onFailure }) {
    const saved = stored("draft");
    // Keys may have come before this script did.
    if (saved?.text) this.#area.value = saved.text + this.#area.value;
    this.session = new Session(this.#area, saved?.draft ?? null, python, {
      onEdit: () => this.#edited(),
      onAnswer,
      onView: (view, hasJumped) => this.#draw(view, hasJumped),
      onFailure,
    });
    this.#listenToKeys();
    this.#listenToButtons();
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** Draws what depends on the language, or on whether Python runs. */
  refresh() {
    const { isReady } = this.session;
    for (const id of NEED_PYTHON) button(id).disabled = !isReady;
    if (!isReady) {
      this.#underlines.draw("", [], null);
      byId("spellings").replaceChildren();
    }
    const [next, count] = [byId("next-doubt"), this.#doubts];
    next.hidden = !isReady || !count;
    next.textContent = say("doubts", { count });
    next.ariaLabel = next.title = say("nextDoubt", { count });
  }

  #listenToKeys() {
    const [area, session] = [this.#area, this.session];
    const look = () => {
      if (area.selectionStart === area.selectionEnd) session.send(["look", area.selectionStart]);
    };
    area.addEventListener("click", look);
    area.addEventListener("keyup", ({ key }) => /^(Arrow|Page|Home|End)/.test(key) && look());
    // Writing accents in spoils the browser's own history, so Python's takes its place.
    area.addEventListener("beforeinput", (event) => {
      if (session.isReady && event.inputType.startsWith("history")) {
        event.preventDefault();
        this.#jump(event.inputType === "historyUndo" ? "undo" : "redo");
      }
    });
    byId("writing").addEventListener("keydown", (event) => {
      if (!session.isReady || event.isComposing) return;
      const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      if (letter === "z") this.#jump(event.shiftKey ? "redo" : "undo");
      else if (letter === "y") this.#jump("redo");
      else if (event.key === "F8") this.#jump("next_doubt", event.shiftKey);
      else if (event.key === "Escape") area.focus();
      else return;
      event.preventDefault();
    });
  }

  #listenToButtons() {
    byId("undo").onclick = () => this.#jump("undo");
    byId("redo").onclick = () => this.#jump("redo");
    byId("next-doubt").onclick = () => this.#jump("next_doubt", false);
    byId("clear").onclick = () => {
      this.#jump("clear");
      this.#area.focus();
    };
    byId("copy").onclick = () => this.#copy();
    byId("share").onclick = () => this.#share();
    byId("share").hidden = !("share" in navigator && matchMedia("(pointer: coarse)").matches);
  }

  /**
   * @param {string} name
   * @param {...unknown} values
   */
  #jump(name, ...values) {
    clearTimeout(this.#pauseTimer);
    // A phone's keyboard ends its composition only when the text area loses the focus.
    if (this.session.field.isComposing) this.#area.blur();
    return this.session.jump([name, ...values]);
  }

  #edited() {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => this.session.send(["rest"]), PAUSE_MILLISECONDS);
    this.#saveSoon();
  }

  /**
   * @param {View} view
   * @param {boolean} hasJumped
   */
  #draw({ draft, doubts, word, caret, typing }, hasJumped) {
    const isOffered = word !== null && word.spellings.length > 1;
    this.#underlines.draw(draft.shown, doubts, isOffered ? word : null);
    if (hasJumped) {
      this.#underlines.reveal(draft.shown.slice(0, caret).split("\n").length - 1);
      const fields = word && { word: word.shown, spellings: word.spellings.join(", ") };
      byId("spoken").textContent = fields ? say("spokenWord", fields) : "";
      this.#saveSoon();
    }
    const row = byId("spellings");
    if (isOffered) {
      offerSpellings(row, word, (spelling) => {
        this.#jump("pick", word.start, word.typed, spelling);
        this.#area.focus();
      });
    } else if (!typing) row.replaceChildren(); // Emptied at each key, the row would blink.
    const count = doubts.reduce((sum, line) => sum + line.length, 0);
    if (count !== this.#doubts) {
      this.#doubts = count;
      this.refresh();
    }
  }

  async #settled() {
    await this.session.send(["settle"]);
    return this.session.field.wanted;
  }

  async #copy() {
    // Safari allows only a copy that begins within the click, so it is given a promise.
    const text = this.#settled().then((it) => new Blob([it], { type: "text/plain" }));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      toast(say("copied"));
    } catch {
      await text;
      this.#area.focus();
      this.#area.select();
      toast(say("notCopied"));
    }
  }

  async #share() {
    try {
      await navigator.share({ text: await this.#settled() });
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "AbortError") toast(say("notShared"));
    }
  }

  #saveSoon() {
    this.#saveTimer ||= setTimeout(() => this.#save(), SAVE_MILLISECONDS);
  }

  #save() {
    if (!this.#saveTimer) return; // A tab that has not changed must not overwrite another's draft.
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
    const { draft, field } = this.session;
    store("draft", { text: field.wanted, draft: field.wanted ? draft : null });
  }
}
