// The tile painter, for the maps that dungeons' floors are drawn by. Each stroke is one edit.

import { byId, make, refill } from "../dom.js";
import { Floor, paintTile, subjectOf, TILES } from "./floor.js";
import { showLayout } from "./layout.js";
import { offerReferences } from "./picker.js";
import { create, list, open, page, spelt, state } from "./state.js";
import { readTiled, writeTiled } from "./tiled.js";
import { ask, chooser, fillSelect, inputById, toggle } from "./widgets.js";

/** @typedef {import("./floor.js").Cell} Cell */

const TOOLS = ["brush", "rectangle", "fill", "object", "region", "remove"];
const SIZE = 24;
const STEPS = new Map([["ArrowUp", [0, -1]], ["ArrowRight", [1, 0]], ["ArrowDown", [0, 1]], ["ArrowLeft", [-1, 0]]]);

const canvas = /** @type {HTMLCanvasElement} */ (byId("tiles"));
const reference = /** @type {HTMLInputElement} */ (make("input", ""));
const choice = { tool: "brush", tile: "floor", kind: "mobile" };
/** @type {import("./document.js").Document | null} */
let map = null;
/** @type {Floor | null} */
let floor = null;
/** @type {Cell} */
let cursor = { x: 0, y: 0 };
/** @type {Cell | null} where the stroke that is being made began */
let anchor = null;

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {{x: number, y: number, width: number, height: number}}
 */
function boxOf(from, to) {
  const [width, height] = [Math.abs(from.x - to.x) + 1, Math.abs(from.y - to.y) + 1];
  return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
}

/**
 * @param {import("./floor.js").Region} box a region, or an object
 * @returns {boolean}
 */
function isUnderCursor({ x = 0, y = 0, width = 1, height = 1 }) {
  return cursor.x >= x && cursor.x < x + width && cursor.y >= y && cursor.y < y + height;
}

/**
 * @param {Floor} drawn
 * @returns {void}
 */
