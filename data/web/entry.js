// The line that is being typed: history, completion and masking.

import { byId } from "./dom.js";

const HISTORY_KEPT = 200;

/**
 * @typedef {object} Hooks
 * @property {(line: string, hidden: boolean) => boolean} send false if it could not be
 * @property {() => boolean} mayRemember
 * @property {(first: boolean) => string[]} words for the first of a line, or for another
 * @property {(pages: number) => void} scroll
 */

export class Entry {
  /** @param {Hooks} hooks */
  constructor(hooks) {
    this.hooks = hooks;
    this.input = /** @type {HTMLInputElement} */ (byId("line"));
    /** @type {string[]} latest first, after what was being typed */
    this.history = [""];
    this.place = 0;
    /** @type {string[]} whole lines, the one that is shown first */
    this.completions = [];
    byId("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(this.input.value);
    });
    byId("earlier").addEventListener("click", () => this.recall(1));
    this.input.addEventListener("keydown", (event) => this.takeKey(event) && event.preventDefault());
    this.input.addEventListener("paste", (event) => this.paste(event));
    document.addEventListener("keydown", (event) => this.catchTyping(event));
    this.input.focus();
  }

  /** @returns {boolean} */
  get hidden() {
    return this.input.type === "password";
  }

  /**
   * What was half typed as a password is not left to be read.
   * @param {boolean} hidden
   * @returns {void}
   */
  hide(hidden) {
    this.input.value = this.hidden && !hidden ? "" : this.input.value;
    this.input.type = hidden ? "password" : "text";
    this.input.setAttribute("aria-label", hidden ? "Password" : "Command");
  }

  /**
   * @param {string} line
   * @returns {void}
   */
  submit(line) {
    if (!this.hooks.send(line, this.hidden)) {
      return;
    }
    if (line && line !== this.history[1] && !this.hidden && this.hooks.mayRemember()) {
      this.history = ["", line, ...this.history.slice(1, HISTORY_KEPT)];
    }
    this.input.value = "";
    this.place = 0;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether it was ours
   */
  takeKey(event) {
    const step = new Map([["ArrowUp", 1], ["ArrowDown", -1]]).get(event.key);
    const pages = new Map([["PageUp", -1], ["PageDown", 1]]).get(event.key);
    if (step) {
      this.recall(step);
    } else if (pages) {
      this.hooks.scroll(pages);
    }
    return Boolean(step || pages) || (event.key === "Tab" && !event.shiftKey && this.complete());
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  recall(step) {
    if (!this.hidden) {
      this.history[0] = this.place === 0 ? this.input.value : this.history[0];
      this.place = Math.max(0, Math.min(this.place + step, this.history.length - 1));
      this.input.value = this.history[this.place];
    }
  }

  /** @returns {boolean} false with no word begun, so that Tab can still leave the line */
  complete() {
    const typed = this.input.value;
    const begun = typed.slice(typed.lastIndexOf(" ") + 1).toLowerCase();
    if (!begun || this.hidden) {
      return false;
    }
    if (typed === this.completions[0]) {
      this.completions = [...this.completions.slice(1), typed];
    } else {
      const before = typed.slice(0, -begun.length);
      const words = new Set(this.hooks.words(before.trim() === "").map((word) => word.toLowerCase()));
      const fitting = Array.from(words).filter((word) => word.startsWith(begun) && word !== begun);
      this.completions = [...fitting.map((word) => before + word), typed];
    }
    this.input.value = this.completions[0];
    return true;
  }

  /**
   * Each whole line of a paste is sent, as a terminal would.
   * @param {ClipboardEvent} event
   * @returns {void}
   */
  paste(event) {
    const pasted = event.clipboardData ? event.clipboardData.getData("text") : "";
    if (pasted.includes("\n") && !this.hidden) {
      event.preventDefault();
      const lines = (this.input.value + pasted).split(/\r?\n/);
      lines.slice(0, -1).forEach((line) => this.submit(line));
      this.input.value = lines[lines.length - 1];
    }
  }

  /**
   * A letter typed anywhere goes to the line, and so does Escape.
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  catchTyping(event) {
    if (/^(\S|Escape)$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      this.input.focus();
    }
  }
}
