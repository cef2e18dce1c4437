// The line that is being typed: history, completion and masking.

import { byId } from "./dom.js";
import { t } from "./language.js";
import { keep, recall } from "./storage.js";

const HISTORY_KEPT = 200;

/**
 * @typedef {object} Hooks
 * @property {(line: string) => boolean} send false if the line is to stay
 * @property {(line: string) => boolean} hasPassword whether it goes on to one
 * @property {(line: string) => boolean} leadsToPassword whether the line after it may be one
 * @property {(first: boolean) => string[]} words for the first of a line, or for another
 * @property {(pages: number) => void} scroll
 */

export class Entry {
  /** @param {Hooks} hooks */
  constructor(hooks) {
    this.hooks = hooks;
    this.input = /** @type {HTMLInputElement} */ (byId("line"));
    /** @type {string[]} latest first, after what was being typed */
    this.history = ["", ...(/** @type {string[] | null} */ (recall("history")) || [])];
    this.place = 0;
    /** @type {string[]} whole lines, the one that is shown first */
    this.completions = [];
    /** The game is asking for a password. */
    this.hidden = false;
    /** What is being typed may be the answer to such a question, which is not open. */
    this.wary = false;
    byId("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(this.input.value);
    });
    byId("earlier").addEventListener("click", () => this.recall(1));
    this.input.addEventListener("keydown", (event) => this.takeKey(event) && event.preventDefault());
    this.input.addEventListener("input", () => this.mask());
    this.input.addEventListener("paste", (event) => this.paste(event));
    document.addEventListener("keydown", (event) => this.catchTyping(event));
    // In a frame, that would take the keyboard from the article, and scroll it.
    if (window === window.top) {
      this.input.focus();
    }
  }

  /** @returns {boolean} */
  get masked() {
    return this.input.type === "password";
  }

  /** @returns {void} */
  mask() {
    const masked = this.hidden || this.wary || this.hooks.hasPassword(this.input.value);
    if (masked !== this.masked) {
      const { selectionStart, selectionEnd } = this.input;
      this.input.type = masked ? "password" : "text";
      // Until it is laid out again, Chromium would put the caret back at the start.
      this.input.getBoundingClientRect();
      this.input.setSelectionRange(selectionStart, selectionEnd);
    }
    this.input.setAttribute("aria-label", this.hidden ? t("Password") : t("Command"));
  }

  /**
   * What was half typed as a password is not left to be read.
   * @param {boolean} hidden
   * @returns {void}
   */
  hide(hidden) {
    if (this.hidden && !hidden) {
      this.input.value = "";
    }
    this.hidden = hidden;
    this.mask();
  }

  /**
   * Once the game has asked its next question, a line that has not been begun is for that.
   * @returns {void}
   */
  relax() {
    this.wary = this.wary && this.input.value !== "";
    this.mask();
  }

  /**
   * @param {string} line
   * @returns {void}
   */
  submit(line) {
    if (this.hooks.send(line)) {
      this.input.value = "";
      this.place = 0;
      this.wary = this.hidden || this.hooks.leadsToPassword(line);
      this.mask();
    }
  }

  /**
   * @param {string} line
   * @returns {void}
   */
  remember(line) {
    if (line && line !== this.history[1]) {
      this.history = [this.history[0], line, ...this.history.slice(1, HISTORY_KEPT)];
      this.place += this.place > 0 ? 1 : 0;
      keep("history", this.history.slice(1));
    }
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
    if (!this.masked) {
      this.history[0] = this.place === 0 ? this.input.value : this.history[0];
      this.place = Math.max(0, Math.min(this.place + step, this.history.length - 1));
      this.input.value = this.history[this.place];
    }
  }

  /** @returns {boolean} false with no word begun, so that Tab can still leave the line */
  complete() {
    const typed = this.input.value;
    const begun = typed.slice(typed.lastIndexOf(" ") + 1).toLowerCase();
    if (!begun || this.masked) {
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
    if (pasted.includes("\n")) {
      event.preventDefault();
      const lines = (this.input.value + pasted).split(/\r?\n/);
      let wary = this.wary;
      for (const line of lines.slice(0, -1)) {
        this.submit(line);
        wary = wary || this.wary;
      }
      this.wary = wary;
      this.input.value = lines[lines.length - 1];
      this.mask();
    }
  }

  /**
   * A letter typed outside a field goes to the line, and so does Escape.
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  catchTyping(event) {
    const isTaken = event.target instanceof HTMLInputElement && event.key !== "Escape";
    if (/^(\S|Escape)$/u.test(event.key) && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
      this.input.focus();
    }
  }
}