function draw(drawn) {
  Object.assign(canvas, { width: drawn.width * SIZE, height: drawn.height * SIZE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const outline = (/** @type {import("./floor.js").Region} */ box, /** @type {string} */ colour) => {
    const { x = 0, y = 0, width = 1, height = 1 } = box;
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
    pen.strokeRect(x * SIZE, y * SIZE, width * SIZE - 1, height * SIZE - 1);
  };
  drawn.grid.forEach((row, y) => row.forEach((number, x) => {
    const { is, key } = drawn.meaningOf(number);
    paintTile(pen, { x, y }, SIZE, [TILES[is][0], key ? "=" : TILES[is][1]]);
  }));
  for (const { x = 0, y = 0, ...subject } of drawn.objects) {
    paintTile(pen, { x, y }, SIZE, ["#b0562a", (subjectOf(subject)[0] || "?")[0].toUpperCase()]);
  }
  drawn.regions.forEach((region) => outline(region, "#7fd3d0"));
  outline(anchor && choice.tool !== "brush" ? boxOf(anchor, cursor) : cursor, "#f0a050");
  const { is, key } = drawn.meaningOf(drawn.grid[cursor.y][cursor.x]);
  byId("cursor").textContent = [`${cursor.x}, ${cursor.y}: ${is}`, key && `locked by ${key}`,
    ...drawn.objects.filter(isUnderCursor).map((thing) => subjectOf(thing).join(" ")),
    ...drawn.regions.filter(isUnderCursor).map(({ name }) => name)].filter(Boolean).join("; ");
}

/**
 * @param {Record<string, unknown[]>} fields
 * @returns {void}
 */
function save(fields) {
  if (!map) {
    return;
  }
  for (const [name, value] of Object.entries(fields)) {
    map.set([name], value.length > 0 ? value : undefined);
  }
  map.save(...Object.keys(fields));
}

/**
 * @param {Floor} drawn
 * @returns {number} the tile that is chosen
 */
function ink(drawn) {
  return drawn.numberFor(choice.tile, choice.tile === "door" ? reference.value.trim() : "");
}

/**
 * @param {Cell} cell
 * @returns {void}
 */
function moveTo({ x, y }) {
  if (floor) {
    const from = cursor;
    cursor = { x: Math.max(0, Math.min(x, floor.width - 1)), y: Math.max(0, Math.min(y, floor.height - 1)) };
    if (anchor && choice.tool === "brush") {
      floor.line(from, cursor, ink(floor));
    }
    draw(floor);
  }
}

/** @returns {void} */
function begin() {
  anchor = map && map.mine ? cursor : null;
  moveTo(cursor);
}

/** @returns {Promise<void>} */
async function finish() {
  const [from, drawn] = [anchor, floor];
  anchor = null;
  if (!from || !drawn) {
    return;
  }
  const { objects, regions } = drawn;
  if (choice.tool === "object" && reference.value.trim()) {
    save({ objects: [...objects, { [choice.kind]: reference.value.trim(), ...cursor }] });
  } else if (choice.tool === "object") {
    reference.focus();
  } else if (choice.tool === "region") {
    const box = boxOf(from, cursor);
    const name = await ask("What the rooms of this region are called");
    if (name) {
      save({ regions: [...regions, { name, ...box }] });
    }
  } else if (choice.tool === "remove") {
    save(objects.some(isUnderCursor) ? { objects: objects.filter((each) => !isUnderCursor(each)) }
      : { regions: regions.filter((each) => !isUnderCursor(each)) });
  } else {
    if (choice.tool === "rectangle") {
      drawn.rectangle(from, cursor, ink(drawn));
    }
    if (choice.tool === "fill") {
      drawn.fill(cursor, ink(drawn));
    }
    save({ rows: drawn.rows, legend: drawn.legend });
  }
}

/**
 * @param {Partial<choice>} chosen
 * @returns {void}
 */
function choose(chosen) {
  Object.assign(choice, chosen);
  anchor = null;
  refill(byId("tools"), TOOLS.map((tool) => toggle(tool, tool === choice.tool, () => choose({ tool }))));
  const swatches = Object.entries(TILES).map(([tile, [colour]]) => {
    const swatch = toggle(tile, tile === choice.tile, () => choose({ tile }));
    swatch.style.borderLeft = `0.7rem solid ${colour}`;
    return swatch;
  });
  const placing = choice.tool === "object";
  const kinds = chooser("Kind of object", [["mobile"], ["item"], ["pool"], ["room"]], choice.kind,
    (kind) => choose({ kind }));
  const paints = TOOLS.indexOf(choice.tool) < TOOLS.indexOf("object");
  Object.assign(reference, { value: "", placeholder: placing ? "its id" : "its key, if it is locked" });
  reference.setAttribute("aria-label", reference.placeholder);
  const picker = [reference, offerReferences(reference, placing ? choice.kind : "item", state.area)];
  const advice = choice.tool === "region" ? "Drag out a rectangle, and name its rooms."
    : "Click an object or a region.";
  const inks = [...swatches, ...(choice.tile === "door" ? picker : [])];
  refill(byId("palette"), placing ? [kinds, ...picker] : paints ? inks : [make("span", "hint", advice)]);
}

/** @returns {void} */
function follow() {
  const opened = state.open && state.open.kind === "map" && state.open.exists ? state.open : null;
  byId("painter").classList.toggle("idle", !opened);
  inputById("floor").value = opened ? opened.key : "";
  if (opened && opened !== map) {
    choose({});
  }
  map = opened;
  if (map && !anchor) {
    floor = new Floor(map);
    inputById("floor-width").value = String(floor.width);
    inputById("floor-height").value = String(floor.height);
    moveTo(cursor);
    showLayout(map);
  }
}

/** @returns {Promise<void>} */
export async function showPainter() {
  const maps = (await list("map")).map(({ key }) => [key, spelt(key)]);
  fillSelect(byId("floor"), [["", maps.length > 0 ? "Choose a floor…" : "No floor is drawn yet"], ...maps], "");
  follow();
}

/**
 * Space begins a stroke of the brush, a rectangle or a region, and Space again ends it.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function takeKey(event) {
  const step = STEPS.get(event.key);
  if (step) {
    moveTo({ x: cursor.x + step[0], y: cursor.y + step[1] });
  } else if (event.key === " " && anchor) {
    finish();
  } else if (event.key === " ") {
    begin();
    if (/fill|object|remove/.test(choice.tool)) {
      finish();
    }
  } else {
    return;
  }
  event.preventDefault();
}

/** @returns {void} */
function resize() {
  const [width, height] = ["floor-width", "floor-height"].map((id) => Math.floor(inputById(id).valueAsNumber));
  if (floor && width > 0 && height > 0) {
    floor.resize(Math.min(width, 200), Math.min(height, 200));
    save({ rows: floor.rows });
  }
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  anchor = null;
  moveTo({ x: Math.floor(event.offsetX / SIZE), y: Math.floor(event.offsetY / SIZE) });
  begin();
});
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  const cell = { x: Math.floor(offsetX / SIZE), y: Math.floor(offsetY / SIZE) };
  if (cell.x !== cursor.x || cell.y !== cursor.y) {
    moveTo(cell);
  }
});
canvas.addEventListener("pointerup", finish);
canvas.addEventListener("blur", finish);
canvas.addEventListener("keydown", takeKey);
byId("floor-width").addEventListener("change", resize);
byId("floor-height").addEventListener("change", resize);
byId("floor").addEventListener("change", () => {
  if (inputById("floor").value) {
    open({ kind: "map", key: inputById("floor").value });
  }
});
byId("new-floor").addEventListener("click", () => create("map"));
byId("save-tiled").addEventListener("click", () => {
  if (map) {
    writeTiled(new Floor(map), spelt(map.key));
  }
});
byId("open-tiled").addEventListener("click", () => byId("tiled-files").click());
byId("tiled-files").addEventListener("change", () => {
  if (map) {
    readTiled(map, Array.from(inputById("tiled-files").files || []));
  }
  inputById("tiled-files").value = "";
});
byId("painter").addEventListener("dragover", (event) => event.preventDefault());
byId("painter").addEventListener("drop", (event) => {
  event.preventDefault();
  readTiled(map, Array.from(event.dataTransfer ? event.dataTransfer.files : []));
});
page.addEventListener("shown", follow);
