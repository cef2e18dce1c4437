// The parts that panels are made of.

import { button, byId, make, refill } from "./dom.js";
import { languageTag, t } from "./language.js";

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
 * A command is shown as it is only if the player could have typed it so: in English, with no id.
 * @param {Button} pressed
 * @param {string} object
 * @returns {string}
 */
function echoOf({ label, command }, object) {
  if (command.includes("#")) {
    return `${label.split(":")[0]} ${object}`.trim();
  }
  return /^en\b/.test(languageTag()) ? command : label;
}

/**
 * @param {string} key its entry's
 * @param {Button[]} buttons
 * @param {Command} command
 * @param {string} object what the scrollback shows after a label
 * @returns {HTMLElement}
 */
export function buttonRow(key, buttons, command, object = "") {
  return make("div", "verbs", ...buttons.map((each) => {
    const element = button(each.label, () => command(each.command, echoOf(each, object)));
    element.dataset.key = `${key} ${each.label}`;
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
  const left = [
    hours > 0 && t("$1 h", hours), minutes > 0 && t("$1 min", minutes), hours === 0 && t("$1 s", seconds % 60),
  ];
  element.textContent = seconds >= 0 ? t("$1 left", left.filter(Boolean).join(" ")) : t("ready");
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
