// The area as a map: one level at a time, to be dug, linked and searched.

import { byId, refill, shape } from "../dom.js";
import { change, game, request, tell } from "./game.js";
import { BEARINGS, Plan } from "./plan.js";
import { create, open, openNew, page, spelt, state } from "./state.js";
import { showWays } from "./ways.js";
import { clipped, inputById, toggle } from "./widgets.js";

/** @typedef {import("./plan.js").Placed} Placed */

// How far apart rooms are and how large, in pixels; and the squares left free round the map.
const PITCH = { x: 144, y: 96 };
const SIZE = { x: 108, y: 56 };
const MARGIN = 4;
const LEGIBLE_ZOOM = 0.4;
const WHO_INTERVAL = 2000;

/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west", PageUp: "up", PageDown: "down",
};

const svg = byId("rooms");
const sheet = byId("sheet");
const layers = {
  exits: shape("g", { class: "exits", "aria-hidden": "true" }),
  rooms: shape("g", {}),
  marks: shape("g", { "aria-hidden": "true" }),
  labels: shape("g", { class: "labels", "aria-hidden": "true" }),
  people: shape("g", { "aria-hidden": "true" }),
};
/** @type {Map<string, SVGElement[]>} what is drawn for each room, by its looks */
const shapes = new Map();
/** @type {{area: string, done: Promise<void>} | null} a request for the rooms that no edit has outdated */
let fetching = null;
let plan = new Plan([]);
let drawn = "";
let level = 0;
let zoom = 1;
let bounds = { left: 0, top: 0, width: 1, height: 1 };
let lastChosen = "";
/** The sheet's size, which is none while it is hidden; and the window's height. */
let lastSize = { width: 0, height: 0, windowHeight: 0 };
/** @type {Placed | undefined} */
let dragged;
/** The way whose + is held down. A save may draw that again meanwhile, and then it gets no click. */
let pressed = "";

/** @returns {Placed | undefined} */
function chosen() {
  return state.open && state.open.kind === "room" ? plan.byKey.get(state.open.key) : undefined;
}

/**
 * @param {string} name
 * @returns {string[]} two short lines at most
 */
function linesOf(name) {
  const [, first, rest] = /^(.{1,15})(?:\s+|$)(.*)/.exec(name) || ["", name, ""];
  return [clipped(first, 15), clipped(rest, 15)].filter(Boolean);
}

/**
 * @param {Placed} room
 * @returns {SVGElement}
 */
function roomShape(room) {
  const count = (/** @type {string} */ kind) =>
    room.spawns.filter((spawn) => spawn.kind === kind).reduce((sum, spawn) => sum + spawn.count, 0);
  const signs = [count("mobile") && `☻${count("mobile")}`, count("item") && `◆${count("item")}`, room.uses.shop && "$",
    room.exits.up && "▲", room.exits.down && "▼"].filter(Boolean);
  const spawns = room.spawns.map(({ name, count: many }) => `${many} × ${name}`);
  const words = [`${room.name} (${spelt(room.key)})`, ...spawns];
  const group = shape("g", { id: `room-${room.key}`, class: "room", role: "option",
    transform: `translate(${room.x * PITCH.x} ${room.y * PITCH.y})` });
  const lines = linesOf(room.name);
  const top = (signs.length > 0 ? 2 : 11) - 7 * lines.length;
  group.dataset.key = room.key;
  group.append(shape("title", {}, words.join("\n")),
    shape("rect", { x: -SIZE.x / 2, y: -SIZE.y / 2, width: SIZE.x, height: SIZE.y, rx: 7 }),
    ...lines.map((line, place) => shape("text", { y: top + 14 * place }, line)),
    shape("text", { y: 19, class: "signs" }, signs.join("  ")));
  return group;
}

/**
 * An exit that does not run straight to its room is dashed, and one that leaves the level or the
 * area is a stub.
 * @param {Placed} room
 * @returns {SVGElement[]}
 */
