// What is open: its heading and buttons, what a player would read of it, its form and its users.

import { byId, make, refill } from "../dom.js";
import { Document, withDrafts } from "./document.js";
import { Form } from "./form.js";
import { change, type } from "./game.js";
import { open, page, spelt, state } from "./state.js";
import { action, ask } from "./widgets.js";

/** @type {Record<string, string>} the class for each letter of styled text */
const STYLES = {
  B: "sgr1", U: "sgr4",
  r: "sgr31", g: "sgr32", y: "sgr33", b: "sgr34", m: "sgr35", c: "sgr36", w: "sgr37", k: "sgr90",
};
const WAYS = ["north", "east", "south", "west", "up", "down", "northeast", "northwest", "southeast", "southwest"];
const [OPEN, CLOSE] = ["\x01", "\x02"];
const PIECES = new RegExp(`${OPEN}(?:#.{6}|.)|${CLOSE}|[^${OPEN}${CLOSE}]+`, "g");

/** The kind and key of what the Trace button is down for. */
let traced = "";

/**
 * @param {string} text in the game's own styles
 * @param {string} className
 * @returns {HTMLElement}
 */
function styled(text, className) {
  const spans = [make("div", className)];
  for (const piece of text.match(PIECES) || []) {
    if (piece === CLOSE) {
      spans.splice(Math.max(spans.length - 1, 1));
    } else if (piece.startsWith(OPEN)) {
      spans.push(spans[spans.length - 1].appendChild(make("span", STYLES[piece[1]] || "")));
      spans[spans.length - 1].style.color = piece[1] === "#" ? piece.slice(1) : "";
    } else {
      spans[spans.length - 1].append(piece);
    }
  }
  return spans[0];
}

/**
 * @param {string} way
 * @returns {number} its place as the game lists exits, with those that have names last
 */
function rankOf(way) {
  return WAYS.includes(way) ? WAYS.indexOf(way) : WAYS.length;
}

/**
 * @param {Document} document
 * @returns {void}
 */
function showPreview(document) {
  const { name, ground, description, text } = document.texts;
  const exits = Object.entries(document.get(["exits"]) || {}).filter(([, exit]) => exit && !exit.hidden)
    .sort(([one], [other]) => rankOf(one) - rankOf(other))
    .map(([way, exit]) => ((exit.door || exit.key || exit.state) && exit.state !== "open" ? `(${way})` : way));
  const lines = [[name, "sgr1 sgr36"], [ground, ""], [description || text, ""],
    [document.kind === "room" ? `[ Exits: ${exits.join(" ") || "none"} ]` : "", "sgr32"]];
  const shown = document.exists ? lines.filter(([line]) => line) : [];
  byId("preview").replaceChildren(...shown.map(([line, className]) => styled(line, className)));
}

/**
 * @param {Document} document
 * @param {string} name "rename" or "copy"
 * @param {string} question
 * @returns {Promise<void>}
 */
async function giveId(document, name, question) {
  const argument = await ask(question, name === "rename" ? spelt(document.key, document.area) : "");
  const reply = argument === null ? null : await change(name, { ...document.named, area: state.area, argument });
  if (reply && reply.ok) {
    open(reply.made);
  }
}

/**
 * @param {Document} document
 * @returns {HTMLElement[]}
 */
function buttonsFor(document) {
  const { kind, key } = document;
  /** @type {Record<string, string[]>} */
  const visits = {
    room: ["Go there", `goto ${key}`],
    item: ["Load one", `load item ${key}`],
    mobile: ["Load one", `load mobile ${key}`],
    dungeon: ["Go in", `delve ${key}`],
  };
  const subject = `${kind} ${key}`;
  const trace = action("Trace", () => {
    traced = traced === subject ? "" : subject;
    trace.setAttribute("aria-pressed", String(traced === subject));
    type(`trace ${traced || "off"}`);
  }, "Trace its programs, in the game's pane");
  trace.setAttribute("aria-pressed", String(traced === subject));
  const hasCode = /"(programs?|code)":/.test(JSON.stringify(document.source));
  return [
    ...(kind in visits ? [action(visits[kind][0], () => type(visits[kind][1]))] : []),
    ...(hasCode && document.mine ? [trace] : []),
    action("Copy", () => giveId(document, "copy", "An id for the copy; or nothing, for a number")),
    ...(document.mine ? [
      action("Rename", () => giveId(document, "rename", "Its new id, which every reference will follow")),
      action("Delete", () => change("delete", document.named)),
    ] : []),
  ];
}

/**
 * @param {Document} document
 * @returns {void}
 */
function showHeading(document) {
  const notes = [
    !document.exists && "It has been deleted or renamed. Undo brings it back.",
    document.exists && !document.mine && "You can read this, but it is not yours to change.",
    document.source.unfinished && "It is unfinished, and cannot be used until it has all that it needs.",
    document.fault && `Lately, ${document.fault}`,
  ].filter(Boolean);
  const isStranded = !(document.exists && document.mine) && Object.keys(document.drafts).length > 0;
  const drawn = JSON.stringify([document.named, notes, isStranded, document.users, buttonsFor(document).length]);
  if (byId("heading").dataset.drawn === drawn) {
    return;
  }
  byId("heading").dataset.drawn = drawn;
  refill(byId("heading"), [
    make("h2", "", make("small", "", `${document.kind.replace("_", " ")} `), document.key),
    make("div", "row", ...(document.exists ? buttonsFor(document) : [])),
    ...notes.map((note) => make("p", "finding warning", note)),
    ...(isStranded ? [action("Discard what was typed", () => document.discard(...Object.keys(document.drafts)))] : []),
  ]);
  const users = document.users.map((user) => action(`${user.kind} ${spelt(user.key)}`, () => open(user)));
  byId("users").replaceChildren(...(users.length > 0 ? [make("h3", "", "Used by"), make("div", "row", ...users)] : []));
}

/**
 * Lists what has been left with something unsaved, which would otherwise be forgotten.
 * @param {Document} document
 * @returns {void}
 */
function showLeftDrafts(document) {
  const left = withDrafts().filter(({ kind, key }) => kind !== document.kind || key !== document.key);
  const buttons = left.map((named) => action(`${named.kind} ${spelt(named.key)}`, () => open(named)));
  const panel = byId("drafts");
  if (panel.dataset.drawn !== JSON.stringify(left)) {
    panel.dataset.drawn = JSON.stringify(left);
    refill(panel, left.length > 0 ? [make("span", "warning", "Not saved:"), ...buttons] : []);
  }
}

/**
 * @param {import("./game.js").Named} named
 * @returns {Promise<void>}
 */
export async function inspect(named) {
  if (state.open && state.open.kind === named.kind && state.open.key === named.key) {
    return;
  }
  /** @type {Form | null} */
  let form = null;
  /** @type {Document} */
  const document = new Document(named, () => {
    if (state.open === document) {
      form = form || new Form(document);
      showHeading(document);
      showPreview(document);
      showLeftDrafts(document);
      form.draw();
      page.dispatchEvent(new Event("shown"));
    }
  });
  state.open = document;
  await document.load();
  byId("inspector").scrollTop = 0;
}
