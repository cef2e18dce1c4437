// The control under a text, which shows and saves what that is in the game's other languages. Each
// is a definition of the kind `translation`, in the area of what is open.

import { make } from "../dom.js";
import { change, game, request } from "./game.js";
import { state } from "./state.js";

/**
 * @typedef {import("./inputs.js").Slot} Slot
 * @typedef {{code: string, name: string, usual: string, key?: string, text?: string}} Translation
 */

const KIND = "translation";

/**
 * @param {Slot} slot
 * @returns {string} its text as the game has it, whether its own or inherited
 */
function originalOf({ document, path, layers }) {
  const own = document.saved(path);
  const value = own === undefined && layers.length > 0 ? layers[layers.length - 1].value : own;
  return typeof value === "string" ? value : "";
}

/**
 * @param {Slot} slot
 * @param {Translation} translation
 * @param {string} text "" takes it away
 * @returns {Promise<unknown>}
 */
async function save(slot, { code, key, text: was }, text) {
  const { area } = slot.document;
  if (key) {
    return text ? change("save", { kind: KIND, key, was: { text: was }, now: { text }, argument: "text" })
      : change("delete", { kind: KIND, key });
  }
  const now = { language: code, original: originalOf(slot), text };
  return text && change("create", { kind: KIND, area, argument: area ? "" : ":", now });
}

/**
 * @param {Slot} slot
 * @param {string} code
 * @param {(text: string) => unknown} done
 * @returns {HTMLInputElement}
 */
function inputFor({ field, path }, code, done) {
  const input = /** @type {HTMLInputElement} */ (make(field.type === "text" ? "textarea" : "input", ""));
  input.lang = code.replace(/_/g, "-");
  input.dataset.key = `${path.join(" ")} in ${code}`;
  input.addEventListener("change", () => done(input.value.trim()));
  return input;
}

/**
 * @param {Slot} slot
 * @returns {HTMLElement[]} nothing, unless there is a language to put it into
 */
export function translator(slot) {
  const { field, path, document } = slot;
  if (!state.tables.translates || !/^(line|text)$/.test(field.type) || field.art || field.untranslated) {
    return [];
  }
  const heading = make("summary", "", "Translate");
  const note = make("p", "hint");
  const details = /** @type {HTMLDetailsElement} */ (make("details", "translate", heading, note));
  /** @type {Map<string, {input: HTMLInputElement, shown: Translation}>} by language */
  const rows = new Map();
  const show = (/** @type {Translation} */ now) => {
    const row = rows.get(now.code) || { shown: now, input: inputFor(slot, now.code, async (text) => {
      await save(slot, row.shown, text);
      await load();
    }) };
    if (!rows.has(now.code)) {
      rows.set(now.code, row);
      details.append(make("label", "", now.name, row.input));
    }
    // What is being typed, or has been refused, is left there.
    if (row.shown === now || row.input.value.trim() === (row.shown.text || "")) {
      row.input.value = now.text || "";
    }
    row.input.placeholder = now.usual;
    row.input.disabled = !originalOf(slot);
    row.shown = now;
  };
  const load = async () => {
    await document.saving;
    const reply = await request("get", { ...document.named, original: originalOf(slot) });
    note.textContent = reply.said || (originalOf(slot) ? "" : "There is no text to translate yet.");
    (reply.translated || []).forEach(show);
  };
  const follow = () => (details.isConnected && details.open ? load() : game.removeEventListener("edited", follow));
  heading.setAttribute("aria-label", `Translate ${path.join(" ")}`);
  details.addEventListener("toggle", () => {
    game.addEventListener("edited", follow);
    follow();
  });
  return [details];
}
