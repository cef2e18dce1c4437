// Client.Media's sounds. They are off until the player turns them on, each time the page is opened.

import { byId } from "./dom.js";

const toggle = byId("sound");

/** @returns {boolean} */
function isOn() {
  return toggle.getAttribute("aria-pressed") === "true";
}

toggle.addEventListener("click", () => {
  toggle.setAttribute("aria-pressed", String(!isOn()));
  toggle.textContent = isOn() ? "Sound on" : "Sound off";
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
