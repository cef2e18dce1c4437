// Joins the session to the scrollback, the line and the panels.

import { Book } from "./book.js";
import { byId, setLive } from "./dom.js";
import { Entry } from "./entry.js";
import { serveBuilders, tellBuilders } from "./frame.js";
import { showLabels } from "./labels.js";
import { beginInEnglish, setLanguage, t } from "./language.js";
import { arrange } from "./layout.js";
import { drawMap } from "./map.js";
import { showAwaited, showButtons, showCreatures, showItems, showRoom, showStatus, showVitals } from "./panels.js";
import { Scrollback } from "./scrollback.js";
import { Session } from "./session.js";
import { play, showSound } from "./sound.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {import("./panels.js").Item} Item
 * @typedef {import("./panels.js").Awaited} Awaited
 */

// These only mask the line as it is typed. What is shown and remembered of it, the game decides.
const PASSWORD_AT_LOGIN = /^\s*(?:(?:create|connect)\s+\S+|(?!(?:create|connect|language)\s)\S+)\s+\S/i;
const PASSWORD_IN_GAME = /^\s*(?:pass?(?:w\S*)?|claim|connect\s+\S+)\s+\S/i;
const ASKS_FOR_PASSWORD = /^\s*(?:pass?(?:w\S*)?|delete|resetpassword|invite)(?:\s|$)/i;

/** @type {Record<string, Item[]>} */
const items = { inv: [], room: [] };
/** @type {string[]} */
let commands = [];
let connected = false;
let playing = false;
let writing = false;
/** The first word that was typed at the login, which is a name. */
let typedName = "";
/** The link was lost while a password was being asked for, and one may yet be typed. */
let interrupted = false;
/** @type {Map<string, string>} how the lines that clicks have sent are to be shown */
const clicks = new Map();
/** @type {Map<string, unknown>} the last of each message that is drawn with words of the page's own */
const drawn = new Map();

const scrollback = new Scrollback(command);
const book = new Book(command, (id) => session.ask("Mudkiln.Recipe", { id }));

const entry = new Entry({
  send,
  hasPassword: (line) =>
    interrupted || (!writing && (playing ? PASSWORD_IN_GAME : PASSWORD_AT_LOGIN).test(beginInEnglish(line))),
  leadsToPassword: (line) => !playing || ASKS_FOR_PASSWORD.test(beginInEnglish(line)),
  words: (first) => [...(first ? commands : namesNear()), ...scrollback.recentWords()],
  scroll: (pages) => scrollback.scroll(pages),
});

const session = new Session({
  text: (text) => scrollback.write(text),
  prompt: () => {
    scrollback.prompt();
    entry.relax();
  },
  hide: (hidden) => {
    entry.hide(hidden);
    showLiveness();
  },
  columns: () => scrollback.columns(),
  message: takeMessage,
  state: showState,
});

/** @returns {string[]} */
function namesNear() {
  return [...items.room, ...items.inv].flatMap(({ name }) => name.split(" "));
}

/**
 * @param {string} line
 * @returns {boolean} whether it is a name or a command that the player has meant as one
 */
function isNoPassword(line) {
  const words = line.trim().toLowerCase();
  const isLogin = /^(?:create|connect)\s/.test(beginInEnglish(words));
  return playing ? commands.includes(words) : words === typedName || isLogin;
}

/**
 * @param {string} line
 * @returns {boolean}
 */
function send(line) {
  if (interrupted && !(connected && isNoPassword(line))) {
    if (line) {
      scrollback.notice(t("That was not sent, in case it was your password. Please begin again."));
    }
    interrupted = false;
    return true;
  }
  interrupted = false;
  const sent = session.send(line);
  if (sent) {
    scrollback.follow();
  } else if (!byId("reconnect").hidden) {
    session.connect();
  }
  return sent;
}

/**
 * The game gives each line back as it takes it, since only the game knows which are passwords.
 * @param {{text: string | null, secret: boolean}} echo
 * @returns {void}
 */
function showEcho({ text, secret }) {
  const clicked = text === null ? undefined : clicks.get(text);
  scrollback.echo(text === null ? null : clicked || (secret ? `${text.trimEnd()} ••••`.trimStart() : text));
  if (text === null) {
    return;
  }
  if (!playing) {
    const words = text.trim().toLowerCase();
    typedName = typedName || (/^language\b/.test(beginInEnglish(words)) ? "" : words);
  } else if (!clicks.delete(text) && !secret) {
    entry.remember(text);
  }
}

/**
 * A click must not be taken for a name, a password or a line of a text.
 * @returns {void}
 */
function showLiveness() {
  setLive(playing && !writing && !entry.hidden);
}

/**
 * @param {string} line
 * @param {string} shown
 * @returns {void}
 */
function command(line, shown = line) {
  if (session.send(line)) {
    clicks.set(line, shown);
    scrollback.follow();
  }
}

/**
 * @param {import("./session.js").State} state
 * @returns {void}
 */
