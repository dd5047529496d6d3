// The card for files. It has a worker of its own, which can be stopped while the writing goes on.
import {
  button,
  byId,
  chooseFileWith,
  download,
  language,
  make,
  offerSpellings,
  say,
  toast,
} from "./elements.js";
import { Refusal, Runtime } from "./runtime/client.js";

/**
 * @import { Key } from "./messages.js"
 * @import { Personal } from "./personal.js"
 */

const LARGEST_FILE = 100; // MB

export class Review {
  #python = new Runtime();
  #personal;
  #onLearnt;
  #downloaded;
  /** @type {File | undefined} The one being restored or reviewed. */
  #file;
  #isWorking = false;
  #number = 0;
  /** @type {() => string} */
  #status = () => "";

  /**
   * @param {Personal} personal
   * @param {() => void} onLearnt
   * @param {() => Promise<unknown>} downloaded Resolves once the runtime has come, for the editor.
   */
  constructor(personal, onLearnt, downloaded) {
    this.#personal = personal;
    this.#onLearnt = onLearnt;
    this.#downloaded = downloaded;
    chooseFileWith("choose", "file", (file) => this.#open(file));
    byId("stop").onclick = () => this.#close("stopped");
    byId("doubt-back").onclick = () => this.#step(-1);
    byId("doubt-on").onclick = () => this.#step(1);
    byId("download").onclick = () => this.#guarded(() => this.#download());
    this.#listenToDrops();
  }

  /** Draws it again, as the language has changed. */
  refresh() {
    if (this.#file && !this.#isWorking) this.#guarded(() => this.#draw());
    else byId("file-status").textContent = this.#status();
  }

  #listenToDrops() {
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      window.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dragging", type === "dragover");
        const [file, another] = type === "drop" ? event.dataTransfer.files : [];
        if (another) toast(say("oneFile"));
        if (file) this.#open(file);
      });
    }
  }

  /** @param {File} file */
  async #open(file) {
    if (this.#isWorking) this.#python.stop();
    [this.#file, this.#isWorking, this.#number] = [file, true, 0];
    byId("file-name").textContent = file.name;
    this.#tell("working");
    byId("files").scrollIntoView({ block: "nearest" });
    if (file.size > LARGEST_FILE * 1e6) return this.#close("tooLarge", { megabytes: LARGEST_FILE });
    await this.#guarded(async () => {
      const [data] = await Promise.all([file.arrayBuffer(), this.#downloaded()]);
      if (file !== this.#file) return;
      const started = this.#python.call("runtime.use_language", language());
      const hasStarted = await started.then(() => true).catch(() => false);
      if (file !== this.#file) return;
      if (!hasStarted) return this.#close("notLoaded");
      const [, fits] = await Promise.all([
        this.#personal.giveTo(this.#python),
        this.#python.call("page.files.open_file", file.name, new Uint8Array(data)),
      ]);
      this.#isWorking = false;
      if (fits) await this.#draw();
      else this.#close("tooLong");
    });
  }

  /**
   * A failure ends the review, and says why.
   * @param {() => Promise<unknown>} work
   */
  async #guarded(work) {
    const file = this.#file;
    try {
      await work();
    } catch (error) {
      if (file !== this.#file) return;
      this.#isWorking &&= !(error instanceof Refusal);
      if (error instanceof Refusal) this.#close("refused", { reason: error.message });
      else this.#close(error instanceof DOMException ? "unreadable" : "failed");
    }
  }

  /**
   * @param {Key} key
   * @param {Record<string, string | number>} [fields]
   */
  #close(key, fields) {
    if (this.#isWorking) this.#python.stop();
    [this.#file, this.#isWorking] = [undefined, false];
    this.#tell(key, fields);
  }

  /**
   * Shows a status in place of a review.
   * @param {Key} key
   * @param {Record<string, string | number>} [fields]
   */
  #tell(key, fields) {
    this.#status = () => say(key, fields);
    byId("file-status").textContent = this.#status();
    byId("file-status").classList.toggle("trouble", key !== "working" && key !== "stopped");
    byId("notices").replaceChildren();
    byId("doubt").hidden = byId("download").hidden = true;
    byId("files-hint").hidden = this.#isWorking;
    byId("stop").hidden = !this.#isWorking;
  }

  async #draw() {
    const file = this.#file;
    const [, view] = await Promise.all([
      this.#python.call("runtime.use_language", language()),
      this.#python.call("page.files.ask", "view", this.#number),
    ]);
    if (file !== this.#file) return;
    const { changed, doubts, notices, isDocument, doubt, number } = view;
    this.#number = number;
    const status = say(changed || doubts ? "summary" : "unchanged", { changed, doubts });
    if (byId("file-status").textContent !== status) byId("file-status").textContent = status;
    byId("notices").replaceChildren();
    for (const [line, message] of notices) {
      const placed = say(isDocument ? "atParagraph" : "atLine", { line, message });
      byId("notices").append(make("li", { textContent: line ? placed : message }));
    }
    byId("stop").hidden = true;
    byId("download").hidden = false;
    byId("doubt").hidden = !doubt;
    if (!doubt) return;
    byId("doubt-number").textContent = say("doubtNumber", { number: number + 1, count: doubts });
    const mark = make("mark", { textContent: doubt.shown, className: "doubtful current" });
    byId("context").replaceChildren(doubt.before, mark, doubt.after);
    offerSpellings(byId("file-spellings"), doubt, (spelling) =>
      this.#guarded(() => this.#pick(number, spelling, number + 1 === doubts)),
    );
  }

  /** @param {number} by */
  #step(by) {
    this.#number += by;
    this.#guarded(() => this.#draw());
  }

  /**
   * @param {number} number
   * @param {string} spelling
   * @param {boolean} isLast
   */
  async #pick(number, spelling, isLast) {
    const [, learnt] = await Promise.all([
      this.#personal.giveTo(this.#python),
      this.#python.call("page.files.ask", "pick", number, spelling),
    ]);
    this.#personal.setLearnt(learnt);
    this.#onLearnt();
    this.#number = isLast ? number : number + 1;
    await this.#draw();
    if (isLast) {
      toast(say("reviewed"));
      button("download").focus();
    }
  }

  async #download() {
    // A second name, so that saving beside the original does not replace it.
    const name = (this.#file?.name ?? "").replace(/(\.[^.]*)?$/, `-${say("fileSuffix")}$1`);
    download(name, await this.#python.call("page.files.ask", "written"));
  }
}
