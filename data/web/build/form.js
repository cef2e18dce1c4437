// The form for a definition of any kind, made from its field table. It shows the fields that have
// a value, their own or inherited, and offers the rest.

import { byId, make } from "../dom.js";
import { same } from "./document.js";
import { fallback, setInput, summary, valueInput } from "./inputs.js";
import { state } from "./state.js";
import { translator } from "./translate.js";
import { action, ask, chooser, clipped, help, menu } from "./widgets.js";

/**
 * @typedef {import("./game.js").Json} Json
 * @typedef {import("./inputs.js").Slot} Slot
 * @typedef {import("./state.js").Field} Field
 * @typedef {import("./document.js").Document} Document
 */

// So many of a kind's first fields are always shown; and a longer list than this is folded.
const ALWAYS_SHOWN = 6;
const LONG_LIST = 12;

/** @type {Record<string, string[]>} later fields that are wanted so often that they are shown too */
const COMMON = {
  room: ["spawns", "shop"], item: ["ground", "price"], mobile: ["ground", "level"],
  recipe: ["success"], quest: ["goals", "rewards"],
};

export class Form {
  /** @param {Document} document */
  constructor(document) {
    this.document = document;
    /** @type {Set<string>} the paths of empty fields that have been asked for, and of unfolded lists */
    this.revealed = new Set();
    /** @type {Map<string, {element: HTMLElement, drawn: Json}>} each top field, and what it shows */
    this.blocks = new Map();
    /** @type {WeakMap<Element, Slot>} whose inheritance each such label tells of */
    this.origins = new WeakMap();
    /** The key of what is to have the focus, once it is drawn. */
    this.wanted = "";
    /** A value is being changed by an input that shows it already. */
    this.typing = false;
    /** @type {string[]} the top fields that are shown */
    this.offered = [];
    /** @type {HTMLElement[]} which offers the others */
    this.lastAdder = [];
    byId("form").replaceChildren();
  }

  /**
   * @param {Field} field
   * @param {import("./document.js").Path} path
   * @param {Slot["layers"]} layers
   * @returns {Slot}
   */
  slot(field, path, layers) {
    const { document } = this;
    const typed = (/** @type {Json} */ value) => {
      this.typing = true;
      document.set(path, value);
      this.typing = false;
    };
    const chosen = (/** @type {Json} */ value) => {
      document.set(path, value);
      document.save(path[0]);
    };
    return { document, field, path, layers, typed, chosen };
  }

  /**
   * @param {Slot} outer
   * @param {Field} field
   * @param {string | number} step
   * @returns {Slot}
   */
  inner({ path, layers, document }, field, step) {
    // A null hides all that came before it.
    const given = document.get(path) === null || typeof step === "number" ? [] : layers;
    const live = given.slice(given.map(({ value }) => value).lastIndexOf(null) + 1);
    const having = live.filter(({ value }) => Object.keys(value).includes(String(step)));
    return this.slot(field, [...path, step], having.map(({ key, value }) => ({ key, value: value[step] })));
  }

  /**
   * @param {Slot} slot
   * @returns {void}
   */
  reveal({ path }) {
    this.revealed.add(path.join(" "));
    this.wanted = path.join(" ");
    this.blocks.delete(String(path[0]));
    this.draw();
  }

  /**
   * @param {Slot} slot
   * @returns {boolean}
   */
  isShown({ document, field, path, layers }) {
    return document.get(path) !== undefined || layers.length > 0 || this.revealed.has(path.join(" "))
      || Boolean(field.required);
  }

  /**
   * @param {Slot[]} hidden
   * @param {string} label
   * @returns {HTMLElement[]}
   */
  adder(hidden, label) {
    const options = hidden.map(({ field }, place) =>
      [String(place), `${field.name} — ${clipped(help(field.help).textContent || "", 60)}`]);
    options.sort(([, one], [, other]) => one.localeCompare(other));
    const select = menu(label, "+ field", options, (place) => this.reveal(hidden[Number(place)]));
    select.className = "adder";
    return hidden.length > 0 ? [select] : [];
  }