function exitShapes(room) {
  return Object.entries(room.exits).flatMap(([way, exit]) => {
    const [across, down, up] = BEARINGS[way] || [0, 0, 0];
    const to = exit.kind === "room" ? plan.byKey.get(exit.key) : undefined;
    const onLevel = to && to.z === room.z;
    const [x, y] = [room.x * PITCH.x, room.y * PITCH.y];
    const [portX, portY] = [x + across * (SIZE.x / 2 + 9), y + down * (SIZE.y / 2 + 9)];
    if (!onLevel && (up || !(across || down))) {
      return [];
    }
    const straight = to && Math.sign(to.x - room.x) === across && Math.sign(to.y - room.y) === down;
    const back = to && Object.values(to.exits).some(({ key }) => key === room.key);
    const end = onLevel ? `${to.x * PITCH.x} ${to.y * PITCH.y}` : `${portX + across * 14} ${portY + down * 14}`;
    const kinds = [onLevel ? (straight ? "" : "bent") : "away", exit.hidden && "hidden", onLevel && !back && "one-way"];
    const course = `M${x} ${y} ${straight && onLevel ? "" : `L${portX} ${portY}`} L${end}`;
    const door = { x: portX - 5, y: portY - 5, width: 10, height: 10, class: `door ${exit.door}` };
    return [
      shape("path", { d: course, class: kinds.filter(Boolean).join(" ") }),
      ...(exit.door ? [shape("rect", door)] : []),
    ];
  });
}

/**
 * Names where each exit that leaves the area leads, at the end of its stub. If a room is there, the
 * name goes over or under its own room, with an arrow.
 * @param {Placed} room
 * @returns {SVGElement[]}
 */
function labelShapes(room) {
  return Object.entries(room.exits).flatMap(([way, { kind, key }]) => {
    const [across, down] = BEARINGS[way] || [0, 0];
    if ((kind === "room" && plan.byKey.has(key)) || !(across || down)) {
      return [];
    }
    const [x, y] = [room.x * PITCH.x + across * (SIZE.x / 2 + 9), room.y * PITCH.y + 4];
    if (!down && plan.at(room.x + across, room.y, room.z)) {
      const [anchor, text] = across > 0 ? ["end", `${key} →`] : ["start", `← ${key}`];
      return [shape("text", { x, y: y - across * (SIZE.y / 2 + 13), "text-anchor": anchor }, text)];
    }
    const place = { x: x + across * 18, y: y + down * (SIZE.y / 2 + 31) };
    const anchor = ["end", "middle", "start"][across + 1];
    return [shape("text", { ...place, "text-anchor": anchor }, key)];
  });
}

/**
 * @param {Placed} room
 * @param {string} way
 * @param {(made: import("./game.js").Named) => void} show
 * @returns {Promise<void>}
 */
async function dig(room, way, show = openNew) {
  const { ok, made } = await change("dig", { kind: "room", key: room.key, argument: way });
  if (ok) {
    await showMap();
    show(made);
  }
}

/**
 * @param {Placed} room
 * @returns {SVGElement[]} a + in each free square beside it
 */
function handlesOf(room) {
  return Object.entries(BEARINGS).filter(([way, [across, down, up]]) =>
    !up && !room.exits[way] && !plan.at(room.x + across, room.y + down, room.z)).map(([way, [across, down]]) => {
    const place = `translate(${(room.x + 0.66 * across) * PITCH.x} ${(room.y + 0.66 * down) * PITCH.y})`;
    const handle = shape("g", { class: "dig", transform: place });
    handle.dataset.way = way;
    handle.append(shape("title", {}, `Dig ${way}`), shape("circle", { r: 13 }), shape("text", { y: 5 }, "+"));
    return handle;
  });
}

/**
 * @param {Placed} room
 * @param {boolean} always even if it is in view
 * @returns {void}
 */
function scrollTo(room, always) {
  const [x, y] = [(room.x * PITCH.x - bounds.left) * zoom, (room.y * PITCH.y - bounds.top) * zoom];
  const [across, down] = [sheet.clientWidth / 2, sheet.clientHeight / 2];
  const inView = Math.abs(x - sheet.scrollLeft - across) <= across - PITCH.x * zoom
    && Math.abs(y - sheet.scrollTop - down) <= down - PITCH.y * zoom;
  if (always || !inView) {
    sheet.scrollTo(x - across, y - down);
  }
}

