// What GMCP says of the character and its surroundings, beside the text.

import { button, byId, make, refill } from "./dom.js";
import { t } from "./language.js";
import { buttonRow, countdown, entry, list } from "./parts.js";

/**
 * @typedef {import("./parts.js").Command} Command
 * @typedef {import("./parts.js").Button} Button
 * @typedef {Record<string, number>} Vitals
 * @typedef {{name: string, level: number, race: string, class: string, money: string}} Sheet
 * @typedef {{position: string, needs: string[], affects: string[]}} Condition
 * @typedef {Sheet & Condition & {writing: boolean, enemy: string, enemypct?: number | ""}} Status
 * @typedef {{labels?: Record<string, string>}} Labelled how its words are shown, where that is not as they are sent
 * @typedef {Labelled & {name: string, area: string, ways: Record<string, string>}} Room
 * @typedef {Labelled & {verbs: string[], buttons?: Button[]}} Uses
 * @typedef {Uses & {id: string, name: string, attrib: string, count: number}} Item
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

/**
 * @param {string} id a position, a need, a rarity or what a creature is doing
 * @returns {string}
 */
function wordFor(id) {
  /** @type {Record<string, string>} */
  const words = {
    sitting: t("sitting"), resting: t("resting"), sleeping: t("sleeping"),
    hungry: t("hungry"), thirsty: t("thirsty"),
    common: t("common"), uncommon: t("uncommon"), rare: t("rare"), mythic: t("mythic"),
    training: t("training"), breeding: t("breeding"), helping: t("helping"), battling: t("battling"),
  };
  return words[id] || id;
}

/**
 * @param {Labelled} owner
 * @param {string} word one of its ways or verbs
 * @returns {string}
 */
function labelOf({ labels = {} }, word) {
  return new Map(Object.entries(labels)).get(word) || word;
}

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
  const gauges = [["hp", t("Health")], ["mp", t("Mana")], ["mv", t("Moves")]];
  byId("gauges").replaceChildren(...gauges.map(([key, label]) => {
    const [now, most] = [vitals[key], vitals[`max${key}`]];
    return fill(make("div", `gauge ${key}`, `${label} ${now}/${most}`), now / most);
  }));
  fill(byId("experience"), vitals.xp / vitals.maxxp).title = t("Experience $1/$2", vitals.xp, vitals.maxxp);
}

/**
 * @param {Status} status
 * @returns {void}
 */
export function showStatus(status) {
  const who = t("$1, level $2 $3 $4", status.name, status.level, status.race, status.class);
  const posture = /standing|fighting/.test(status.position) ? "" : wordFor(status.position);
  const parts = [who, status.money, posture, ...status.needs.map(wordFor), ...status.affects].filter(Boolean);
  byId("who").replaceChildren(...parts.flatMap((part) => [make("span", "", part), " "]));
  const percent = status.enemypct || 0;
  const enemy = fill(byId("enemy"), percent / 100);
  enemy.replaceChildren(make("span", "", t("Fighting $1", status.enemy)), `: ${percent}%`);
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
    const label = state === "open" ? labelOf(room, way) : t("open $1", labelOf(room, way));
    const exit = button(label, () => command(state === "open" ? `go ${way}` : `open ${way}`, label));
    exit.classList.add(state);
    exit.dataset.key = way;
    return exit;
  });
  refill(byId("exits"), [button(t("look"), () => command("look", t("look"))), ...exits]);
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
  list(`${location}-items`, sorted.map((item, place) => {
    const { id, name, attrib, count, verbs, buttons = [] } = item;
    const notes = [count > 1 && `×${count}`, attrib.includes("w") && t("worn"), attrib.includes("l") && t("wielded")];
    const key = `${names[place]} ${place - names.indexOf(names[place])}`;
    const all = [...verbs.map((verb) => ({ label: labelOf(item, verb), command: `${verb} #${id}` })), ...buttons];
    return entry(key, name, notes, [buttonRow(key, all, command, name)]);
  }), location === "inv" ? t("You are carrying nothing.") : t("You see nothing here."));
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {Awaited[]} awaited
 * @returns {void}
 */
export function showAwaited(id, heading, awaited) {
  const lines = awaited.map(({ name, due, place, unfinished }) => {
    const where = place ? [", ", t("at $1", place)] : [];
    const state = make("small", "", unfinished ? t("unfinished") : countdown(due), ...where);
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
    const notes = [
      name !== species && species, wordFor(rarity), element,
      doing !== "idle" && wordFor(doing), due ? countdown(due) : "",
    ];
    const key = `${name} ${place}`;
    return entry(key, name, notes, [
      make("p", "", moves.join(", ")),
      make("p", "faint", stats),
      buttonRow(key, buttons, command),
    ]);
  }), t("You have no creatures yet; see 'help creatures'."));
}
