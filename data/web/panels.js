// What GMCP says of the character and its surroundings, beside the text.

import { button, byId, make, refill } from "./dom.js";

/**
 * @typedef {(line: string, shown?: string) => void} Command `shown` stands for it in the scrollback
 * @typedef {Record<string, number>} Vitals
 * @typedef {{name: string, level: number, race: string, class: string, money: string}} Sheet
 * @typedef {Sheet & {affects: string[], writing: boolean}} Status
 * @typedef {{name: string, area: string, ways: Record<string, string>}} Room
 * @typedef {{id: string, name: string, attrib: string, count: number, verbs: string[]}} Item
 * @typedef {{category: string, name: string, method: string, lacks: string, command: string}} Recipe
 * @typedef {object} Creature
 * @property {string} name
 * @property {string} species
 * @property {string} rarity
 * @property {string} element
 * @property {string} doing
 * @property {string} stats
 * @property {string[]} moves
 */

const GAUGES = [["hp", "Health"], ["mp", "Mana"], ["mv", "Moves"]];

/**
 * @param {string} key which of the panel's it is
 * @param {(Node | string)[]} summary
 * @param {HTMLElement[]} more
 * @returns {HTMLElement}
 */
function entry(key, summary, more) {
  const heading = make("summary", "", ...summary);
  heading.dataset.key = key;
  return make("details", "", heading, ...more);
}

/**
 * @param {string} key its entry's
 * @param {[string, () => void][]} verbs
 * @returns {HTMLElement}
 */
function verbRow(key, verbs) {
  return make("div", "verbs", ...verbs.map(([verb, press]) => {
    const element = button(verb, press);
    element.dataset.key = `${key} ${verb}`;
    return element;
  }));
}

/**
 * @param {string} id
 * @param {HTMLElement[]} entries
 * @param {string} otherwise
 * @returns {void}
 */
function list(id, entries, otherwise) {
  refill(byId(id), entries.length > 0 ? entries : [make("p", "faint", otherwise)]);
}

/**
 * @param {Vitals} vitals
 * @returns {void}
 */
export function showVitals(vitals) {
  byId("gauges").replaceChildren(...GAUGES.map(([key, label]) => {
    const [now, most] = [vitals[key], vitals[`max${key}`]];
    const gauge = make("div", `gauge ${key}`, `${label} ${now}/${most}`);
    gauge.style.setProperty("--share", `${100 * now / most}%`);
    return gauge;
  }));
}

/**
 * @param {Status} status
 * @returns {void}
 */
export function showStatus(status) {
  const who = `${status.name}, level ${status.level} ${status.race} ${status.class}`;
  byId("who").textContent = [who, status.money, ...status.affects].filter(Boolean).join(" · ");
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
    exit.className = state;
    exit.dataset.key = way;
    return exit;
  });
  refill(byId("exits"), [button("look", () => command("look")), ...exits]);
}

/**
 * @param {string} location "inv" or "room"
 * @param {Item[]} items
 * @param {Command} command
 * @returns {void}
 */
export function showItems(location, items, command) {
  const rank = (/** @type {Item} */ item) => (/[mwl]/.test(item.attrib) ? 0 : 1);
  const sorted = [...items].sort((one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name));
  list(location, sorted.map(({ id, name, attrib, count, verbs }) => {
    const notes = [count > 1 && `×${count}`, attrib.includes("w") && "worn", attrib.includes("l") && "wielded"];
    const key = `${name} ${attrib.replace("g", "")}`;
    return entry(key, [`${name} `, make("small", "", notes.filter(Boolean).join(", "))], [
      verbRow(key, verbs.map((verb) => [verb, () => command(`${verb} #${id}`, `${verb} ${name}`)])),
    ]);
  }), location === "inv" ? "You are carrying nothing." : "You see nothing here.");
}

/**
 * @param {Recipe[]} recipes
 * @param {Command} command
 * @returns {void}
 */
export function showRecipes(recipes, command) {
  list("recipes", recipes.flatMap((recipe, place) => {
    const key = `${recipe.name} ${recipe.method}`;
    const heading = place > 0 && recipes[place - 1].category === recipe.category ? [] : [recipe.category];
    return [
      ...heading.map((category) => make("h2", "", category)),
      entry(key, [`${recipe.name} `, make("small", "ready", recipe.lacks ? "" : "ready")], [
        make("p", "faint", `${recipe.method}.`),
        recipe.lacks
          ? make("p", "", `You need ${recipe.lacks}.`)
          : verbRow(key, [["craft", () => command(recipe.command)]]),
      ]),
    ];
  }), "You know no recipes yet. Each one that you make is written here; see 'help crafting'.");
}

/**
 * @param {Creature[]} creatures
 * @param {Command} command
 * @returns {void}
 */
export function showCreatures(creatures, command) {
  list("creatures", creatures.map(({ name, species, rarity, element, doing, stats, moves }, place) => {
    const notes = [name !== species && species, rarity, element, doing !== "idle" && doing];
    const key = `${name} ${place}`;
    return entry(key, [`${name} `, make("small", "", notes.filter(Boolean).join(", "))], [
      make("p", "faint", stats),
      make("p", "", moves.join(", ")),
      verbRow(key, [
        ["show", () => command(`creatures ${place + 1}`)],
        ["lead", () => command(`team ${place + 1}`)],
      ]),
    ]);
  }), "You have no creatures yet; see 'help creatures'.");
}
