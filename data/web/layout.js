// Which panel is open, and how much of the screen there is for it.

import { byId } from "./dom.js";

// Where a panel is always beside the text. style.css has the same queries.
const wide = matchMedia("(min-width: 56rem), (min-width: 36rem) and (max-height: 30rem)");

// Heights in pixels, as under a phone's keyboard. The header gives way to the game's text at the
// first, and the gauges and buttons at the second.
const SHORT = 480;
const SHORTEST = 240;

const tabs = Array.from(byId("tabs").children);

/**
 * @param {Element | null} chosen
 * @returns {void}
 */
function openTab(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-expanded", String(tab === chosen));
    byId(tab.getAttribute("aria-controls") || "").hidden = tab !== chosen;
  }
}

/**
 * Safari does not make the page smaller for a keyboard, but only the part of it that is seen.
 * @returns {void}
 */
function fitScreen() {
  const height = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  document.body.style.setProperty("--height", `${height}px`);
  document.body.classList.toggle("short", height <= SHORT);
  document.body.classList.toggle("shortest", height <= SHORTEST);
}

/** @returns {void} */
export function arrange() {
  // A narrow screen has room for a panel only while it is wanted.
  for (const tab of tabs) {
    tab.addEventListener("click", () => openTab(!wide.matches && tab.matches("[aria-expanded=true]") ? null : tab));
  }
  wide.addEventListener("change", () => openTab(wide.matches ? tabs[1] : null));
  openTab(wide.matches ? tabs[1] : null);
  (visualViewport || window).addEventListener("resize", fitScreen);
  fitScreen();
}
