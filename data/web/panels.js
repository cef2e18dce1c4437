// What GMCP says of the character and its surroundings, beside the text.

import { button, byId, make, refill } from "./dom.js";
import { buttonRow, countdown, entry, list } from "./parts.js";

/**
 * @typedef {import("./parts.js").Command} Command
 * @typedef {import("./parts.js").Button} Button
 * @typedef {Record<string, number>} Vitals
 * @typedef {{name: string, level: number, race: string, class: string, money: string}} Sheet
 * @typedef {{position: string, needs: string[], affects: string[]}} Condition
 * @typedef {Sheet & Condition & {writing: boolean, enemy: string, enemypct?: number | ""}} Status
 * @typedef {{name: string, area: string, ways: Record<string, string>}} Room
 * @typedef {{id: string, name: string, attrib: string, count: number, verbs: string[], buttons?: Button[]}} Item
 * @typedef {{name: string, due: number, place?: string, unfinished?: boolean}} Awaited an egg or a job
 * @typedef {object} Creature
 * @property {string} name
 * @property {string} species
 * @property {string} rarity
 * @property {string} element
 * @property {string} doing
 * @property {number} [due]
 * @property {string} stats
 * @property {string[]} moves
 * @property {Button[]} buttons
 */

const GAUGES = [["hp", "Health"], ["mp", "Mana"], ["mv", "Moves"]];

/**
 * @param {HTMLElement} element
 * @param {number} share
 * @returns {HTMLElement}
 */
function fill(element, share) {
  element.style.setProperty("--share", `${100 * share || 0}%`);
  return element;
}

/**
 * @param {Vitals} vitals
 * @returns {void}
 */
export function showVitals(vitals) {
  byId("gauges").replaceChildren(...GAUGES.map(([key, label]) => {
    const [now, most] = [vitals[key], vitals[`max${key}`]];
    return fill(make("div", `gauge ${key}`, `${label} ${now}/${most}`), now / most);
  }));
  fill(byId("experience"), vitals.xp / vitals.maxxp).title = `Experience ${vitals.xp}/${vitals.maxxp}`;
}

/**
 * @param {Status} status
 * @returns {void}
 */
export function showStatus(status) {
  const who = `${status.name}, level ${status.level} ${status.race} ${status.class}`;
  const posture = /standing|fighting/.test(status.position) ? "" : status.position;
  const parts = [who, status.money, posture, ...status.needs, ...status.affects].filter(Boolean);
  byId("who").replaceChildren(...parts.flatMap((part) => [make("span", "", part), " "]));
  const percent = status.enemypct || 0;
  const enemy = fill(byId("enemy"), percent / 100);
  enemy.replaceChildren(make("span", "", `Fighting ${status.enemy}`), `: ${percent}%`);
  enemy.hidden = !status.enemy;
}

/**
 * @param {Room} room
 * @param {Command} command
 * @returns {void}
 */
export function showRoom(room, command) {
  byId("place").textContent = room.name;
  byId("area").textContent = room.area;
  const exits = Object.entries(room.ways).map(([way, state]) => {
    const line = state === "open" ? way : `open ${way}`;
    const exit = button(line, () => command(state === "open" ? `go ${way}` : line, line));
    exit.classList.add(state);
    exit.dataset.key = way;
    return exit;
  });
  refill(byId("exits"), [button("look", () => command("look")), ...exits]);
}

/**
 * Those of a group, such as a shop's wares, go in the panel, and the rest beside the exits.
 * @param {Button[]} buttons
 * @param {Command} command
 * @returns {void}
 */
export function showButtons(buttons, command) {
  const row = (/** @type {string} */ name) =>
    buttonRow(name, buttons.filter(({ group = "" }) => group === name), command);
  const groups = new Set(buttons.flatMap(({ group }) => group || []));
  refill(byId("actions"), /** @type {HTMLElement[]} */ (Array.from(row("").children)));
  list("groups", Array.from(groups).flatMap((name) => [make("h2", "", name), row(name)]));
}

/**
 * @param {string} location "inv" or "room"
 * @param {Item[]} items
 * @param {Command} command
 * @returns {void}
 */
export function showItems(location, items, command) {
  const rank = (/** @type {Item} */ item) => (/[mwl]/.test(item.attrib) ? 0 : 1);
  const sorted = [...items].sort((one, other) =>
    rank(one) - rank(other) || one.name.localeCompare(other.name) || Number(one.id) - Number(other.id));
  // A stack's id changes as it is used, so an entry goes by its name and its place among namesakes.
  const names = sorted.map(({ name, attrib }) => `${name} ${attrib.replace("g", "")}`);
  list(`${location}-items`, sorted.map(({ id, name, attrib, count, verbs, buttons = [] }, place) => {
    const notes = [count > 1 && `×${count}`, attrib.includes("w") && "worn", attrib.includes("l") && "wielded"];
    const key = `${names[place]} ${place - names.indexOf(names[place])}`;
    const all = [...verbs.map((verb) => ({ label: verb, command: `${verb} #${id}` })), ...buttons];
    return entry(key, name, notes, [buttonRow(key, all, command, name)]);
  }), location === "inv" ? "You are carrying nothing." : "You see nothing here.");
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {Awaited[]} awaited
 * @returns {void}
 */
export function showAwaited(id, heading, awaited) {
  const lines = awaited.map(({ name, due, place, unfinished }) => {
    const state = make("small", "", unfinished ? "unfinished" : countdown(due), place ? `, at ${place}` : "");
    return make("p", "", `${name} `, state);
  });
  list(id, lines.length > 0 ? [make("h2", "", heading), ...lines] : []);
}

/**
 * @param {Creature[]} creatures
 * @param {Command} command
 * @returns {void}
 */
export function showCreatures(creatures, command) {
  list("stable", creatures.map(({ name, species, rarity, element, doing, due, stats, moves, buttons }, place) => {
    const notes = [name !== species && species, rarity, element, doing !== "idle" && doing, due ? countdown(due) : ""];
    const key = `${name} ${place}`;
    return entry(key, name, notes, [
      make("p", "", moves.join(", ")),
      make("p", "faint", stats),
      buttonRow(key, buttons, command),
    ]);
  }), "You have no creatures yet; see 'help creatures'.");
}
