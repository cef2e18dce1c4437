// A painted floor as it is played: with its patches generated, and any stairs and keys that it lacks.

import { byId } from "../dom.js";
import { paintTile, TILES } from "./floor.js";
import { change, request, type } from "./game.js";
import { spelt } from "./state.js";
import { action } from "./widgets.js";

const SIZE = 12;

let seed = 1;
let shown = "";

/**
 * @param {import("./document.js").Document} map
 * @returns {Promise<void>}
 */
async function makeDungeon(map) {
  const id = spelt(map.key, map.area);
  const { ok, made } = await change("create", { kind: "dungeon", area: map.area, argument: id });
  if (ok) {
    await change("save", { ...made, was: {}, now: { floors: [{ map: id }] }, argument: "floors" });
  }
}

/**
 * @param {import("./document.js").Document} map
 * @returns {Promise<void>}
 */
async function draw(map) {
  const { rows = [""], symbols = {}, left_out: leftOut, dungeon } = await request("layout", { ...map.named, seed });
  const canvas = Object.assign(byId("layout"), { width: rows[0].length * SIZE, height: rows.length * SIZE });
  const pen = /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (canvas).getContext("2d"));
  const sorts = new Map(Object.entries(symbols).map(([is, symbol]) => [symbol, is]));
  rows.forEach((/** @type {string} */ row, /** @type {number} */ y) => Array.from(row).forEach((symbol, x) =>
    paintTile(pen, { x, y }, SIZE, TILES[sorts.get(symbol) || ""] || [TILES.door[0], symbol])));
  const lost = leftOut ? ` ${leftOut} tiles cannot be reached, and are left out.` : "";
  byId("layout-note").textContent = `With seed ${seed}.${lost}`;
  byId("layout-actions").replaceChildren(
    action("Another seed", () => {
      seed++;
      draw(map);
    }),
    dungeon ? action("Go in", () => type(`delve ${dungeon.key} seed ${seed}`))
      : action("Make a dungeon of it", () => makeDungeon(map)));
}

/**
 * @param {import("./document.js").Document} map
 * @returns {void}
 */
export function showLayout(map) {
  const now = JSON.stringify([map.key, map.source, map.users]);
  if (now !== shown) {
    shown = now;
    draw(map);
  }
}