  /**
   * A record that has alternatives has just one of them, which a chooser swaps.
   * @param {Slot} slot
   * @returns {HTMLElement}
   */
  record(slot) {
    const { fields, shorthand } = state.tables.shapes[slot.field.shape || ""];
    const slots = fields.map((field) => this.inner(slot, field, field.name));
    const alternatives = slots.filter(({ field }) => field.alternative);
    const taken = alternatives.find((each) => this.isShown(each)) || alternatives[0];
    const others = slots.filter(({ field }) => !field.alternative);
    const shown = others.filter((each) => this.isShown(each) || (each === slots[0] && (shorthand || !taken)));
    const swap = (/** @type {string} */ name) => {
      this.revealed.delete(taken.path.join(" "));
      slot.document.begin(taken.path, undefined);
      this.reveal(this.inner(slot, fields[0], name));
    };
    const names = alternatives.map(({ field }) => [field.name]);
    const which = `which of ${slot.path.join(" ")}`;
    const first = taken ? [this.labelled(taken, chooser(which, names, taken.field.name, swap))] : [];
    return make("div", "record", ...first, ...shown.map((each) => this.labelled(each)),
      ...this.adder(others.filter((each) => !shown.includes(each)), `Add a field to ${slot.path.join(" ")}`));
  }

  /**
   * @param {Slot} slot
   * @returns {HTMLElement}
   */
  single(slot) {
    return slot.field.type === "record" ? this.record(slot) : valueInput(slot);
  }

  /**
   * A list is inherited whole, and replaced whole.
   * @param {Slot} slot
   * @returns {HTMLElement}
   */
  list(slot) {
    const { document, field, path } = slot;
    const name = path.join(" ");
    /** @type {Json[]} */
    const own = document.get(path) || [];
    if (document.get(path) === undefined && Array.isArray(fallback(slot))) {
      const override = action("Override", () => slot.chosen(fallback(slot)), `Override ${name}`);
      return make("div", "row", make("span", "inherited grow", clipped(summary(fallback(slot)), 300)), override);
    }
    const isPainted = document.kind === "map" && (name === "rows" || name === "legend");
    if (own.length > (isPainted ? 0 : LONG_LIST) && !this.revealed.has(name)) {
      return action(`Show all ${own.length}`, () => this.reveal(slot), `Show all ${own.length} of ${name}`);
    }
    // Typing does not draw the list again, so the buttons must read it afresh.
    const raise = (/** @type {number} */ place) => {
      const now = document.get(path);
      slot.chosen([...now.slice(0, place - 1), now[place], now[place - 1], ...now.slice(place + 1)]);
    };
    const rows = own.map((_, place) => {
      const element = this.inner(slot, field, place);
      const remove = () => {
        const rest = Array.from(document.get(path) || []).filter((each, other) => other !== place);
        slot.chosen(rest.length > 0 || slot.layers.length > 0 ? rest : undefined);
      };
      return this.entry(element, [
        ...(place > 0 && field.type === "record" ? [action("↑", () => raise(place), `Move up ${name} ${place}`)] : []),
        action("×", remove, `Remove ${name} ${place}`),
      ]);
    });
    const add = action("+ add", () => {
      document.begin([...path, own.length], field.type === "record" ? {} : "");
      this.revealed.add(name);
      this.reveal(this.inner(slot, field, own.length));
    }, `Add to ${name}`);
    return make("div", "entries", ...rows, add);
  }

  /**
   * @param {Slot} slot
   * @param {HTMLElement[]} buttons
   * @param {string} title
   * @returns {HTMLElement}
   */
  entry(slot, buttons, title = "") {
    const element = title
      ? make("div", "entry titled", make("div", "row", make("b", "grow", title), ...buttons), this.single(slot))
      : make("div", `entry ${slot.field.type}`, this.single(slot), ...buttons);
    element.append(...translator(slot));
    element.dataset.path = slot.path.join(".");
    return element;
  }

