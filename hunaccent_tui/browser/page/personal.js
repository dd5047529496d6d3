// The card for personal words and learnt spellings.
import { byId, chooseFileWith, download, make, say, textArea, toast } from "./elements.js";
import { Refusal } from "./runtime/client.js";
import { onStoredElsewhere, store, stored } from "./storage.js";

/** @import { Runtime } from "./runtime/client.js" */

const PAUSE_MILLISECONDS = 400;
const LARGEST_LIST = 1; // MB: about 100,000 words

export class Personal {
  #words = textArea("words");
  /** @type {Record<string, number>} */
  #learnt = {};
  #onChange;

  /**
   * @param {Runtime} python
   * @param {() => void} onChange
   */
  constructor(python, onChange) {
    this.#onChange = onChange;
    this.#load();
    onStoredElsewhere(["words", "learnt"], () => {
      this.#load();
      onChange();
    });
    let timer = 0;
    this.#words.oninput = () => {
      store("words", this.#words.value);
      clearTimeout(timer);
      timer = setTimeout(onChange, PAUSE_MILLISECONDS);
    };
    byId("export").onclick = () => download("words.txt", `${this.#words.value.trimEnd()}\n`);
    chooseFileWith("import", "words-file", (file) => this.#import(file, python));
  }

  /** @param {Runtime} python */
  giveTo(python) {
    return python.call("page.profile.load", this.#words.value, this.#learnt);
  }

  /** @param {Record<string, number>} learnt */
  setLearnt(learnt) {
    store("learnt", (this.#learnt = learnt));
    this.refresh();
  }

  refresh() {
    const words = Object.keys(this.#learnt);
    const buttonFor = (/** @type {string} */ word) =>
      make("button", {
        textContent: `${word} ×`,
        ariaLabel: say("forget", { word }),
        translate: false,
        onclick: () => this.#forget(word),
      });
    byId("learning").hidden = !words.length;
    byId("learnt").replaceChildren(...words.map(buttonFor));
  }

  #load() {
    this.#words.value = stored("words") ?? "";
    this.#learnt = stored("learnt") ?? {};
    this.refresh();
  }

  /** @param {string} word */
  #forget(word) {
    delete this.#learnt[word];
    this.setLearnt(this.#learnt);
    (byId("learnt").querySelector("button") ?? byId("import")).focus();
    this.#onChange();
  }

  /**
   * @param {File} file
   * @param {Runtime} python
   */
  async #import(file, python) {
    if (file.size > LARGEST_LIST * 1e6) return toast(say("tooLarge", { megabytes: LARGEST_LIST }));
    try {
      const data = new Uint8Array(await file.arrayBuffer());
      /** @type {string[]} */
      const lines = await python.call("page.profile.read_words", file.name, data);
      const old = this.#words.value.trimEnd();
      const known = new Set(old.split("\n"));
      this.#words.value = [old, ...lines.filter((it) => !known.has(it))].join("\n").trimStart();
      this.#words.dispatchEvent(new Event("input"));
    } catch (error) {
      toast(error instanceof Refusal ? error.message : say("unreadable"));
    }
  }
}
