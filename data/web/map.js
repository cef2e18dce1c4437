// Draws Mudkiln.Map. Each room is a button that travels there; the arrow keys move among them.

import { button, byId, make, refill, shape } from "./dom.js";
import { t } from "./language.js";

/**
 * @typedef {import("./parts.js").Command} Command
 * @typedef {{num: number, name: string, x: number, y: number, sign: string, ways?: Record<string, string>}} Place
 * @typedef {{tiled: boolean, rows: string[], rooms: Place[], key: {sign: string, meaning: string}[]}} Plan
 * @typedef {{x: number, y: number}} Size
 */

// How far apart rooms and tiles are, in pixels. style.css has their sizes.
const ROOM_PITCH = { x: 92, y: 62 };
const TILE_PITCH = { x: 24, y: 24 };

// How many squares there are on each side of the player's, and so at the edge of the picture.
const ROOM_REACH = { x: 3.7, y: 3.7 };
const TILE_REACH = { x: 7.5, y: 6.5 };

/** @type {Record<string, number[]>} */
const BEARINGS = {
  north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0],
  northeast: [1, -1], northwest: [-1, -1], southeast: [1, 1], southwest: [-1, 1],
};

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** @returns {Record<string, string>} what the signs that any map may have stand for */
function meanings() {
  return { "?": t("unexplored"), "+": t("door"), "<": t("way up"), ">": t("way down"), "$": t("shop") };
}

/**
 * An exit is a line to halfway, so one with no way back is seen to stop there. One that leads
 * elsewhere than the next square stops short.
 * @param {Place} place
 * @param {Place[]} places
 * @returns {SVGElement[]}
 */
function waysOf({ x, y, ways = {} }, places) {
  return Object.entries(ways).flatMap(([direction, way]) => {
    const [across, down] = BEARINGS[direction];
    const unexplored = places.some((other) => other.x === x + across && other.y === y + down && !other.name);
    const reach = way === "elsewhere" ? 0.45 : unexplored ? 0.8 : 0.5;
    const [x1, y1] = [x * ROOM_PITCH.x, y * ROOM_PITCH.y];
    const at = (/** @type {number} */ share) => [x1 + across * share * ROOM_PITCH.x, y1 + down * share * ROOM_PITCH.y];
    const [[x2, y2], [doorX, doorY]] = [at(reach), at(0.5)];
    const ends = {
      open: [],
      closed: [shape("rect", { x: doorX - 4, y: doorY - 4, width: 8, height: 8, class: "door" })],
      elsewhere: [shape("circle", { cx: x2, cy: y2, r: 3.5, class: "elsewhere" })],
    };
    return [shape("line", { x1, y1, x2, y2, class: way }), ...ends[/** @type {keyof ends} */ (way)]];
  });
}

/**
 * What is beside the explored tiles: walls, doors and ways on.
 * @param {Plan} plan
 * @returns {SVGElement[]}
 */
function edgesOf({ rows, rooms }) {
  const explored = new Set(rooms.map(({ x, y }) => `${x} ${y}`));
  return rows.flatMap((row, line) => Array.from(row).flatMap((sign, column, signs) => {
    const [across, down] = [(column - (signs.length - 1) / 2) / 2, line - (rows.length - 1) / 2];
    const [x, y] = [across * TILE_PITCH.x, down * TILE_PITCH.y];
    if (sign === " " || explored.has(`${across} ${down}`)) {
      return [];
    }
    return sign === "#"
      ? [shape("rect", { x: x - 12, y: y - 12, width: TILE_PITCH.x, height: TILE_PITCH.y, class: "wall" })]
      : [shape("text", { x, y, class: sign === "?" ? "unexplored" : "door" }, sign)];
  }));
}

/**
 * @param {Place} place
 * @param {Plan} plan
 * @returns {string} for one who cannot see it
 */
function describe({ name, x, y, sign }, plan) {
  const bearing = [
    y < 0 && t("$1 north", -y), y > 0 && t("$1 south", y), x < 0 && t("$1 west", -x), x > 0 && t("$1 east", x),
    !x && !y && t("where you are"),
  ];
  const own = plan.key.find((each) => each.sign === sign);
  return [name, own ? own.meaning : meanings()[sign], ...bearing].filter(Boolean).join(", ");
}

