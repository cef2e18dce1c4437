// Client.Media's sounds. They are off until the player turns them on, each time the page is opened.

import { byId } from "./dom.js";
import { t } from "./language.js";

const toggle = byId("sound");

/** @returns {boolean} */
function isOn() {
  return toggle.getAttribute("aria-pressed") === "true";
}

/** @returns {void} */
export function showSound() {
  toggle.textContent = isOn() ? t("Sound on") : t("Sound off");
}

toggle.addEventListener("click", () => {
  toggle.setAttribute("aria-pressed", String(!isOn()));
  showSound();
});

/**
 * @param {{name: string}} sound
 * @returns {void}
 */
export function play({ name }) {
  if (isOn()) {
    const path = name.split("/").map(encodeURIComponent).join("/");
    new Audio(`sounds/${path}`).play().catch((error) => console.warn(`${name} cannot be played: ${error}`));
  }
}