/**
 * At a new width the open room goes to the middle; otherwise what was there stays there. When only
 * the status line has grown, nothing moves under the pointer.
 * @returns {void}
 */
function recentre() {
  const [room, before] = [chosen(), lastSize];
  const { clientWidth: width, clientHeight: height } = sheet;
  lastSize = { width, height, windowHeight: innerHeight };
  if (width !== before.width && room && room.z === level) {
    scrollTo(room, before.width > 0);
  } else if (before.width > 0 && (width !== before.width || innerHeight !== before.windowHeight)) {
    sheet.scrollBy((before.width - width) / 2, (before.height - height) / 2);
  }
}

/** @returns {Placed[]} the rooms that the search finds */
function found() {
  const wanted = inputById("map-search").value.trim().toLowerCase();
  return Array.from(plan.byKey.values()).filter(({ key, name, spawns }) =>
    wanted && [spelt(key), name, ...spawns.map((spawn) => spawn.name)].join(" ").toLowerCase().includes(wanted));
}

/** @returns {void} */
function drawMarks() {
  const room = chosen();
  const matches = new Set(found().map(({ key }) => key));
  for (const each of /** @type {HTMLCollectionOf<SVGElement>} */ (layers.rooms.children)) {
    const key = each.getAttribute("data-key") || "";
    const selected = String(room !== undefined && key === room.key);
    each.classList.toggle("found", matches.has(key));
    if (each.getAttribute("aria-selected") !== selected) {
      each.setAttribute("aria-selected", selected);
    }
  }
  const here = room && room.z === level ? room : undefined;
  layers.marks.replaceChildren(...(here && state.open && state.open.mine ? handlesOf(here) : []));
  if (here) {
    svg.setAttribute("aria-activedescendant", `room-${here.key}`);
  } else {
    svg.removeAttribute("aria-activedescendant");
  }
}

/**
 * What is under the middle of the view stays there.
 * @param {number} factor by which the zoom changes
 * @returns {void}
 */
function fit(factor = 1) {
  const rooms = Array.from(plan.byKey.values());
  const [xs, ys] = [[0, ...rooms.map(({ x }) => x)], [0, ...rooms.map(({ y }) => y)]];
  const middle = [
    (sheet.scrollLeft + sheet.clientWidth / 2) / zoom + bounds.left,
    (sheet.scrollTop + sheet.clientHeight / 2) / zoom + bounds.top,
  ];
  // The sheet grows by whole margins, since all that is on it is then laid out again.
  const edge = (/** @type {number} */ furthest) => (Math.ceil(furthest / MARGIN) + 1) * MARGIN;
  const [left, top] = [-edge(-Math.min(...xs)) * PITCH.x, -edge(-Math.min(...ys)) * PITCH.y];
  zoom = Math.max(0.15, Math.min(zoom * factor, 2));
  const [right, bottom] = [edge(Math.max(...xs)) * PITCH.x, edge(Math.max(...ys)) * PITCH.y];
  bounds = { left, top, width: right - left, height: bottom - top };
  svg.classList.toggle("far", zoom < LEGIBLE_ZOOM);
  svg.setAttribute("viewBox", [left, top, bounds.width, bounds.height].join(" "));
  Object.assign(svg.style, { width: `${bounds.width * zoom}px`, height: `${bounds.height * zoom}px` });
  sheet.scrollTo((middle[0] - left) * zoom - sheet.clientWidth / 2, (middle[1] - top) * zoom - sheet.clientHeight / 2);
}

/**
 * @param {Placed} room
 * @returns {string} all that its shapes, and those of its exits, depend on
 */
function looksOf(room) {
  const beyond = Object.values(room.exits).map(({ key }) => {
    const to = plan.byKey.get(key);
    return to && [to.x, to.y, to.z, Object.values(to.exits).some((back) => back.key === room.key)];
  });
  const neighbours = [-1, 1].map((across) => Boolean(plan.at(room.x + across, room.y, room.z)));
  return JSON.stringify([room, beyond, neighbours]);
}

/**
 * Only those that have changed are drawn again.
 * @param {Placed[]} rooms
 * @returns {void}
 */
