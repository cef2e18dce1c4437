// What the game has said, in the colours of its ANSI codes and with the links of its MXP tags.

import { button, byId, make } from "./dom.js";
import { keep, recall } from "./storage.js";

const LINES_KEPT = 5000;
const LINES_AFTER_RELOAD = 300;
const NEAR_THE_END = 40;
const MOST_COLUMNS = 110;
const DEEPEST_HANG = 24;
const ESCAPE = "\x1b";

// Only the game can send an escape, so nothing that a player types can be taken for a link.
const LINK = `${ESCAPE}\\[1z<send href="([^"]*)">([^<]*)</send>`;
const PIECES = new RegExp(`${LINK}|${ESCAPE}\\[[\\d;]*[mz]|\\n|[^${ESCAPE}\\n]+`, "g");
const UNFINISHED = new RegExp(`${ESCAPE}(?:[[\\d;]*|\\[1z[^${ESCAPE}]*(?:${ESCAPE}[[\\d]*)?)$`);

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": "\"" };

/** @typedef {[string, string, string][][]} Lines each span's text, class and colour */

export class Scrollback {
  /** @param {(line: string, shown: string) => void} command */
  constructor(command) {
    this.command = command;
    this.view = byId("scrollback");
    this.restore();
    this.line = this.view.appendChild(make("div", ""));
    this.codes = "";
    this.unread = "";
    this.atPrompt = false;
    this.following = true;
    this.lastTop = 0;
    this.lastSize = "";
    this.view.addEventListener("scroll", () => this.noteScroll());
    byId("latest").addEventListener("click", () => this.follow());
    new ResizeObserver(() => this.settle()).observe(this.view);
    addEventListener("pagehide", () => this.save());
  }

  /** @returns {void} */
  save() {
    const lines = Array.from(this.view.querySelectorAll("div")).slice(-LINES_AFTER_RELOAD - 1, -1);
    keep("scrollback", recall("ticket") && lines.map((line) =>
      Array.from(line.querySelectorAll("span"), (span) => [span.textContent, span.className, span.style.color])));
  }

  /** @returns {void} */
  restore() {
    for (const spans of /** @type {Lines | null} */ (recall("scrollback")) || []) {
      const line = this.view.appendChild(make("div", ""));
      for (const [text, className, colour] of spans) {
        line.appendChild(make("span", className, text)).style.color = colour;
      }
      hang(line);
    }
  }

  /** @returns {number} how many characters fit on a line */
  columns() {
    const ruler = byId("ruler");
    const columns = (ruler.textContent || "").length * this.line.clientWidth / ruler.getBoundingClientRect().width;
    return Math.min(Math.floor(columns + 0.01), MOST_COLUMNS);
  }

  /**
   * @param {string} received
   * @returns {void}
   */
  write(received) {
    const text = this.unread + received.replace(/\r/g, "");
    this.unread = (UNFINISHED.exec(text) || [""])[0];
    for (const [piece, commands, linked] of text.slice(0, text.length - this.unread.length).matchAll(PIECES)) {
      if (piece.startsWith(ESCAPE) && !linked) {
        this.codes = piece.endsWith("m") ? piece.slice(2, -1) : this.codes;
      } else if (piece !== "\n") {
        // The reply to a line that was typed ahead comes straight after the last one's prompt.
        if (this.atPrompt) {
          this.line.replaceChildren();
          this.atPrompt = false;
        }
        const shown = linked ? this.link(withoutEntities(commands), withoutEntities(linked)) : piece;
        this.line.append(styled(shown, this.codes));
      } else if (this.atPrompt) {
        this.dropPrompt();
      } else {
        this.endLine();
      }
    }
    requestAnimationFrame(() => this.settle());
  }

  /** @returns {void} */
  prompt() {
    this.atPrompt = true;
  }

