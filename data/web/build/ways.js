// The ways out of the room that is open. Unlike its `exits` field, these change both sides at once.

import { byId, make, refill } from "../dom.js";
import { change } from "./game.js";
import { askReference, findOrMake } from "./picker.js";
import { BEARINGS } from "./plan.js";
import { open, spelt, state } from "./state.js";
import { action, chooser, menu } from "./widgets.js";

const DOORS = [["", "no door"], ["open", "open"], ["closed", "closed"], ["locked", "locked…"]];

/**
 * @param {string} key a room's
 * @param {string} argument a line of the room editor's
 * @returns {Promise<boolean>}
 */
async function edit(key, argument) {
  return (await change("exit", { kind: "room", key, argument })).ok;
}

/**
 * @param {string} key
 * @param {string} way
 * @param {import("./plan.js").Exit} exit
 * @param {string} door
 * @returns {Promise<boolean>}
 */
async function setDoor(key, way, exit, door) {
  const question = "Which item is its key? An id that is new makes one.";
  const lock = door === "locked" ? await askReference(question, "item", state.area, spelt(exit.lock || "")) : "";
  if (lock === null || (lock && !await findOrMake("item", state.area, lock))) {
    return false;
  }
  const parts = [!exit.door && "door on", lock && `key ${lock}`, `state ${door}`];
  return edit(key, `${way} ${parts.filter(Boolean).join(", ")}`);
}

/**
 * @param {import("./plan.js").Placed | undefined} room
 * @param {import("./plan.js").Plan} plan
 * @param {(from: import("./plan.js").Placed, way: string) => unknown} dig
 * @returns {void}
 */
export function showWays(room, plan, dig) {
  const panel = byId("ways");
  const mine = Boolean(state.open && state.open.mine);
  const nameOf = (/** @type {string} */ key) => (plan.byKey.get(key) || { name: key }).name;
  const exits = Object.entries(room ? room.exits : {});
  const drawn = JSON.stringify(room ? [room.key, exits, exits.map(([, { key }]) => nameOf(key)), mine] : "");
  if (panel.dataset.drawn === drawn) {
    return;
  }
  panel.dataset.drawn = drawn;
  if (!room) {
    panel.replaceChildren();
    return;
  }
  const rows = exits.map(([way, exit]) => {
    const doors = chooser(`The door ${way}`, DOORS, exit.door || "", async (door) => {
      if (!await (door ? setDoor(room.key, way, exit, door) : edit(room.key, `${way} door off`))) {
        doors.value = exit.door || "";
      }
    });
    const name = exit.kind === "room" ? nameOf(exit.key) : `${exit.kind} ${spelt(exit.key)}`;
    const target = action(name, () => open(exit));
    target.title = name;
    target.className = "link grow";
    return make("div", "row", make("b", "way", way), target, ...(mine && way in BEARINGS ? [
      doors,
      action("×", () => edit(room.key, `${way} delete`), `Remove the way ${way}`),
    ] : []));
  });
  const free = Object.keys(BEARINGS).filter((way) => !room.exits[way]).map((way) => [way]);
  const linker = menu("Link to a room", "Link…", free, async (way) => {
    const id = await askReference(`Which room is ${way} from here? Type some of its name or id.`, "room", state.area);
    if (id) {
      edit(room.key, `${way} link ${id.includes(":") ? id : `${state.area}:${id}`}`);
    }
  });
  const digger = menu("Dig a room", "Dig…", free, (way) => dig(room, way));
  const delver = menu("Lead into a dungeon", "Dungeon…", free, async (way) => {
    const id = await askReference(`Which dungeon is ${way} from here?`, "dungeon", state.area);
    if (id) {
      edit(room.key, `${way} dungeon ${id}`);
    }
  });
  refill(panel, [make("h3", "", "Ways"), ...rows, ...(mine ? [make("div", "row", digger, linker, delver)] : [])]);
}
