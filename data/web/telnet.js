// The client's side of telnet, which is what the WebSocket carries.

const [EOR, SE, GA, SB, WILL, WONT, DO, DONT, IAC] = [239, 240, 249, 250, 251, 252, 253, 254, 255];
const [ECHO, TTYPE, NAWS, MXP, GMCP] = [1, 24, 31, 91, 201];

// The bits are ANSI, UTF-8, 256 colours and 24-bit colour.
const NAMES = ["MUDKILN-WEB", "XTERM-TRUECOLOR", "MTTS 269"];

/**
 * @typedef {object} Receiver
 * @property {(bytes: Uint8Array) => void} write
 * @property {(text: string) => void} text
 * @property {() => void} prompt the text has ended with one
 * @property {(hidden: boolean) => void} hide
 * @property {() => number} columns fewer than 255
 * @property {() => void} ready the game knows the terminal, and GMCP may be sent
 * @property {(name: string, data: unknown) => void} message
 */

export class Telnet {
  /** @param {Receiver} receiver */
  constructor(receiver) {
    this.receiver = receiver;
    this.decoder = new TextDecoder();
    this.namesGiven = 0;
    this.width = 0;
    /** @type {string[]} lines wait until `ready`, or the game would not give them back */
    this.held = [];
    /** The start of a command whose end is yet to come. */
    this.unread = new Uint8Array();
  }

  /**
   * @param {Uint8Array} received
   * @returns {void}
   */
  receive(received) {
    let bytes = new Uint8Array(this.unread.length + received.length);
    bytes.set(this.unread);
    bytes.set(received, this.unread.length);
    for (let taken = 1; taken > 0 && bytes.length > 0; bytes = bytes.subarray(taken)) {
      taken = bytes[0] === IAC ? this.takeCommand(bytes) : this.takeText(bytes);
    }
    this.unread = bytes;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {number} how many were taken
   */
  takeText(bytes) {
    const end = bytes.includes(IAC) ? bytes.indexOf(IAC) : bytes.length;
    this.receiver.text(this.decoder.decode(bytes.subarray(0, end), { stream: true }));
    return end;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {number} how many were taken; none if it is not whole
   */
  takeCommand(bytes) {
    const [, verb, option] = bytes;
    if (verb === SB) {
      const end = bytes.indexOf(IAC, 2);
      if (end < 0 || end + 1 === bytes.length) {
        return 0;
      }
      this.takeSubnegotiation(option, new TextDecoder().decode(bytes.subarray(3, end)));
      return end + 2;
    }
    const length = verb >= WILL && verb <= DONT ? 3 : 2;
    if (bytes.length < length) {
      return 0;
    }
    if (length === 3) {
      this.negotiate(verb, option);
    } else if (verb === GA || verb === EOR) {
      this.receiver.prompt();
    }
    return length;
  }

  /**
   * @param {number} verb
   * @param {number} option
   * @returns {void}
   */
  negotiate(verb, option) {
    const agreed = (verb === DO ? [TTYPE, NAWS] : [ECHO, MXP, GMCP]).includes(option);
    if (verb === WILL) {
      this.receiver.write(Uint8Array.of(IAC, agreed ? DO : DONT, option));
    } else if (verb === DO) {
      this.receiver.write(Uint8Array.of(IAC, agreed ? WILL : WONT, option));
    }
    if (option === ECHO) {
      this.receiver.hide(verb === WILL);
    } else if (option === NAWS && verb === DO) {
      this.sendWidth();
    }
  }

  /**
   * The page scrolls for itself, so it claims no height.
   * @returns {void}
   */
  sendWidth() {
    if (this.width !== this.receiver.columns()) {
      this.width = this.receiver.columns();
      this.subnegotiate(NAWS, [0, this.width, 0, 0]);
    }
  }

  /**
   * @param {number} option
   * @param {string} text
   * @returns {void}
   */
  takeSubnegotiation(option, text) {
    if (option === TTYPE) {
      const name = NAMES[Math.min(this.namesGiven++, NAMES.length - 1)];
      this.subnegotiate(TTYPE, new TextEncoder().encode(`\0${name}`));
      if (this.namesGiven === NAMES.length) {
        this.receiver.ready();
        this.held.splice(0).forEach((line) => this.sendLine(line));
      }
    } else if (option === GMCP) {
      const [name] = text.split(" ", 1);
      this.receiver.message(name, JSON.parse(text.slice(name.length) || "null"));
    }
  }

  /**
   * @param {number} option
   * @param {Iterable<number>} bytes none of which is IAC, as in UTF-8
   * @returns {void}
   */
  subnegotiate(option, bytes) {
    this.receiver.write(Uint8Array.from([IAC, SB, option, ...bytes, IAC, SE]));
  }

  /**
   * @param {string} name
   * @param {unknown} data
   * @returns {void}
   */
  sendMessage(name, data) {
    this.subnegotiate(GMCP, new TextEncoder().encode(`${name} ${JSON.stringify(data)}`));
  }

  /**
   * @param {string} line
   * @returns {void}
   */
  sendLine(line) {
    if (this.namesGiven < NAMES.length) {
      this.held.push(line);
    } else {
      this.receiver.write(new TextEncoder().encode(`${line}\r\n`));
    }
  }
}
