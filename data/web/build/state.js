// What the parts of the page share: the game's tables, the area, and the definition that is open.

import { change, request } from "./game.js";
import { ask } from "./widgets.js";

/**
 * @typedef {import("./game.js").Named} Named
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {"one" | "list" | "union" | "map"} plurality
 * @property {string} help
 * @property {string[]} choices
 * @property {string | number | boolean} [usual]
 * @property {number[]} [range]
 * @property {string} [shape]
 * @property {string} [refers]
 * @property {boolean} [required]
 * @property {boolean} [alternative]
 * @property {boolean} [types_only]
 * @property {boolean} [members_only]
 * @property {boolean} [admin]
 * @property {boolean} [unfinished]
 * @property {boolean} [art]
 * @property {boolean} [untranslated]
 * @typedef {{fields: Field[], shorthand: boolean}} Shape
 * @typedef {{name: string, plural: string, shape: string, is_type: boolean}} Kind
 * @typedef {{name: string, after: string, parameters?: string, returns?: string, help: string}} ApiRow
 * @typedef {{kinds: Kind[], shapes: Record<string, Shape>, api: ApiRow[], admin: boolean, translates: boolean}} Tables
 */

export const state = {
  /** @type {Tables} */
  tables: { kinds: [], shapes: {}, api: [], admin: false, translates: false },
  area: "",
  /** @type {import("./document.js").Document | null} */
  open: null,
};

/** It has the events "open", to ask for a definition; and "shown", when what is open has changed. */
export const page = new EventTarget();

/**
 * @param {Named} named
 * @returns {void}
 */
export function open(named) {
  page.dispatchEvent(new CustomEvent("open", { detail: named }));
}

/**
 * Opens what has just been made, ready for its name to be typed.
 * @param {Named} named
 * @returns {void}
 */
export function openNew(named) {
  page.dispatchEvent(new CustomEvent("open", { detail: { ...named, isNew: true } }));
}

/**
 * @param {Named} named
 * @returns {string} its area's id; "" if it is game-wide
 */
export function areaOf({ kind, key }) {
  return kind === "area" ? key : key.slice(0, Math.max(key.indexOf(":"), 0));
}

/**
 * @param {string} key
 * @param {string} area
 * @returns {string} a reference to it, as written in that area
 */
export function spelt(key, area = state.area) {
  return key.startsWith(`${area}:`) ? key.slice(area.length + 1) : key;
}

/**
 * @param {string} kind
 * @param {string} area
 * @returns {Promise<(Named & {mine: boolean})[]>}
 */
export async function list(kind, area = state.area) {
  return (await request("list", { kind, area })).found || [];
}

/**
 * Asks for an id, and makes and opens a definition.
 * @param {string} kind
 * @param {boolean} gameWide
 * @returns {Promise<Named | null>}
 */
export async function create(kind, gameWide = false) {
  const id = await ask(`An id for the new ${kind.replace("_", " ")}; or nothing, for a number`);
  if (id === null) {
    return null;
  }
  const argument = (gameWide && kind !== "area" ? ":" : "") + id.replace(/\s+/g, "_");
  const { ok, made } = await change("create", { kind, area: state.area, argument });
  if (ok) {
    openNew(made);
  }
  return ok ? made : null;
}