  /**
   * A map is inherited key by key, and null takes an inherited key away.
   * @param {Slot} slot
   * @returns {HTMLElement}
   */
  map(slot) {
    const { document, field, path, layers } = slot;
    const name = path.join(" ");
    const written = [...layers.map(({ value }) => value), document.get(path)];
    const keys = new Set(written.flatMap((each) => Object.keys(each || {})));
    const rows = Array.from(keys, (key) => {
      const each = this.inner(slot, field, key);
      const inherited = each.layers.length > 0;
      if (document.get(each.path) === null) {
        return make("div", "row", make("s", "grow inherited", key), action("Restore", () => each.chosen(undefined)));
      }
      const remove = action("×", () => each.chosen(inherited ? null : undefined), `Remove ${name} ${key}`);
      return this.entry(each, [remove], key);
    });
    const add = async (/** @type {string} */ choice) => {
      const key = choice === "?" ? await ask(`The name of the new entry of ${name}`) : choice;
      if (key && !keys.has(key)) {
        document.begin([...path, key], field.type === "record" ? {} : "");
      }
      this.reveal(key ? this.inner(slot, field, key) : slot);
    };
    const free = field.choices.filter((choice) => !keys.has(choice)).map((choice) => [choice]);
    const adder = free.length > 0 ? menu(`Add to ${name}`, "+ add", [...free, ["?", "another…"]], add)
      : action("+ add", () => add("?"), `Add to ${name}`);
    adder.className = "adder";
    return make("div", "entries", ...rows, adder);
  }

  /**
   * @param {Slot} slot
   * @param {HTMLElement} [name]
   * @returns {HTMLElement}
   */
  labelled(slot, name = make("b", "", slot.field.name.replace(/_/g, " "))) {
    const { field, path } = slot;
    const isSet = field.type === "set" || field.plurality === "union";
    const body = isSet ? setInput(slot)
      : field.plurality === "list" ? this.list(slot) : field.plurality === "map" ? this.map(slot) : this.single(slot);
    const origin = make("small", "inherited");
    this.origins.set(origin, slot);
    const words = help(field.range ? `${field.help} (${field.range.join(" to ")})` : field.help);
    const element = make("div", "field", make("div", "label", name, " ", origin), words, body);
    element.append(...(field.plurality === "one" ? translator(slot) : []));
    element.dataset.path = path.join(".");
    return element;
  }

  /**
   * Shows a draft's findings at the places that they name, and what can be done with the draft.
   * @param {string} name
   * @param {HTMLElement} block
   * @returns {void}
   */
  annotate(name, block) {
    const { document } = this;
    const draft = document.drafts[name];
    const shown = JSON.stringify(draft ? [draft.findings, draft.conflict && document.source[name], draft.due] : null);
    if (block.dataset.shown === shown) {
      return;
    }
    block.dataset.shown = shown;
    block.classList.toggle("draft", Boolean(draft));
    block.querySelectorAll(".finding, .choices").forEach((each) => each.remove());
    const places = Array.from(/** @type {NodeListOf<HTMLElement>} */ (block.querySelectorAll("[data-path]"))).reverse();
    for (const { severity, field, cause } of (draft && draft.findings) || []) {
      // The game counts a list's entries from 1.
      const path = `${field.replace(/\[(\d+)\]/g, (_, number) => `.${number - 1}`)}.`;
      const place = places.find((each) => path.startsWith(`${each.dataset.path}.`)) || block;
      const own = !field || path.startsWith(`${name}.`);
      const finding = make("p", `finding ${severity}`, own ? cause : `${field}: ${cause}`);
      finding.setAttribute("role", "alert");
      place.append(finding);
    }
    if (draft && draft.conflict) {
      const theirs = clipped(summary(document.source[name]), 600) || "nothing";
      block.append(make("div", "choices",
        make("p", "finding error", `Someone else has made this: ${theirs}`),
        action("Keep mine", () => document.insist(name)), action("Take theirs", () => document.discard(name))));
    } else if (draft) {
      block.append(make("div", "choices row unsaved",
        make("small", "", draft.due ? "To be saved once the link is back" : "Not saved"),
        action("Save", () => document.save(name), `Save ${name}`),
        action("Discard", () => document.discard(name), `Discard ${name}`)));
    }
  }

