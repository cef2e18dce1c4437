// The connection to the game. Unless the game has said goodbye, one that closes is opened again,
// and logged in with the ticket that the game last gave. The password is never kept.

import { keep, recall } from "./storage.js";
import { Telnet } from "./telnet.js";

const MODULES = ["Char 1", "Room 1", "Client.Media 1", "Mudkiln 1"];
const FIRST_WAIT = 500;
const LONGEST_WAIT = 8000;

// A proxy closes a connection that is silent for a minute.
const PING_INTERVAL = 30000;

/**
 * @typedef {"connecting" | "open" | "lost" | "ended"} State
 *
 * @typedef {object} Viewer
 * @property {(text: string) => void} text
 * @property {() => void} prompt
 * @property {(hidden: boolean) => void} hide
 * @property {(name: string, data: unknown) => void} message
 * @property {(state: State) => void} state
 * @property {() => number} columns
 */

export class Session {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Telnet | null} null unless it is open */
    this.telnet = null;
    /** @type {string | null} the greeting, which one with a ticket is shown only if turned away */
    this.withheld = null;
    this.dismissed = false;
    this.wait = FIRST_WAIT;
    setInterval(() => this.ask("Core.Ping", 0), PING_INTERVAL);
  }

  /** @returns {void} */
  connect() {
    const address = new URL("play", location.href.replace(/^http/, "ws"));
    const socket = new WebSocket(address, "telnet.mudstandards.org");
    /** @type {Telnet} */
    const telnet = new Telnet({
      write: (bytes) => socket.send(bytes),
      text: (text) => this.takeText(text),
      prompt: () => this.takePrompt(),
      hide: (hidden) => this.viewer.hide(hidden),
      columns: () => this.viewer.columns(),
      ready: () => introduce(telnet),
      message: (name, data) => this.takeMessage(name, data),
    });
    this.dismissed = false;
    this.withheld = recall("ticket") ? "" : null;
    this.viewer.state("connecting");
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      this.telnet = telnet;
      this.viewer.state("open");
    });
    socket.addEventListener("message", (event) => telnet.receive(new Uint8Array(event.data)));
    socket.addEventListener("close", () => this.closed());
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  takeText(text) {
    if (this.withheld === null) {
      this.viewer.text(text);
    } else {
      this.withheld += text;
    }
  }

  /** @returns {void} */
  takePrompt() {
    this.wait = FIRST_WAIT;
    this.withheld = null;
    this.viewer.prompt();
  }

  /**
   * @param {string} name
   * @param {unknown} data
   * @returns {void}
   */
  takeMessage(name, data) {
    const refused = name === "Char.Login.Result" && !(/** @type {{success: boolean}} */ (data).success);
    this.dismissed = this.dismissed || name === "Core.Goodbye";
    if (name === "Mudkiln.Ticket") {
      keep("ticket", data);
    } else if (refused || this.dismissed) {
      keep("ticket", null);
    }
    this.viewer.message(name, data);
  }

  /** @returns {void} */
  closed() {
    this.telnet = null;
    this.viewer.text(this.withheld || "");
    this.viewer.state(this.dismissed ? "ended" : "lost");
    if (!this.dismissed) {
      // Not at one moment with everyone else who was cut off.
      setTimeout(() => this.connect(), this.wait * (0.5 + Math.random()));
      this.wait = Math.min(2 * this.wait, LONGEST_WAIT);
    }
  }

  /**
   * @param {string} line
   * @returns {boolean} false if there is no connection
   */
  send(line) {
    if (this.telnet) {
      this.telnet.sendLine(line);
    }
    return this.telnet !== null;
  }

  /**
   * @param {string} name
   * @param {unknown} data
   * @returns {void}
   */
  ask(name, data) {
    if (this.telnet) {
      this.telnet.sendMessage(name, data);
    }
  }

  /** @returns {void} */
  resize() {
    if (this.telnet) {
      this.telnet.sendWidth();
    }
  }
}

/**
 * @param {Telnet} telnet
 * @returns {void}
 */
function introduce(telnet) {
  const ticket = recall("ticket");
  telnet.sendMessage("Core.Hello", { client: "Mudkiln web", version: "1" });
  telnet.sendMessage("Core.Supports.Set", MODULES);
  if (ticket) {
    telnet.sendMessage("Char.Login.Credentials", ticket);
  }
}