function drawRooms(rooms) {
  const wanted = new Map(rooms.map((room) => [looksOf(room), room]));
  for (const [looks, elements] of shapes) {
    if (!wanted.delete(looks)) {
      elements.forEach((element) => element.remove());
      shapes.delete(looks);
    }
  }
  for (const [looks, room] of wanted) {
    const [exits, labels] = [exitShapes(room), labelShapes(room)];
    layers.exits.append(...exits);
    layers.labels.append(...labels);
    shapes.set(looks, [layers.rooms.appendChild(roomShape(room)), ...exits, ...labels]);
  }
}

/**
 * @param {number} wanted a level
 * @returns {void}
 */
function draw(wanted) {
  const all = Array.from(plan.byKey.values());
  const levels = Array.from(new Set(all.map(({ z }) => z))).sort((one, other) => one - other);
  level = levels.includes(wanted) ? wanted : 0;
  const rooms = all.filter(({ z }) => z === level);
  byId("no-rooms").hidden = all.length > 0;
  drawRooms(rooms);
  const nameOf = (/** @type {number} */ z) => (z > 0 ? `+${z}` : z < 0 ? `−${-z}` : "ground");
  refill(byId("levels"), levels.length < 2 ? [] : levels.map((z) => toggle(nameOf(z), z === level, () => {
    draw(z);
    scrollTo(all.filter((room) => room.z === z)[0], false);
  })));
  fit();
  drawMarks();
  showWho();
}

/** @returns {Promise<void>} */
async function showWho() {
  if (byId("map").hidden || document.hidden) {
    return;
  }
  /** @type {{name: string, room: string}[]} */
  const players = (await request("who", { area: state.area })).players || [];
  layers.people.replaceChildren(...Array.from(new Set(players.map(({ room }) => room))).flatMap((key) => {
    const room = plan.byKey.get(key);
    const names = players.filter((player) => player.room === key).map(({ name }) => name).join(", ");
    if (!room || room.z !== level) {
      return [];
    }
    const corner = { x: room.x * PITCH.x - SIZE.x / 2, y: room.y * PITCH.y - SIZE.y / 2 - 5 };
    return [shape("text", { ...corner, class: "people" }, clipped(names, 30))];
  }));
}

/** @returns {void} */
function followChoice() {
  const room = chosen();
  showWays(room, plan, dig);
  if (room && room.key !== lastChosen && room.z !== level) {
    draw(room.z);
  }
  drawMarks();
  if (room && room.key !== lastChosen && !byId("map").hidden) {
    scrollTo(room, !lastChosen.startsWith(`${state.area}:`));
    lastChosen = room.key;
  }
}

/** @returns {Promise<void>} */
export function showMap() {
  if (!fetching || fetching.area !== state.area) {
    fetching = { area: state.area, done: fetchRooms() };
  }
  return fetching.done;
}

/** @returns {Promise<void>} */
async function fetchRooms() {
  const { rooms } = await request("rooms", { area: state.area });
  fetching = null;
  if (rooms && JSON.stringify(rooms) !== drawn) {
    const before = chosen();
    drawn = JSON.stringify(rooms);
    plan = new Plan(rooms);
    draw(level);
    const after = chosen();
    if (before && after) {
      sheet.scrollBy((after.x - before.x) * PITCH.x * zoom, (after.y - before.y) * PITCH.y * zoom);
    }
  }
  followChoice();
}

/**
 * @param {PointerEvent} event
 * @returns {Placed | undefined}
 */
function roomUnder({ clientX, clientY }) {
  const group = document.elementsFromPoint(clientX, clientY).map((each) => each.closest("#rooms .room")).find(Boolean);
  return plan.byKey.get((group && /** @type {SVGElement} */ (group).dataset.key) || "");
}

/**
 * @param {PointerEvent} event
 * @returns {string} that of the + there, if there is one
 */
function wayUnder({ clientX, clientY }) {
  const handle = document.elementsFromPoint(clientX, clientY).map((each) => each.closest("#rooms .dig")).find(Boolean);
  return handle instanceof SVGElement ? handle.dataset.way || "" : "";
}

/**
 * Links two rooms, by the free way that points most nearly from one to the other.
 * @param {Placed} from
 * @param {Placed} to
 * @returns {void}
 */
