// Which panel is open, and how much of the screen there is for it.

import { byId } from "./dom.js";

// Where a panel is always beside the text, and where the map is too. style.css has the same queries.
const wide = matchMedia("(min-width: 56rem), (min-width: 36rem) and (max-height: 30rem)");
const roomy = matchMedia("(min-width: 56rem) and (min-height: 30.01rem)");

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
  document.body.classList.toggle("panel-open", chosen !== null);
}

/** @returns {void} */
function fitTabs() {
  const [map, here] = tabs;
  const open = tabs.find((tab) => tab.matches("[aria-expanded=true]")) || here;
  const beside = roomy.matches && open === map ? here : open;
  openTab(wide.matches ? beside : null);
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
  wide.addEventListener("change", fitTabs);
  roomy.addEventListener("change", fitTabs);
  fitTabs();
  (visualViewport || window).addEventListener("resize", fitScreen);
  fitScreen();
}
