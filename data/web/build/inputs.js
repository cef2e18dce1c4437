// The inputs for single values and for sets, by their fields' types.

import { make } from "../dom.js";
import { codeEditor } from "./code.js";
import { offerReferences, opener } from "./picker.js";
import { action, chooser } from "./widgets.js";

/**
 * @typedef {import("./game.js").Json} Json
 * @typedef {object} Slot one place in a form
 * @property {import("./document.js").Document} document
 * @property {import("./state.js").Field} field
 * @property {import("./document.js").Path} path
 * @property {{key: string, value: Json}[]} layers what it inherits there, farthest first
 * @property {(value: Json) => void} typed puts a value there, which the form shows already
 * @property {(value: Json) => void} chosen puts one there, saves it, and draws the form again
 */

/**
 * @param {Slot} slot
 * @returns {Json} what it would be without a value of its own
 */
export function fallback({ field, layers }) {
  const last = layers[layers.length - 1];
  return last && last.value !== null ? last.value : field.usual;
}

/**
 * @param {Json} value
 * @returns {string} in a few words
 */
export function summary(value) {
  if (Array.isArray(value)) {
    return value.map(summary).join("; ");
  }
  if (value && typeof value === "object") {
    return Object.entries(value).map(([name, inner]) => `${name} ${summary(inner)}`).join(", ");
  }
  return value === undefined || value === null ? "" : String(value);
}

/**
 * @param {string} type
 * @param {string} text
 * @returns {Json} what is not a number is left for the game to refuse, or to take as a formula
 */
function valueOf(type, text) {
  if (/^(integer|amount|attribute)$/.test(type) && /^\s*-?\d+(\.\d+)?\s*$/.test(text)) {
    return Number(text);
  }
  return type === "attribute" && /^(true|false)$/.test(text) ? text === "true" : text;
}

/**
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
function textInput(slot) {
  const { document, field, path } = slot;
  const input = /** @type {HTMLInputElement} */ (make(field.type === "text" ? "textarea" : "input", field.type));
  const own = document.get(path);
  const isElement = typeof path[path.length - 1] === "number";
  const save = () => document.save(path[0]);
  const textOf = (/** @type {Json} */ value) =>
    (value === true && field.type === "line" ? field.name : summary(value));
  input.value = textOf(own);
  input.placeholder = own === null ? "nothing" : summary(fallback(slot));
  input.spellcheck = field.type === "text" || field.type === "line";
  input.autocomplete = "off";
  input.dataset.key = path.join(" ");
  input.setAttribute("aria-label", path.join(" "));
  input.addEventListener("input", () => {
    if (!input.value && !isElement) {
      slot.typed(undefined);
    } else if (input.value && input.value === textOf(document.saved(path))) {
      // Its text may not give back the very value, as with a reference that is a number.
      slot.typed(document.saved(path));
    } else {
      slot.typed(valueOf(field.type, input.value));
    }
  });
  input.addEventListener("change", save);
  if (!field.refers) {
    return input;
  }
  const list = offerReferences(input, field.refers, document.area);
  return make("div", "row", input, list, opener(input, field.refers, document.area, save));
}

/**
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
export function valueInput(slot) {
  const { document, field, path } = slot;
  const own = document.get(path);
  if (field.type === "code") {
    return codeEditor(path.join(" "), summary(own === undefined ? fallback(slot) : own),
      { typed: (text) => slot.typed(text), done: () => void document.save(path[0]), readOnly: !document.mine });
  }
  if (field.type !== "flag" && field.type !== "choice") {
    return textInput(slot);
  }
  const words = field.type === "flag" ? ["true", "false"] : field.choices;
  const named = (/** @type {string} */ word) =>
    (field.type === "flag" && word ? (word === "true" ? "yes" : "no") : word);
  const unset = `(${named(summary(fallback(slot))) || "not set"})`;
  const options = [["", unset], ...words.map((word) => [word, named(word)])];
  return chooser(path.join(" "), options, summary(own), (word) =>
    slot.chosen(word ? (field.type === "flag" ? word === "true" : word) : undefined));
}

/**
 * @param {Json} written a list of members, or an object in which null takes one away
 * @returns {[string, boolean][]}
 */
function membersOf(written) {
  return Array.isArray(written) ? written.map((member) => [member, true])
    : Object.entries(written || {}).map(([member, value]) => [member, Boolean(value)]);
}

/**
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
export function setInput(slot) {
  const { document, field, path, layers } = slot;
  const inherited = new Map(layers.flatMap(({ value }) => membersOf(value)));
  const own = new Map(membersOf(document.get(path)));
  const choose = (/** @type {string} */ member, /** @type {boolean} */ wanted) => {
    if (wanted === Boolean(inherited.get(member))) {
      own.delete(member);
    } else {
      own.set(member, wanted);
    }
    const plain = Array.from(own.values()).every(Boolean);
    const written = plain ? Array.from(own.keys())
      : Object.fromEntries(Array.from(own, ([each, on]) => [each, on || null]));
    slot.chosen(own.size > 0 ? written : undefined);
  };
  const boxes = Array.from(new Set([...field.choices, ...inherited.keys(), ...own.keys()]), (member) => {
    const box = /** @type {HTMLInputElement} */ (make("input", ""));
    box.type = "checkbox";
    box.checked = Boolean(own.has(member) ? own.get(member) : inherited.get(member));
    box.dataset.key = `${path.join(" ")} ${member}`;
    box.addEventListener("change", () => choose(member, box.checked));
    return make("label", inherited.get(member) && !own.has(member) ? "inherited" : "", box, member);
  });
  if (!field.refers) {
    return make("div", "members", ...boxes);
  }
  const input = /** @type {HTMLInputElement} */ (make("input", ""));
  input.setAttribute("aria-label", `another of ${path.join(" ")}`);
  const add = () => {
    if (input.value) {
      choose(input.value.trim(), true);
    }
  };
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") {
      add();
    }
  });
  const list = offerReferences(input, field.refers, document.area);
  return make("div", "members", ...boxes, make("div", "row", input, list, action("Add", add)));
}
