// Joins the views and the inspector to the game. The address says what is open, so Back works.

import { byId } from "../dom.js";
import { showCatalogue } from "./catalogue.js";
import { change, game, request, tell } from "./game.js";
import { showGraph } from "./graph.js";
import { showHistory } from "./history.js";
import { inspect } from "./inspector.js";
import { showMap } from "./map.js";
import { showPainter } from "./painter.js";
import { areaOf, create, list, page, state } from "./state.js";
import { fillSelect, inputById, settled } from "./widgets.js";

/** @type {Record<string, () => unknown>} */
const VIEWS = { map: showMap, catalogue: showCatalogue, graph: showGraph, painter: showPainter, history: showHistory };
const NEW_AREA = "+";

let view = "map";

/**
 * The map is kept up even while it is hidden, since a room's ways are taken from it.
 * @returns {Promise<unknown>}
 */
function showView() {
  return Promise.all(Array.from(new Set([showMap, VIEWS[view]]), (show) => show()));
}

/**
 * @param {Record<string, string>} parts of the address
 * @returns {Promise<void>}
 */
function go(parts) {
  const now = { area: state.area, view, ...(state.open && state.open.named), ...parts };
  history.pushState(null, "", `#${new URLSearchParams(now)}`);
  return follow();
}

/** @returns {Promise<void>} */
async function follow() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { area = state.area, view: wanted = view, kind, key } = address;
  const moved = area !== state.area || wanted !== view || byId(view).hidden;
  state.area = inputById("area").value = area;
  view = wanted in VIEWS ? wanted : view;
  for (const tab of byId("views").children) {
    const id = tab.getAttribute("aria-controls") || "";
    tab.setAttribute("aria-pressed", String(id === view));
    byId(id).hidden = id !== view;
  }
  const opening = kind && key ? inspect({ kind, key }) : null;
  await Promise.all([moved ? showView() : null, opening]);
}

/** @returns {Promise<string[]>} the keys of the builder's own areas */
async function showAreas() {
  const areas = await list("area");
  const options = [true, false].flatMap((own) => areas.filter(({ mine }) => mine === own)
    .map(({ key, name }) => [key, `${name} (${key}${own ? "" : "; not yours"})`]));
  fillSelect(byId("area"), [...options, ...(state.tables.admin ? [[NEW_AREA, "New area…"]] : [])], state.area);
  return areas.filter(({ mine }) => mine).map(({ key }) => key);
}

/**
 * Opens an area at its first room, or at itself if it has none.
 * @param {string} area
 * @returns {Promise<void>}
 */
async function openArea(area) {
  const [{ kind, key } = { kind: "area", key: area }] = await list("room", area);
  return go({ area, kind, key });
}

/** @returns {Promise<void>} */
async function refresh() {
  await Promise.all([showAreas(), state.open ? state.open.load() : null, showView()]);
}

/** @returns {Promise<void>} */
async function begin() {
  const { ok, kinds, shapes, api, admin, translates, here } = await request("tables");
  document.body.classList.toggle("ready", ok);
  byId("welcome").textContent = ok ? "" : "This account is not a builder's. An admin can make it one.";
  if (!ok) {
    return;
  }
  state.tables = { kinds, shapes, api, admin, translates };
  tell("");
  const own = await showAreas();
  if (state.open) {
    refresh();
  } else if (location.hash) {
    follow();
  } else {
    openArea(own.length === 0 || own.includes(here) ? here : own[0]);
  }
}

game.addEventListener("ready", begin);
game.addEventListener("edited", settled(() => {
  if (state.open) {
    refresh();
  }
}, 50));
game.addEventListener("lost", () =>
  tell("The link is lost. What you type is kept, and is saved once it is back.", true));
addEventListener("popstate", follow);
page.addEventListener("open", async (event) => {
  const { kind, key, isNew } = /** @type {CustomEvent} */ (event).detail;
  const area = ["room", "map", "area"].includes(kind) ? areaOf({ kind, key }) : state.area;
  await go({ area, kind, key, view: kind === "map" ? "painter" : view });
  const name = byId("form").querySelector("[data-key=name]");
  if (isNew && name instanceof HTMLInputElement) {
    name.focus();
    name.select();
  }
});
for (const tab of byId("views").children) {
  tab.addEventListener("click", () => go({ view: tab.getAttribute("aria-controls") || "" }));
}
byId("area").addEventListener("change", () => {
  const chosen = inputById("area").value;
  inputById("area").value = state.area;
  if (chosen === NEW_AREA) {
    create("area");
  } else {
    tell("");
    openArea(chosen);
  }
});
byId("undo").addEventListener("click", () => change("undo", {}));
byId("redo").addEventListener("click", () => change("redo", {}));
byId("show-game").addEventListener("click", () => {
  byId("show-game").setAttribute("aria-pressed", String(!document.body.classList.toggle("without-game")));
});