function link(from, to) {
  const aim = (/** @type {string} */ way) => {
    const [across, down] = BEARINGS[way];
    return (across * (to.x - from.x) + down * (to.y - from.y)) / Math.hypot(across, down);
  };
  const [way] = Object.keys(BEARINGS).filter((each) => !from.exits[each] && aim(each) > 0)
    .sort((one, other) => aim(other) - aim(one));
  if (way) {
    change("exit", { kind: "room", key: from.key, argument: `${way} link ${to.key}` });
  } else {
    tell(`${from.name} has no free way towards ${to.name}.`, true);
  }
}

/**
 * From a room, a drag draws a link; from anywhere else, it moves the sheet.
 * @param {PointerEvent} event
 * @returns {void}
 */
function drag(event) {
  if (dragged && event.buttons) {
    const { left, top } = svg.getBoundingClientRect();
    const end = `${(event.clientX - left) / zoom + bounds.left} ${(event.clientY - top) / zoom + bounds.top}`;
    const start = `${dragged.x * PITCH.x} ${dragged.y * PITCH.y}`;
    layers.marks.replaceChildren(shape("path", { d: `M${start} L${end}`, class: "linking" }));
  } else if (event.buttons && event.pointerType === "mouse") {
    sheet.scrollBy(-event.movementX, -event.movementY);
  }
}

/**
 * @param {PointerEvent} event
 * @returns {void}
 */
function drop(event) {
  const [from, to, way, room] = [dragged, roomUnder(event), pressed, chosen()];
  dragged = undefined;
  pressed = "";
  if (room && way && way === wayUnder(event)) {
    dig(room, way);
  } else if (from && to && from.key !== to.key) {
    link(from, to);
  } else if (from && to) {
    open({ kind: "room", key: to.key });
  }
  if (from) {
    drawMarks();
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function takeKey(event) {
  const way = KEYS[event.key];
  const room = chosen();
  const [first] = plan.byKey.values();
  const [across, down, up] = BEARINGS[way] || [];
  const next = room && way
    && (room.exits[way] ? plan.byKey.get(room.exits[way].key) : plan.at(room.x + across, room.y + down, room.z + up));
  if (event.key === "Enter") {
    /** @type {HTMLElement} */ (byId("form").querySelector("input, textarea") || svg).focus();
  } else if (!way) {
    return;
  } else if (room && event.shiftKey && !room.exits[way] && next) {
    change("exit", { kind: "room", key: room.key, argument: `${way} link ${next.key}` });
  } else if (room && event.shiftKey && !room.exits[way]) {
    dig(room, way, open);
  } else if (next || (!room && first)) {
    open({ kind: "room", key: (next || first).key });
  }
  event.preventDefault();
}

svg.append(...Object.values(layers));
svg.addEventListener("pointerdown", (event) => {
  dragged = roomUnder(event);
  pressed = wayUnder(event);
});
svg.addEventListener("pointermove", drag);
addEventListener("pointerup", drop);
svg.addEventListener("keydown", takeKey);
sheet.addEventListener("wheel", (event) => {
  if (event.ctrlKey) {
    event.preventDefault();
    fit(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  }
}, { passive: false });
byId("zoom-in").addEventListener("click", () => fit(1.3));
byId("zoom-out").addEventListener("click", () => fit(1 / 1.3));
byId("new-room").addEventListener("click", () => create("room"));
byId("map-search").addEventListener("input", drawMarks);
byId("map-search").addEventListener("keydown", ({ key }) => {
  const matches = key === "Enter" ? found() : [];
  const next = (matches.findIndex((room) => room === chosen()) + 1) % matches.length;
  if (key === "Enter") {
    tell(matches.length > 0 ? `${next + 1} of ${matches.length}; Enter goes to the next.` : "No room has that.");
  }
  if (matches.length > 0) {
    open({ kind: "room", key: matches[next].key });
  }
});
new ResizeObserver(recentre).observe(sheet);
game.addEventListener("edited", () => {
  fetching = null;
});
page.addEventListener("shown", followChoice);
setInterval(showWho, WHO_INTERVAL);
