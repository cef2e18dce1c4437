// The edits of the whole game or of what is open, with their differences; and reverting to one.

import { byId, make, refill } from "../dom.js";
import { change, request } from "./game.js";
import { open, page, state } from "./state.js";
import { action, clipped, inputById } from "./widgets.js";

/**
 * @typedef {import("./game.js").Named & {difference: string, before: boolean, after: boolean}} Change
 * @typedef {{number: number, at: number, author: string, summary: string, changes: Change[]}} Edit
 */

const SORTS = new Map([["  + ", "added"], ["  - ", "removed"]]);
const LONG_LINE = 400;

/** @type {Edit[]} latest first */
let edits = [];
let subject = "";

/**
 * @param {string} line of a difference
 * @returns {HTMLElement} folded if it is long, as a floor's rows are
 */
function lineElement(line) {
  const [sort, text] = [SORTS.get(line.slice(0, 4)) || "", line.slice(2)];
  return text.length > LONG_LINE ? make("details", sort, make("summary", "", clipped(text, 60)), text)
    : make("div", sort, text);
}

/**
 * @param {Edit} edit
 * @param {Change} changed
 * @returns {HTMLElement}
 */
function changeElement({ number }, changed) {
  const { kind, key, difference, before, after } = changed;
  const [heading, ...lines] = difference.trimEnd().split("\n");
  const revert = (/** @type {string} */ label, /** @type {string} */ argument) =>
    action(label, () => change("revert", { kind, key, argument }), `${label} edit ${number}, for ${kind} ${key}`);
  const link = action(heading.replace(/:$/, ""), () => open(changed));
  link.className = "link grow";
  link.dataset.key = `${number} ${kind} ${key}`;
  return make("div", "change",
    make("div", "row", link,
      ...(before ? [revert("Revert to before", `before #${number}`)] : []),
      ...(after ? [revert("Revert to after", `#${number}`)] : [])),
    make("div", "difference", ...lines.map(lineElement)));
}

/**
 * @param {number} [before] the number of the earliest that is shown, to add more
 * @returns {Promise<void>}
 */
export async function showHistory(before) {
  const named = inputById("only-open").checked && state.open ? state.open.named : {};
  const reply = await request("history", { ...named, before });
  subject = JSON.stringify(named);
  edits = [...(before ? edits : []), ...(reply.edits || [])];
  byId("earlier").hidden = !reply.more;
  refill(byId("edits"), edits.length === 0 ? [make("li", "hint", reply.said)] : edits.map((edit) => make("li", "",
    make("h2", "", `#${edit.number} ${edit.summary} `,
      make("small", "", `${edit.author}, ${new Date(edit.at * 1000).toLocaleString()}`)),
    ...edit.changes.map((changed) => changeElement(edit, changed)))));
}

byId("only-open").addEventListener("change", () => showHistory());
byId("earlier").addEventListener("click", () => showHistory(edits[edits.length - 1].number));
page.addEventListener("shown", () => {
  const isOther = state.open && subject !== JSON.stringify(state.open.named);
  if (!byId("history").hidden && inputById("only-open").checked && isOther) {
    showHistory();
  }
});
