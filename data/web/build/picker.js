// An input for a reference, which offers the definitions that fit what is typed.

import { byId, make } from "../dom.js";
import { change, request } from "./game.js";
import { open, spelt } from "./state.js";
import { action, ask, inputById, settled } from "./widgets.js";

let count = 0;

/**
 * @param {string} kind
 * @param {string} area in which the reference is written
 * @param {string} text
 * @returns {Promise<import("./game.js").Named[]>}
 */
async function search(kind, area, text) {
  return (await request("list", { kind, area, text })).found || [];
}

/**
 * @param {HTMLInputElement} input
 * @param {string} kind
 * @param {string} area
 * @param {AbortSignal} [signal] which ends the offer
 * @returns {HTMLElement} the list, which must be put beside it
 */
export function offerReferences(input, kind, area, signal) {
  const options = make("datalist", "");
  options.id = `references-${++count}`;
  input.setAttribute("list", options.id);
  const refresh = settled(async () => {
    const found = await search(kind, area, input.value);
    const ids = found.map(({ key }) => spelt(key, area));
    options.replaceChildren(...found.map(({ name }, place) => new Option(name, ids[place])));
  }, 150);
  input.addEventListener("focus", refresh, { signal });
  input.addEventListener("input", refresh, { signal });
  return options;
}

/**
 * @param {string} question
 * @param {string} kind
 * @param {string} area
 * @param {string} usual
 * @returns {Promise<string | null>} null if it is cancelled
 */
export async function askReference(question, kind, area, usual = "") {
  const offer = new AbortController();
  const options = byId("question").appendChild(offerReferences(inputById("answer"), kind, area, offer.signal));
  const answer = await ask(question, usual);
  offer.abort();
  options.remove();
  inputById("answer").removeAttribute("list");
  return answer;
}

/**
 * @param {string} kind
 * @param {string} area
 * @param {string} id
 * @returns {Promise<import("./game.js").Named | undefined>} what that names, as written in the area
 */
async function find(kind, area, id) {
  const found = await search(kind, area, id);
  return found.find(({ key }) => key === `${area}:${id}`) || found.find(({ key }) => key === id);
}

/**
 * @param {string} kind
 * @param {string} area
 * @param {string} id
 * @returns {Promise<import("./game.js").Named | undefined>} nothing, if it cannot be made
 */
export async function findOrMake(kind, area, id) {
  const argument = area ? id : `:${id}`;
  return await find(kind, area, id.toLowerCase()) || (await change("create", { kind, area, argument })).made;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} kind
 * @param {string} area
 * @param {() => unknown} save is called once there is such a definition
 * @returns {HTMLElement} a button that opens what it names, and makes that if need be
 */
export function opener(input, kind, area, save) {
  const button = action("→", async () => {
    const id = input.value.trim();
    const named = await (id ? findOrMake(kind, area, id) : find(kind, area, input.placeholder));
    if (named) {
      await save();
      open(named);
    } else {
      input.focus();
    }
  }, `Open this ${kind.replace("_", " ")}, or make it`);
  // Leaving the input would save it, and be refused for naming what is about to be made.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("input", settled(async () => {
    const id = input.value.trim().toLowerCase();
    button.textContent = /^\w+$/.test(id) && !await find(kind, area, id) ? "Make it" : "→";
  }, 300));
  return button;
}
