// The edits of the whole game or of what is open, with their differences; and reverting to one.

import { byId, make, refill } from "../dom.js";
import { same } from "./document.js";
import { change, request } from "./game.js";
import { open, page, state } from "./state.js";
import { action, clipped, inputById } from "./widgets.js";

/**
 * @typedef {import("./game.js").Named & {difference: string, before: boolean, after: boolean}} Change
 * @typedef {{number: number, at: number, author: string, summary: string, changes: Change[]}} Edit
 */

const SORTS = new Map([["  + ", "added"], ["  - ", "removed"]]);
const LONG_LINE = 400;
// A row of a floor's drawing: what leads it, its number, and its tiles.
const ROW = /^ {2}([-+] #(\d+) +)([\d. ]*)$/;

/** @type {Edit[]} latest first */
let edits = [];
let subject = "";

/**
 * @param {string} line of a difference
 * @returns {HTMLElement} folded if it is long
 */
function lineElement(line) {
  const [sort, text] = [SORTS.get(line.slice(0, 4)) || "", line.slice(2)];
  return text.length > LONG_LINE ? make("details", sort, make("summary", "", clipped(text, 60)), text)
    : make("div", sort, text);
}

/**
 * @param {string[]} lines the rows that an edit took from a drawing, and those that it put there
 * @returns {HTMLElement} those that differ, unwrapped, with the tiles that differ marked
 */
function drawingElement(lines) {
  const rows = lines.map((line) => {
    const [, lead, number, tiles] = ROW.exec(line) || [];
    const sort = SORTS.get(line.slice(0, 4)) || "";
    return { sort, lead, number, tiles: tiles.trim().split(/ +/) };
  });
  const width = rows.flatMap(({ tiles }) => tiles)
    .reduce((most, tile) => Math.max(most, tile.length), 1);
  const drawing = make("div", "drawing");
  for (const { sort, lead, number, tiles } of rows) {
    const other = rows.find((each) => each.number === number && each.sort !== sort);
    if (other && same(other.tiles, tiles)) {
      continue;
    }
    const cells = tiles.map((tile, x) => {
      const text = tile.padEnd(width + 1);
      return other && other.tiles[x] !== tile ? make("mark", "", text) : text;
    });
    drawing.append(make("div", sort, lead, ...cells));
  }
  drawing.normalize();
  drawing.tabIndex = 0;
  return drawing;
}

/**
 * @param {string} kind
 * @param {string[]} lines
 * @returns {HTMLElement}
 */
function differenceElement(kind, lines) {
  const isRow = (/** @type {string} */ line) => kind === "map" && ROW.test(line);
  const elements = lines.filter((line) => !isRow(line)).map(lineElement);
  if (lines.some(isRow)) {
    elements.splice(lines.findIndex(isRow), 0, drawingElement(lines.filter(isRow)));
  }
  return make("div", "difference", ...elements);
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
    differenceElement(kind, lines));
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
