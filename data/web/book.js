// The recipe book. One entry is open at a time, and the game is asked for the rest of that one:
// where its things are to be had, and the choices of materials.

import { byId, make } from "./dom.js";
import { folded, t } from "./language.js";
import { buttonRow, entry, list } from "./parts.js";

/**
 * @typedef {{id: string, category: string, name: string, method: string, lacks: string}} Recipe
 * @typedef {{id?: string, sources: string, extras: string, buttons: import("./parts.js").Button[]}} Details
 */

/** @type {Details} */
const NO_DETAILS = { sources: "", extras: "", buttons: [] };

export class Book {
  /**
   * @param {import("./parts.js").Command} command
   * @param {(id: string) => void} ask
   */
  constructor(command, ask) {
    this.command = command;
    this.ask = ask;
    /** @type {Recipe[]} */
    this.recipes = [];
    this.details = NO_DETAILS;
    this.openId = "";
    this.timer = 0;
    this.filter = /** @type {HTMLInputElement} */ (byId("filter"));
    this.filter.addEventListener("input", () => this.draw());
    byId("book").addEventListener("toggle", (event) =>
      this.toggled(/** @type {HTMLDetailsElement} */ (event.target)), true);
  }

  /**
   * @param {HTMLDetailsElement} element
   * @returns {void}
   */
  toggled(element) {
    const id = element.dataset.id || "";
    if (element.open && id !== this.openId) {
      this.openId = id;
      byId("book").querySelectorAll("details").forEach((each) => each.toggleAttribute("open", each === element));
      this.ask(id);
    } else if (!element.open && id === this.openId) {
      this.openId = "";
    }
  }

  /**
   * Has the open entry brought up to date, once things have settled.
   * @returns {void}
   */
  refresh() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.openId && this.ask(this.openId), 100);
  }

  /**
   * @param {Recipe[]} recipes
   * @returns {void}
   */
  show(recipes) {
    this.recipes = recipes;
    this.draw();
    this.refresh();
  }

  /**
   * @param {Details} details
   * @returns {void}
   */
  showDetails(details) {
    if (JSON.stringify(details) !== JSON.stringify(this.details)) {
      const isAnother = details.id !== this.details.id;
      this.details = details;
      this.draw();
      if (isAnother) {
        byId("book").querySelectorAll("[open]").forEach((open) => open.scrollIntoView({ block: "nearest" }));
      }
    }
  }

  /**
   * @param {Recipe} recipe
   * @returns {HTMLElement}
   */
  entryFor({ id, name, method, lacks }) {
    const { sources, extras, buttons } = this.details.id === id ? this.details : NO_DETAILS;
    const lines = (/** @type {string} */ text) => text.split("\n").filter(Boolean);
    const element = entry(id, name, [!lacks && make("span", "ready", t("ready"))], [
      buttonRow(id, lacks ? [] : buttons, this.command, name),
      ...(lacks ? [t("You need $1.", lacks), ...lines(sources)] : []).map((line) => make("p", "", line)),
      ...lines(`${method}.\n${extras}`).map((line) => make("p", "faint", line)),
    ]);
    element.dataset.id = id;
    return element;
  }

  /** @returns {void} */
  draw() {
    const wanted = folded(this.filter.value.trim());
    const shown = this.recipes.filter(({ name, category, method, lacks }) =>
      folded([name, category, method, lacks ? "" : t("ready")].join(" ")).includes(wanted));
    const none = wanted ? t("You know no recipe like that.")
      : t("You know no recipes yet. Each one that you make is written here; see 'help crafting'.");
    this.filter.hidden = this.recipes.length < 10 && !wanted;
    list("book", shown.flatMap((recipe, place) => [
      ...(place > 0 && shown[place - 1].category === recipe.category ? [] : [make("h2", "", recipe.category)]),
      this.entryFor(recipe),
    ]), none);
  }
}