function showState(state) {
  if (connected && state !== "open") {
    scrollback.notice(state === "lost"
      ? t("The connection is lost. Reconnecting…") : t("Press Enter to connect again."));
  }
  if (state === "lost" || state === "ended") {
    interrupted = interrupted || entry.hidden;
    entry.hide(false);
  }
  tellBuilders("state", state);
  connected = state === "open";
  playing = false;
  showLiveness();
  const returning = Boolean(recall("ticket")) || state === "lost";
  byId("connection").textContent = returning ? t("Reconnecting…") : state === "connecting" ? t("Connecting…") : "";
  byId("reconnect").hidden = state !== "ended";
  if (state === "ended") {
    keep("history", null);
    leaveGame();
  }
}

/** @returns {void} */
function leaveGame() {
  document.body.classList.remove("playing");
  byId("who").textContent = byId("connection").textContent = "";
}

/**
 * @param {string} location
 * @param {Item[]} now
 * @returns {void}
 */
function setItems(location, now) {
  items[location] = now;
  showItems(location, now, command);
  book.refresh();
}

/**
 * @param {{location: string, item: Item}} change
 * @returns {Item[]}
 */
function others({ location, item }) {
  return items[location].filter(({ id }) => id !== item.id);
}

/** @type {Record<string, (data: never) => void>} these only draw, and so can be run again */
const drawers = {
  "Char.Vitals": showVitals,
  "Char.Status": showStatus,
  "Room.Info": (/** @type {import("./panels.js").Room} */ room) => showRoom(room, command),
  "Mudkiln.Map": (/** @type {import("./map.js").Plan} */ plan) => drawMap(plan, command),
  "Mudkiln.Buttons": (/** @type {import("./parts.js").Button[]} */ buttons) => showButtons(buttons, command),
  "Mudkiln.Jobs": (/** @type {Awaited[]} */ jobs) => showAwaited("jobs", t("Under way"), jobs),
  "Mudkiln.Eggs": (/** @type {Awaited[]} */ eggs) => showAwaited("eggs", t("Hatching"), eggs),
  "Mudkiln.Creatures": (/** @type {import("./panels.js").Creature[]} */ stable) => showCreatures(stable, command),
};

/**
 * Draws all that has words of the page's own. What the scrollback has stays as it was said.
 * @returns {void}
 */
function showWords() {
  showLabels();
  showSound();
  entry.mask();
  book.draw();
  Object.entries(items).forEach(([location, held]) => showItems(location, held, command));
  drawn.forEach((data, name) => drawers[name](/** @type {never} */ (data)));
}

/** @type {Record<string, (data: never) => void>} */
const handlers = {
  "Char.Status": (/** @type {import("./panels.js").Status} */ status) => {
    playing = true;
    writing = status.writing;
    document.body.classList.add("playing");
    byId("connection").textContent = "";
    showLiveness();
    session.resize();
  },
  "Char.Login.Result": (/** @type {{success: boolean}} */ { success }) => success || leaveGame(),
  "Char.Items.List": (/** @type {{location: string, items: Item[]}} */ list) => setItems(list.location, list.items),
  "Char.Items.Add": putItem,
  "Char.Items.Update": putItem,
  "Char.Items.Remove": (/** @type {{location: string, item: Item}} */ gone) => setItems(gone.location, others(gone)),
  "Client.Media.Play": play,
  "Mudkiln.Game": (/** @type {{name: string}} */ { name }) => {
    document.title = byId("game").textContent = name;
  },
  "Mudkiln.Echo": showEcho,
  "Mudkiln.Language": (/** @type {import("./language.js").Language} */ language) => {
    setLanguage(language);
    showWords();
  },
  "Mudkiln.Recipe": (/** @type {import("./book.js").Details} */ details) => book.showDetails(details),
  "Mudkiln.Recipes": (/** @type {import("./book.js").Recipe[]} */ recipes) => book.show(recipes),
  "Mudkiln.Commands": (/** @type {string[]} */ words) => {
    commands = words;
  },
};

/**
 * @param {{location: string, item: Item}} change
 * @returns {void}
 */
function putItem(change) {
  setItems(change.location, [...others(change), change.item]);
}

/**
 * @param {string} name
 * @param {unknown} data which the game has sent in the form that its handler takes
 * @returns {void}
 */
function takeMessage(name, data) {
  tellBuilders(name, data);
  if (name in handlers) {
    handlers[name](/** @type {never} */ (data));
  }
  if (name in drawers) {
    drawn.set(name, data);
    drawers[name](/** @type {never} */ (data));
  }
}

showWords();
arrange();
serveBuilders((name, data) => session.ask(name, data),
  (line) => playing && !writing && !entry.hidden && command(line));
new ResizeObserver(() => session.resize()).observe(byId("scrollback"));
byId("reconnect").addEventListener("click", () => {
  session.connect();
  byId("line").focus();
});
session.connect();
