// Joins the session to the scrollback, the line and the panels.

import { byId } from "./dom.js";
import { Entry } from "./entry.js";
import { drawMap } from "./map.js";
import { showCreatures, showItems, showRecipes, showRoom, showStatus, showVitals } from "./panels.js";
import { Scrollback } from "./scrollback.js";
import { Session } from "./session.js";
import { play } from "./sound.js";

/** @typedef {import("./panels.js").Item} Item */

// style.css has the same width.
const wide = matchMedia("(min-width: 56rem)");
const tabs = Array.from(byId("tabs").children);

const STATES = { connecting: "Connecting…", open: "", lost: "Reconnecting…", ended: "" };

/** @type {Record<string, Item[]>} */
const items = { inv: [], room: [] };
/** @type {string[]} */
let commands = [];
let connected = false;
let playing = false;
let writing = false;

const scrollback = new Scrollback((exit) => command(`go ${exit}`, exit));

const entry = new Entry({
  send,
  mayRemember: () => playing,
  words: (first) => [...(first ? commands : namesNear()), ...scrollback.recentWords()],
  scroll: (pages) => scrollback.scroll(pages),
});

const session = new Session({
  text: (text) => scrollback.write(text),
  prompt: () => scrollback.prompt(),
  hide: (hidden) => entry.hide(hidden),
  message: takeMessage,
  state: showState,
});

/** @returns {string[]} */
function namesNear() {
  return [...items.room, ...items.inv].flatMap(({ name }) => name.split(" "));
}

/**
 * @param {string} line
 * @param {boolean} hidden
 * @returns {boolean}
 */
function send(line, hidden) {
  const sent = session.send(line);
  if (sent) {
    const shown = playing ? line : line.replace(/^(\s*(?:create|connect)\s+\S+\s+).+/i, "$1••••");
    scrollback.echo(hidden ? null : shown);
  } else if (!byId("reconnect").hidden) {
    session.connect();
  }
  return sent;
}

/**
 * A click must not be taken for a name, a password or a line of a text.
 * @param {string} line
 * @param {string} shown
 * @returns {void}
 */
function command(line, shown = line) {
  if (playing && !writing && !entry.hidden && session.send(line)) {
    scrollback.echo(shown);
  }
}

/**
 * @param {import("./session.js").State} state
 * @returns {void}
 */
function showState(state) {
  if (connected && state !== "open") {
    scrollback.notice(state === "lost" ? "The connection is lost. Reconnecting…" : "Press Enter to connect again.");
  }
  connected = state === "open";
  playing = false;
  byId("connection").textContent = STATES[state];
  byId("reconnect").hidden = state !== "ended";
  if (state === "ended") {
    leaveGame();
  }
}

/** @returns {void} */
function leaveGame() {
  document.body.classList.remove("playing");
  byId("who").textContent = "";
}

/**
 * @param {string} location
 * @param {Item[]} now
 * @returns {void}
 */
function setItems(location, now) {
  items[location] = now;
  showItems(location, now, command);
}

/**
 * @param {{location: string, item: Item}} change
 * @returns {Item[]}
 */
function others({ location, item }) {
  return items[location].filter(({ id }) => id !== item.id);
}

/** @type {Record<string, (data: never) => void>} */
const handlers = {
  "Char.Vitals": showVitals,
  "Char.Status": (/** @type {import("./panels.js").Status} */ status) => {
    playing = true;
    writing = status.writing;
    document.body.classList.add("playing");
    showStatus(status);
  },
  "Char.Login.Result": (/** @type {{success: boolean}} */ { success }) => success || leaveGame(),
  "Char.Items.List": (/** @type {{location: string, items: Item[]}} */ list) => setItems(list.location, list.items),
  "Char.Items.Add": putItem,
  "Char.Items.Update": putItem,
  "Char.Items.Remove": (/** @type {{location: string, item: Item}} */ gone) => setItems(gone.location, others(gone)),
  "Room.Info": (/** @type {import("./panels.js").Room} */ room) => showRoom(room, command),
  "Client.Media.Play": play,
  "Mudkiln.Game": (/** @type {{name: string}} */ { name }) => {
    document.title = byId("game").textContent = name;
  },
  "Mudkiln.Map": drawMap,
  "Mudkiln.Recipes": (/** @type {import("./panels.js").Recipe[]} */ recipes) => showRecipes(recipes, command),
  "Mudkiln.Creatures": (/** @type {import("./panels.js").Creature[]} */ stable) => showCreatures(stable, command),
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
  if (name in handlers) {
    handlers[name](/** @type {never} */ (data));
  }
}

/**
 * @param {Element | null} chosen
 * @returns {void}
 */
function openTab(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-expanded", String(tab === chosen));
    byId(tab.getAttribute("aria-controls") || "").hidden = tab !== chosen;
  }
}

// A narrow screen has room for a panel only while it is wanted.
for (const tab of tabs) {
  tab.addEventListener("click", () => openTab(!wide.matches && tab.matches("[aria-expanded=true]") ? null : tab));
}
wide.addEventListener("change", () => openTab(wide.matches ? tabs[1] : null));
openTab(wide.matches ? tabs[1] : null);

byId("reconnect").addEventListener("click", () => {
  session.connect();
  byId("line").focus();
});
session.connect();
