// Lists of definitions, by kind; and what `check` finds in the area.

import { byId, make, refill } from "../dom.js";
import { request, tell } from "./game.js";
import { create, list, open, page, spelt, state } from "./state.js";
import { action, fillSelect, inputById } from "./widgets.js";

/** @typedef {import("./document.js").Finding & {definition: string}} Finding */

const MOST_SHOWN = 300;

/** @type {import("./game.js").Named[]} */
let entries = [];

/**
 * The game checks a slice at each request, so that others have their turns.
 * @param {() => boolean} wanted whether to go on
 * @returns {Promise<Finding[]>}
 */
export async function check(wanted) {
  const { area } = state;
  let reply = await request("check", { area });
  const findings = reply.findings || [];
  while (reply.cursor && wanted()) {
    reply = await request("check", { area, cursor: reply.cursor });
    findings.push(...(reply.findings || []));
  }
  return findings;
}

/** @returns {Promise<void>} */
async function showFindings() {
  tell("Checking…");
  const findings = await check(() => true);
  tell(findings.length > 0 ? `The check has found ${findings.length}.` : "The check has found nothing wrong.");
  byId("findings").replaceChildren(...findings.map(({ severity, definition, field, cause }) => {
    const [kind, key] = definition.split(" ");
    const subject = key ? [action(definition, () => open({ kind, key }))] : [];
    return make("li", `finding ${severity}`, ...subject, ` ${field ? `${field}: ` : ""}${cause}`);
  }));
}

/** @returns {void} */
function draw() {
  const wanted = inputById("filter").value.trim().toLowerCase();
  const fitting = entries.filter(({ key, name }) => `${spelt(key)} ${name}`.toLowerCase().includes(wanted));
  const rows = fitting.slice(0, MOST_SHOWN).map((entry) => {
    const row = action(entry.name || spelt(entry.key), () => open(entry));
    row.append(make("small", "", spelt(entry.key)));
    row.dataset.key = entry.key;
    const isOpen = Boolean(state.open && state.open.key === entry.key && state.open.kind === entry.kind);
    row.setAttribute("aria-current", String(isOpen));
    return make("li", "", row);
  });
  const more = fitting.length - rows.length;
  if (more > 0 || rows.length === 0) {
    rows.push(make("li", "hint", more > 0 ? `And ${more} more; type to narrow them.` : "There are none."));
  }
  refill(byId("entries"), rows);
}

/** @returns {Promise<void>} */
export async function showCatalogue() {
  if (!inputById("kind").value) {
    const kinds = state.tables.kinds.map(({ name, plural }) => [name, plural.replace("_", " ")]);
    fillSelect(byId("kind"), kinds.sort(), "item");
  }
  entries = await list(inputById("kind").value, inputById("scope").value === "area" ? state.area : "");
  draw();
}

byId("kind").addEventListener("change", showCatalogue);
byId("scope").addEventListener("change", showCatalogue);
byId("filter").addEventListener("input", draw);
byId("new").addEventListener("click", () => create(inputById("kind").value, inputById("scope").value === "game"));
byId("check").addEventListener("click", showFindings);
page.addEventListener("shown", () => {
  const current = byId("entries").querySelector("[aria-current=true]");
  if (state.open && (!current || /** @type {HTMLElement} */ (current).dataset.key !== state.open.key)) {
    draw();
  }
});