  /**
   * A prompt that was not answered will come again, after what interrupted it.
   * @returns {void}
   */
  dropPrompt() {
    const before = this.line.previousElementSibling;
    if (before && before.textContent === "" && this.line.textContent !== "") {
      before.remove();
    }
    this.line.replaceChildren();
    this.atPrompt = false;
  }

  /** @returns {void} */
  endLine() {
    hang(this.line);
    this.line = this.view.appendChild(make("div", ""));
    this.atPrompt = false;
    if (this.view.childElementCount > LINES_KEPT) {
      this.view.children[0].remove();
    }
  }

  /**
   * An exit becomes a button. A thing, whose link begins with a look at it, has its own in a panel.
   * The keyboard has the row of exits instead, or there would be hundreds to tab through.
   * @param {string} commands
   * @param {string} text
   * @returns {HTMLElement | string}
   */
  link(commands, text) {
    if (commands.startsWith("look #")) {
      return text;
    }
    const link = button(text, () => this.command(commands, commands.replace(/^go /, "")));
    link.tabIndex = -1;
    return link;
  }

  /**
   * @param {string | null} typed null if it is hidden, and the game will end the line
   * @returns {void}
   */
  echo(typed) {
    this.atPrompt = false;
    if (typed !== null) {
      this.line.appendChild(make("span", "echo", typed)).setAttribute("aria-hidden", "true");
      this.endLine();
    }
    this.settle();
  }

  /**
   * @param {string} text the page's own words
   * @returns {void}
   */
  notice(text) {
    this.write(this.line.textContent ? "\n" : "");
    this.line.append(make("span", "notice", text));
    this.endLine();
  }

  /**
   * @param {number} pages
   * @returns {void}
   */
  scroll(pages) {
    this.view.scrollBy(0, pages * (this.view.clientHeight - NEAR_THE_END));
  }

  /**
   * Only going up stops the following, since new text also leaves the end behind. A change of size, as when
   * a keyboard rises, can move the text up too.
   * @returns {void}
   */
  noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.view;
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    this.following = atEnd || (this.following && (scrollTop >= this.lastTop || this.size() !== this.lastSize));
    this.lastTop = scrollTop;
    byId("latest").hidden = this.following;
  }

  /** @returns {string} */
  size() {
    return `${this.view.clientWidth} ${this.view.clientHeight}`;
  }

  /** @returns {void} */
  follow() {
    this.following = true;
    this.settle();
  }

  /** @returns {void} */
  settle() {
    if (this.following) {
      this.view.scrollTop = this.view.scrollHeight;
      this.lastTop = this.view.scrollTop;
      this.lastSize = this.size();
    }
  }

  /** @returns {string[]} the words of the last lines, latest first */
  recentWords() {
    const lines = Array.from(this.view.children).slice(-60).reverse();
    return lines.flatMap((line) => (line.textContent || "").match(/\p{L}{3,}/gu) || []);
  }
}

/**
 * A line that wraps keeps its indentation, as far as leaves a phone room for the words.
 * @param {HTMLElement} line
 * @returns {void}
 */
function hang(line) {
  const indent = (line.textContent || "").search(/\S|$/);
  line.style.setProperty("--indent", String(Math.min(indent, DEEPEST_HANG)));
}

/**
 * @param {string} text
 * @returns {string}
 */
function withoutEntities(text) {
  return text.replace(/&\w+;/g, (entity) => ENTITIES[entity]);
}

/**
 * The game gives all of a style at once, so `codes` replace those before.
 * @param {HTMLElement | string} text
 * @param {string} codes
 * @returns {HTMLElement}
 */
function styled(text, codes) {
  const span = make("span", "", text);
  for (const [code, red, green, blue] of codes.matchAll(/38;2;(\d+);(\d+);(\d+)|38;5;\d+|\d+/g)) {
    if (Number(code) >= 30 || red) {
      span.className = span.className.replace(/ sgr\d\d/, "");
      span.style.color = red ? `rgb(${red}, ${green}, ${blue})` : "";
    }
    span.className += Number(code) > 0 ? ` sgr${code}` : "";
  }
  return span;
}
