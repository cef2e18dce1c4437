// Draws the signs of Mudkiln.Map, which are those of the `map` command, as shapes.

import { byId } from "./dom.js";

// A sign's width and height.
const ACROSS = 10;
const DOWN = 20;

/** @type {Record<string, number[][]>} each stroke's reach from the middle of its sign */
const WAYS = { "-": [[1, 0]], "|": [[0, 1]], "/": [[1, -1]], "\\": [[1, 1]], "X": [[1, 1], [1, -1]] };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 * @returns {SVGElement}
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.textContent = text;
  return element;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} kind
 * @returns {SVGElement}
 */
function square(x, y, size, kind) {
  return shape("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 3, class: kind });
}

/**
 * @param {string} sign
 * @param {number} x
 * @param {number} y
 * @returns {SVGElement[]}
 */
function mark(sign, x, y) {
  if (sign === "@") {
    return [shape("circle", { cx: x, cy: y, r: 7, class: "you" })];
  }
  return " .#".includes(sign) ? [] : [shape("text", { x, y, class: sign === "?" ? "unexplored" : "" }, sign)];
}

/**
 * @param {string[]} signs a row
 * @param {number} column
 * @param {number} y
 * @param {boolean} tiled
 * @returns {SVGElement[]}
 */
function shapesOf(signs, column, y, tiled) {
  const sign = signs[column];
  const x = column * ACROSS;
  if (tiled) {
    const ground = " ?".includes(sign) ? [] : [square(x, y, DOWN - 1, sign === "#" ? "wall" : "floor")];
    return [...ground, ...mark(sign, x, y)];
  }
  if (signs[column - 1] === "[" && signs[column + 1] === "]") {
    return [square(x, y, 24, "room"), ...mark(sign, x, y)];
  }
  const strokes = (WAYS[sign] || []).map(([across, down]) =>
    shape("line", { x1: x - 8 * across, y1: y - 8 * down, x2: x + 8 * across, y2: y + 8 * down }));
  return strokes.length > 0 || "[]".includes(sign) ? strokes : mark(sign, x, y);
}

/**
 * @param {{tiled: boolean, rows: string[]}} plan
 * @returns {void}
 */
export function drawMap({ tiled, rows }) {
  const grid = rows.map((row) => Array.from(row));
  const view = byId("map");
  view.setAttribute("viewBox", [-14, -14, (grid[0].length - 1) * ACROSS + 28, (grid.length - 1) * DOWN + 28].join(" "));
  view.replaceChildren(...grid.flatMap((signs, row) =>
    signs.flatMap((_, column) => shapesOf(signs, column, row * DOWN, tiled))));
}
