// Small parts that the page is made of. As in ../dom.js, text is only ever appended as text.

import { byId, make } from "../dom.js";

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {string} meaning for a label that is only a sign, or is one of many alike
 * @returns {HTMLElement}
 */
export function action(label, press, meaning = "") {
  const element = make("button", "", label);
  element.setAttribute("type", "button");
  element.dataset.key = meaning || label;
  if (meaning) {
    element.title = meaning;
    element.setAttribute("aria-label", meaning);
  }
  element.addEventListener("click", press);
  return element;
}

/**
 * @param {string} label
 * @param {boolean} pressed
 * @param {() => unknown} press
 * @returns {HTMLElement}
 */
export function toggle(label, pressed, press) {
  const element = action(label, press);
  element.setAttribute("aria-pressed", String(pressed));
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {HTMLElement} select
 * @param {string[][]} options each a value, and perhaps a label
 * @param {string} chosen if there is no such option, the first is
 * @returns {HTMLSelectElement}
 */
export function fillSelect(select, options, chosen) {
  select.replaceChildren(...options.map(([value, label = value]) => new Option(label, value, false, value === chosen)));
  return /** @type {HTMLSelectElement} */ (select);
}

/**
 * @param {string} label
 * @param {string[][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @returns {HTMLSelectElement}
 */
export function chooser(label, options, chosen, choose) {
  const select = fillSelect(make("select", ""), options, chosen);
  select.setAttribute("aria-label", label);
  select.dataset.key = label;
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/**
 * A chooser of things to do. An arrow opens it, where it would otherwise do the first of them.
 * @param {string} label
 * @param {string} title which it shows while it is shut
 * @param {string[][]} options
 * @param {(value: string) => unknown} choose
 * @returns {HTMLSelectElement}
 */
export function menu(label, title, options, choose) {
  const select = chooser(label, [["", title], ...options], "", (value) => {
    select.value = "";
    choose(value);
  });
  select.addEventListener("keydown", (event) => {
    const open = Reflect.get(select, "showPicker");
    if (open && event.key.startsWith("Arrow") && !event.altKey) {
      event.preventDefault();
      open.call(select);
    }
  });
  return select;
}

/**
 * @param {string} question
 * @param {string} usual
 * @returns {Promise<string | null>} null if it is cancelled
 */
export function ask(question, usual = "") {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("asked").textContent = question;
  inputById("answer").value = usual;
  dialog.returnValue = "";
  dialog.showModal();
  inputById("answer").select();
  return new Promise((resolve) => dialog.addEventListener("close", () =>
    resolve(dialog.returnValue ? inputById("answer").value.trim() : null), { once: true }));
}

/**
 * @param {string} markdown one line of a table's help
 * @returns {HTMLElement}
 */
export function help(markdown) {
  const parts = markdown.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").split("`");
  return make("p", "hint", ...parts.map((part, place) => (place % 2 ? make("code", "", part) : part)));
}

/**
 * @param {() => unknown} work
 * @param {number} pause in milliseconds
 * @returns {() => void} which has it done once it has not been asked for again for so long
 */
export function settled(work, pause) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, pause);
  };
}

/**
 * @param {string} text
 * @param {number} most
 * @returns {string}
 */
export function clipped(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
