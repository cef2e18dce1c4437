// An input for a reference, which offers the definitions that fit what is typed.

import { make } from "../dom.js";
import { change, request } from "./game.js";
import { open, spelt } from "./state.js";
import { action, settled } from "./widgets.js";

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
 * @returns {HTMLElement} the list, which must be put beside it
 */
export function offerReferences(input, kind, area) {
  const options = make("datalist", "");
  options.id = `references-${++count}`;
  input.setAttribute("list", options.id);
  const refresh = settled(async () => {
    const found = await search(kind, area, input.value);
    const ids = found.map(({ key }) => spelt(key, area));
    options.replaceChildren(...found.map(({ name }, place) => new Option(name, ids[place])));
  }, 150);
  input.addEventListener("focus", refresh);
  input.addEventListener("input", refresh);
  return options;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} kind
 * @param {string} area
 * @param {() => unknown} made is called once there is such a definition, if there was not
 * @returns {HTMLElement} a button that opens what it names, and makes that if need be
 */
export function opener(input, kind, area, made) {
  return action("→", async () => {
    const id = (input.value || input.placeholder).trim().toLowerCase();
    const found = id ? await search(kind, area, id) : [];
    const named = found.find(({ key }) => key === `${area}:${id}`) || found.find(({ key }) => key === id);
    const reply = named || !input.value ? null : await change("create", { kind, area, argument: area ? id : `:${id}` });
    if (reply && reply.ok) {
      await made();
    }
    if (named || (reply && reply.ok)) {
      open(named || (reply && reply.made));
    }
  }, `Open this ${kind.replace("_", " ")}, or make it`);
}
