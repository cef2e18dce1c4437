// What the game has said, in the colours of its ANSI codes.

import { button, byId, make } from "./dom.js";

const LINES_KEPT = 5000;
const NEAR_THE_END = 40;
const ESCAPE = "\x1b";
const PIECES = new RegExp(`${ESCAPE}\\[[\\d;]*m|\\n|[^${ESCAPE}\\n]+`, "g");
const UNFINISHED_CODE = new RegExp(`${ESCAPE}[[\\d;]*$`);

export class Scrollback {
  /** @param {(exit: string) => void} go */
  constructor(go) {
    this.go = go;
    this.view = byId("scrollback");
    this.line = this.view.appendChild(make("div", ""));
    this.codes = "";
    this.unread = "";
    this.atPrompt = false;
    this.following = true;
    this.lastTop = 0;
    this.view.addEventListener("scroll", () => this.noteScroll());
    byId("latest").addEventListener("click", () => this.follow());
    new ResizeObserver(() => this.settle()).observe(this.view);
  }

  /**
   * @param {string} received
   * @returns {void}
   */
  write(received) {
    const text = this.unread + received.replace(/\r/g, "");
    this.unread = (UNFINISHED_CODE.exec(text) || [""])[0];
    for (const piece of text.slice(0, text.length - this.unread.length).match(PIECES) || []) {
      if (piece.startsWith(ESCAPE)) {
        this.codes = piece.slice(2, -1);
      } else if (piece !== "\n") {
        // The reply to a line that was typed ahead comes straight after the last one's prompt.
        if (this.atPrompt) {
          this.line.replaceChildren();
          this.atPrompt = false;
        }
        this.line.append(styled(piece, this.codes));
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
    const text = this.line.textContent || "";
    const exits = /^\[ Exits: (.+) \]$/.exec(text);
    if (exits && exits[1] !== "none") {
      const links = exits[1].split(" ").flatMap((exit) => [this.link(exit), " "]);
      this.line.replaceChildren(make("span", "sgr32", "[ Exits: ", ...links, "]"));
    }
    this.line.style.setProperty("--indent", String(Math.min(text.search(/\S|$/), 8)));
    this.line = this.view.appendChild(make("div", ""));
    this.atPrompt = false;
    if (this.view.childElementCount > LINES_KEPT) {
      this.view.children[0].remove();
    }
  }

  /**
   * The keyboard has the row of exits instead, or there would be hundreds to tab through.
   * @param {string} exit in brackets if it is closed
   * @returns {HTMLElement}
   */
  link(exit) {
    const link = button(exit, () => this.go(exit.replace(/[()]/g, "")));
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
   * Only going up stops the following, since new text also leaves the end behind.
   * @returns {void}
   */
  noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.view;
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    this.following = atEnd || (this.following && scrollTop >= this.lastTop);
    this.lastTop = scrollTop;
    byId("latest").hidden = this.following;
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
    }
  }

  /** @returns {string[]} the words of the last lines, latest first */
  recentWords() {
    const lines = Array.from(this.view.children).slice(-60).reverse();
    return lines.flatMap((line) => (line.textContent || "").match(/\p{L}{3,}/gu) || []);
  }
}

/**
 * The game gives all of a style at once, so `codes` replace those before.
 * @param {string} text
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
