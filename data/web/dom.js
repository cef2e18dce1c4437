// Making and finding elements. Text is only ever appended as text, so none can become markup.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Makes an element of an SVG.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 * @returns {SVGElement}
 */
export function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.textContent = text;
  return element;
}

/** Whether a command can be sent. */
let live = false;

/**
 * Makes a button that sends a command. After a click the keyboard is the line's again, unless that
 * would raise one on the screen.
 * @param {string} label
 * @param {() => void} press
 * @returns {HTMLButtonElement}
 */
export function button(label, press) {
  const element = /** @type {HTMLButtonElement} */ (make("button", "command", label));
  element.type = "button";
  element.dataset.key = label;
  element.disabled = !live;
  element.addEventListener("click", (event) => {
    if (event.detail > 0 && matchMedia("(pointer: coarse)").matches) {
      element.blur();
    } else if (event.detail > 0) {
      byId("line").focus();
    }
    press();
  });
  return element;
}

/**
 * @param {boolean} now whether those buttons work
 * @returns {void}
 */
export function setLive(now) {
  if (now !== live) {
    live = now;
    document.querySelectorAll(".command").forEach((each) => each.toggleAttribute("disabled", !now));
  }
}

/**
 * Replaces a panel's contents. What has the same `data-key` as before stays open, and in focus.
 * @param {HTMLElement} panel
 * @param {HTMLElement[]} children
 * @returns {void}
 */
export function refill(panel, children) {
  const keyed = () => Array.from(/** @type {NodeListOf<HTMLElement>} */ (panel.querySelectorAll("[data-key]")));
  const before = keyed();
  const open = new Set(before.filter((each) => each.matches("[open] > summary")).map((each) => each.dataset.key));
  const focused = before.find((each) => each === document.activeElement);
  panel.replaceChildren(...children);
  for (const each of keyed()) {
    if (open.has(each.dataset.key) && each.parentElement) {
      each.parentElement.toggleAttribute("open", true);
    }
  }
  if (focused) {
    const successor = keyed().find((each) => each.dataset.key === focused.dataset.key) || keyed()[0];
    (successor || document.getElementById("line") || panel).focus({ preventScroll: true });
  }
}