  /**
   * Draws a top field again, unless it shows what it should; so typing in it goes undisturbed.
   * @param {Slot} slot
   * @returns {HTMLElement}
   */
  block(slot) {
    const { name } = slot.field;
    const drawn = [this.document.get([name]), slot.layers, this.document.mine];
    const kept = this.blocks.get(name);
    const element = kept && (this.typing || same(kept.drawn, drawn)) ? kept.element : this.labelled(slot);
    this.blocks.set(name, { element, drawn });
    for (const label of element.querySelectorAll("small.inherited")) {
      label.textContent = originOf(this.origins.get(label) || slot);
    }
    this.annotate(name, element);
    return element;
  }

  /** @returns {void} */
  draw() {
    const { document } = this;
    const form = /** @type {HTMLFieldSetElement} */ (byId("form"));
    const kind = state.tables.kinds.find(({ name }) => name === document.kind);
    const fields = kind && document.exists ? state.tables.shapes[kind.shape].fields.filter((field) =>
      !(kind.is_type ? field.members_only : field.types_only) && !field.unfinished
        && (!field.admin || state.tables.admin)) : [];
    const slots = fields.map((field) => this.slot(field, [field.name], document.inherited
      .filter(({ source }) => field.name in source).map(({ key, source }) => ({ key, value: source[field.name] }))));
    const common = COMMON[document.kind] || [];
    const shown = slots.filter((slot, place) => place < ALWAYS_SHOWN || common.includes(slot.field.name)
      || this.isShown(slot) || slot.field.name in document.drafts);
    const elements = shown.map((slot) => this.block(slot));
    form.disabled = !document.mine;
    if (!same(this.offered, shown.map(({ field }) => field.name))) {
      this.offered = shown.map(({ field }) => field.name);
      this.lastAdder = this.adder(slots.filter((slot) => !shown.includes(slot)), "Add a field");
    }
    putInPlace(form, [...elements, ...(this.lastAdder || [])], this.wanted);
    this.wanted = "";
  }
}

/**
 * @param {Slot} slot
 * @returns {string} what it has its value from, or what its own value hides; "" if it inherits none
 */
function originOf({ document, path, layers }) {
  const relation = document.get(path) === undefined ? "from" : "over";
  return layers.length > 0 ? `${relation} ${layers[layers.length - 1].key}` : "";
}

/**
 * Makes these the form's children without moving those that are there, and gives the focus back.
 * @param {HTMLElement} form
 * @param {HTMLElement[]} elements
 * @param {string} wanted the start of the key of what is to have it instead
 * @returns {void}
 */
function putInPlace(form, elements, wanted) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const [hadFocus, caret] = [form.contains(focused), focused.selectionStart];
  Array.from(form.children).filter((each) => !elements.some((kept) => kept === each)).forEach((each) => each.remove());
  elements.forEach((element, at) => {
    if (form.children[at] !== element) {
      form.insertBefore(element, form.children[at] || null);
    }
  });
  if (!wanted && (!hadFocus || focused.isConnected)) {
    return;
  }
  const within = form.querySelector(`[data-path="${CSS.escape(wanted.replace(/ /g, "."))}"]`);
  const keyed = Array.from(/** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-key]")));
  const next = /** @type {HTMLInputElement | undefined} */ (within
    ? within.querySelector("input, textarea") || within.querySelector("select, button")
    : keyed.find((each) => each.dataset.key === focused.dataset.key));
  (next || byId("inspector")).focus();
  if (next && !wanted && typeof caret === "number") {
    next.setSelectionRange(caret, caret);
  }
}
