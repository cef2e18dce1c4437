// The parts that panels are made of.

import { button, byId, make, refill } from "./dom.js";

/**
 * @typedef {(line: string, shown?: string) => void} Command `shown` stands for it in the scrollback
 * @typedef {{label: string, command: string, group?: string}} Button
 */

/**
 * @param {string} key which of the panel's it is
 * @param {string} name
 * @param {(Node | string | false | undefined)[]} notes
 * @param {HTMLElement[]} more
 * @returns {HTMLElement}
 */
export function entry(key, name, notes, more) {
  const shown = /** @type {(Node | string)[]} */ (notes.filter(Boolean));
  const heading = make("summary", "", `${name} `, make("small", "", ...shown.flatMap((note) => [", ", note]).slice(1)));
  const details = make("details", "", heading, ...more);
  heading.dataset.key = key;
  heading.addEventListener("click", () => requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" })));
  return details;
}

/**
 * @param {string} key its entry's
 * @param {Button[]} buttons
 * @param {Command} command
 * @param {string} object what the scrollback shows after a label
 * @returns {HTMLElement}
 */
export function buttonRow(key, buttons, command, object = "") {
  return make("div", "verbs", ...buttons.map(({ label, command: line }) => {
    const shown = line.includes("#") ? `${label.split(":")[0]} ${object}`.trim() : line;
    const element = button(label, () => command(line, shown));
    element.dataset.key = `${key} ${label}`;
    return element;
  }));
}

/**
 * @param {string} id
 * @param {HTMLElement[]} entries
 * @param {string} otherwise
 * @returns {void}
 */
export function list(id, entries, otherwise = "") {
  refill(byId(id), entries.length > 0 || !otherwise ? entries : [make("p", "faint", otherwise)]);
}

/**
 * @param {HTMLElement} element
 * @returns {HTMLElement}
 */
function showTimeLeft(element) {
  const seconds = Math.floor(Number(element.dataset.due) - Date.now() / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const left = [hours > 0 && `${hours} h`, minutes > 0 && `${minutes} min`, hours === 0 && `${seconds % 60} s`];
  element.textContent = seconds >= 0 ? `${left.filter(Boolean).join(" ")} left` : "ready";
  element.classList.toggle("ready", seconds < 0);
  return element;
}

/**
 * @param {number} due in seconds of the Unix clock
 * @returns {HTMLElement} which counts down by itself
 */
export function countdown(due) {
  const element = make("span", "countdown");
  element.dataset.due = String(due);
  return showTimeLeft(element);
}

setInterval(() => {
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".countdown")).forEach(showTimeLeft);
}, 1000);