/**
 * @param {Place} place
 * @param {Plan} plan
 * @param {Size} pitch
 * @param {Command} command
 * @returns {HTMLElement}
 */
function buttonFor(place, plan, pitch, command) {
  const { num, name, x, y, sign } = place;
  const here = x === 0 && y === 0;
  const travel = () => command(`travel #${num}`, name ? t("travel to $1", name) : t("travel to the unexplored"));
  const element = button("", here ? () => command("look", t("look")) : travel);
  element.classList.add(plan.tiled ? "tile" : name ? "room" : "unexplored");
  element.classList.toggle("you", here);
  element.append(make("b", "", " .@".includes(sign) ? "" : sign), make("span", "", plan.tiled ? "" : name));
  Object.assign(element.dataset, { key: `${x} ${y}`, x, y });
  Object.assign(element.style, { left: `calc(50% + ${x * pitch.x}px)`, top: `calc(50% + ${y * pitch.y}px)` });
  element.tabIndex = here ? 0 : -1;
  element.title = describe(place, plan);
  element.setAttribute("aria-label", element.title);
  return element;
}

/**
 * @param {Plan} plan
 * @returns {HTMLElement[]} what is in the picture, and nothing else
 */
function keyOf({ tiled, rows, rooms, key }) {
  const drawn = rows.join("");
  const ways = rooms.flatMap((room) => Object.values(room.ways || {}));
  const signs = Object.entries(meanings()).filter(([sign]) => drawn.includes(sign) && (tiled || sign !== "+"));
  const entries = [
    ["you", "", t("you")],
    ...(tiled ? [["wall", "", t("wall")]] : []),
    ...(ways.includes("closed") ? [["door", "", t("closed door")]] : []),
    ...(ways.includes("elsewhere") ? [["elsewhere", "", t("leads elsewhere")]] : []),
    ...signs.map(([sign, meaning]) => [sign === "?" ? "unexplored" : "", sign, meaning]),
    ...key.map(({ sign, meaning }) => ["", sign, meaning]),
  ];
  return entries.map(([kind, sign, meaning]) => make("li", "", make("b", kind, sign), ` ${meaning}`));
}

/** @returns {void} */
function centre() {
  const frame = byId("frame");
  frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
}

/**
 * @param {Plan} plan
 * @param {Command} command
 * @returns {void}
 */
export function drawMap(plan, command) {
  const [pitch, reach] = plan.tiled ? [TILE_PITCH, TILE_REACH] : [ROOM_PITCH, ROOM_REACH];
  const [width, height] = [2 * reach.x * pitch.x, 2 * reach.y * pitch.y];
  const hadFocus = byId("map").contains(document.activeElement);
  Object.assign(byId("map").style, { width: `${width}px`, height: `${height}px` });
  byId("ways").setAttribute("viewBox", [-width / 2, -height / 2, width, height].join(" "));
  const lines = plan.tiled ? edgesOf(plan) : plan.rooms.flatMap((room) => waysOf(room, plan.rooms));
  byId("ways").replaceChildren(...lines);
  refill(byId("places"), plan.rooms.map((place) => buttonFor(place, plan, pitch, command)));
  byId("key").replaceChildren(...keyOf(plan));
  if (hadFocus) {
    /** @type {HTMLElement} */ (byId("places").querySelector(".you")).focus();
  }
  centre();
}

/**
 * Goes to the room that is most nearly in an arrow's direction.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function moveFocus(event) {
  if (!(event.key in ARROWS)) {
    return;
  }
  const [across, down] = ARROWS[event.key];
  const from = /** @type {HTMLElement} */ (event.target).dataset;
  const ranked = Array.from(byId("places").querySelectorAll("button"), (each) => {
    const [x, y] = [Number(each.dataset.x) - Number(from.x), Number(each.dataset.y) - Number(from.y)];
    return { each, ahead: x * across + y * down, aside: Math.abs(x * down + y * across) };
  }).filter(({ ahead }) => ahead > 0).sort((one, other) => one.ahead - other.ahead + 2 * (one.aside - other.aside));
  if (ranked.length > 0) {
    ranked[0].each.focus();
  }
  event.preventDefault();
}

byId("places").addEventListener("keydown", moveFocus);
new ResizeObserver(centre).observe(byId("frame"));
