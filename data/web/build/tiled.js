// Tiled's files. The game reads them, as `mudkiln import` does; the page writes them.

import { make } from "../dom.js";
import { paintTile, subjectOf, TILES } from "./floor.js";
import { request, tell } from "./game.js";
import { create, state } from "./state.js";

const SIZE = 32;
const FIELDS = ["rows", "legend", "objects", "regions"];

/** @returns {Promise<import("./document.js").Document | null>} null if none is made */
async function newMap() {
  if (!await create("map") || !state.open) {
    return null;
  }
  const document = state.open;
  await document.load();
  return document;
}

/**
 * Puts a map in place of a floor's drawing, as one edit. Its tilesets may come with it.
 * @param {import("./document.js").Document | null} floor null to make one, once the map is read
 * @param {File[]} given
 * @returns {Promise<void>}
 */
export async function readTiled(floor, given) {
  const texts = given.filter(({ name }) => /\.(tm[jx]|ts[jx]|json|xml)$/i.test(name));
  const files = Object.fromEntries(await Promise.all(texts.map(async (file) => [file.name, await file.text()])));
  const name = Object.keys(files).find((each) => /<map\b|"layers"/.test(files[each])) || Object.keys(files)[0];
  if (!name) {
    tell("That is no file of Tiled's: a map ends in .tmx or .tmj.", true);
    return;
  }
  const subject = floor ? floor.named : { kind: "area", key: state.area };
  const { ok, said, source, findings = [] } = await request("tiled", { ...subject, name, files });
  const causes = new Set(findings.map((/** @type {{cause: string}} */ { cause }) => `${name}: ${cause}`));
  const notes = Array.from(causes).join("\n");
  if (!ok) {
    tell(notes || said, true);
    return;
  }
  const document = floor || await newMap();
  if (!document) {
    return;
  }
  FIELDS.forEach((field) => document.set([field], source[field]));
  if (await document.save(...FIELDS) && notes) {
    tell(`Saved, with these warnings:\n${notes}`);
  }
}

/**
 * @param {string} name
 * @param {string} address
 * @returns {void}
 */
function download(name, address) {
  Object.assign(make("a", ""), { download: name, href: address }).click();
}

/**
 * @param {string} name
 * @param {string | undefined} value
 * @returns {object[]}
 */
function property(name, value) {
  return value ? [{ name, type: "string", value }] : [];
}

/**
 * Saves a map, with its tileset embedded, and the tileset's picture.
 * @param {import("./floor.js").Floor} floor
 * @param {string} name
 * @returns {void}
 */
export function writeTiled(floor, name) {
  Object.keys(TILES).forEach((is) => floor.numberFor(is, ""));
  const numbers = Array.from(new Set([0, ...floor.legend.map(({ tile }) => tile), ...floor.grid.flat()]));
  const meanings = numbers.slice(1).map((number) => floor.meaningOf(number));
  const picture = Object.assign(document.createElement("canvas"), { width: meanings.length * SIZE, height: SIZE });
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  meanings.forEach(({ is, key }, x) => paintTile(pen, { x, y: 0 }, SIZE, [TILES[is][0], key ? "=" : TILES[is][1]]));
  const objects = [
    ...floor.objects.map(({ x = 0, y = 0, ...subject }) =>
      ({ name: subjectOf(subject)[1], point: true, x: (x + 0.5) * SIZE, y: (y + 0.5) * SIZE, width: 0, height: 0 })),
    ...floor.regions.map(({ name: title = "", description, x = 0, y = 0, width = 1, height = 1 }) => ({
      name: title, x: x * SIZE, y: y * SIZE, width: width * SIZE, height: height * SIZE,
      properties: property("description", description),
    })),
  ].map((object, place) => ({ ...object, id: place + 1, rotation: 0, visible: true }));
  const { width, height } = floor;
  const layer = { x: 0, y: 0, opacity: 1, visible: true };
  const tile = { tilewidth: SIZE, tileheight: SIZE };
  const data = floor.grid.flat().map((number) => numbers.indexOf(number));
  const map = {
    type: "map", version: "1.10", orientation: "orthogonal", renderorder: "right-down", infinite: false,
    width, height, ...tile, nextlayerid: 3, nextobjectid: objects.length + 1,
    layers: [
      { ...layer, id: 1, type: "tilelayer", name: "floor", width, height, data },
      { ...layer, id: 2, type: "objectgroup", name: "objects", objects },
    ],
    tilesets: [{
      ...tile, firstgid: 1, name, image: `${name}.png`, imagewidth: picture.width, imageheight: SIZE,
      columns: meanings.length, tilecount: meanings.length, margin: 0, spacing: 0,
      tiles: meanings.map(({ is, key }, id) => ({ id, type: is, properties: property("key", key) })),
    }],
  };
  download(`${name}.tmj`, URL.createObjectURL(new Blob([JSON.stringify(map)], { type: "application/json" })));
  download(`${name}.png`, picture.toDataURL());
}
