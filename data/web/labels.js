// The words of index.html, which are here so that they can be translated.

import { byId } from "./dom.js";
import { languageTag, t } from "./language.js";

/** @returns {void} */
export function showLabels() {
  const tabs = {
    chart: t("Map"), room: t("Here"), inv: t("Carried"), recipes: t("Recipes"), creatures: t("Creatures"),
  };
  const texts = { latest: t("Go to the latest"), reconnect: t("Connect again"), send: t("Send") };
  const spoken = {
    scrollback: t("The game"),
    choices: t("What you can do here"),
    earlier: t("The command before"),
    panels: t("Your surroundings and belongings"),
    map: t("A map. The arrow keys choose a room, and Enter travels there."),
    key: t("The map's key"),
    filter: t("Find a recipe"),
    room: tabs.room,
    inv: tabs.inv,
    recipes: tabs.recipes,
    creatures: tabs.creatures,
  };
  document.documentElement.lang = languageTag();
  for (const tab of byId("tabs").children) {
    tab.textContent = tabs[/** @type {keyof tabs} */ (tab.getAttribute("aria-controls"))];
  }
  for (const [id, text] of Object.entries(texts)) {
    byId(id).textContent = text;
  }
  for (const [id, label] of Object.entries(spoken)) {
    byId(id).setAttribute("aria-label", label);
  }
  byId("filter").setAttribute("placeholder", t("Find a thing, or “$1”", t("ready")));
}
