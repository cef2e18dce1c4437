// An area's recipes as a graph, from sources to final goods. Dagre lays it out.

import { byId, make, refill, shape } from "../dom.js";
import { check } from "./catalogue.js";
import { request } from "./game.js";
import { create, open, page, spelt, state } from "./state.js";
import { action, fillSelect, inputById } from "./widgets.js";

/**
 * @typedef {import("./game.js").Named} Named
 * @typedef {Named & {count: number, use: string, sources: Named[]}} Need
 * @typedef {Named & {craft: string, effectiveness: number, needs: Need[], makes: Named[], unfinished: boolean}} Recipe
 * @typedef {{source: string, money: number, experience: number, outlier: boolean}} Rate
 * @typedef {{named: Named, role: string, note: string}} Node
 * @typedef {{from: string, to: string, use: string}} Edge
 */

const WIDTH = 168;
const HEIGHTS = { recipe: 66, other: 42 };
const SPACING = { rankdir: "LR", nodesep: 12, ranksep: 44, marginx: 16, marginy: 16 };

/** @type {Recipe[]} */
let recipes = [];
/** @type {Rate[]} */
let rates = [];
/** @type {import("./catalogue.js").Finding[]} */
let findings = [];
let round = 0;
/** The id of the node that the view was last moved to. */
let followed = "";

const chains = byId("chains");

/**
 * @param {Named} named
 * @returns {string} as a finding names it
 */
function idOf({ kind, key }) {
  return `${kind} ${key}`;
}

/** @returns {{nodes: Map<string, Node>, edges: Edge[]}} */
function wholeGraph() {
  /** @type {Map<string, Node>} */
  const nodes = new Map();
  /** @type {Edge[]} */
  const edges = [];
  const add = (/** @type {Named} */ named, /** @type {string} */ role, /** @type {string} */ note) => {
    nodes.set(idOf(named), nodes.get(idOf(named)) || { named, role, note });
    return idOf(named);
  };
  const made = new Set(recipes.flatMap(({ makes }) => makes.map(idOf)));
  const used = new Set(recipes.flatMap(({ needs }) => needs.map(idOf)));
  for (const recipe of recipes) {
    const id = add(recipe, "recipe", recipe.unfinished ? "unfinished" : `${recipe.craft} ${recipe.effectiveness}`);
    for (const item of recipe.makes) {
      edges.push({ from: id, to: add(item, used.has(idOf(item)) ? "item" : "final", ""), use: "" });
    }
    for (const need of recipe.needs.filter(({ use }) => use === "material" || inputById("with-tools").checked)) {
      const item = add(need, "item", need.kind === "item" ? "" : "any of this type");
      edges.push({ from: item, to: id, use: need.use });
      for (const source of made.has(item) ? [] : need.sources) {
        edges.push({ from: add(source, "source", `${source.kind} ${spelt(source.key)}`), to: item, use: "" });
      }
    }
  }
  return { nodes, edges };
}

/**
 * @param {Node} node
 * @returns {HTMLElement}
 */
function nodeButton({ named, role, note }) {
  const own = findings.filter(({ definition }) => definition === idOf(named));
  const rate = role === "item" || role === "final" ? undefined : rates.find(({ source }) => source === named.key);
  const element = action("", () => open(named));
  element.className = `node ${role} ${own.length > 0 || (rate && rate.outlier) ? "flagged" : ""}`;
  element.dataset.key = idOf(named);
  element.append(make("b", "", own.length > 0 ? "⚠ " : "", named.name || spelt(named.key)));
  if (note && (role === "recipe" || !rate)) {
    element.append(make("small", "", note));
  }
  if (rate) {
    element.append(make("small", "rate", `${rate.outlier ? "⚠ " : ""}${rate.money} coin, ${rate.experience} xp /h`));
  }
  const warning = rate && rate.outlier ? "It pays far more than others of its level." : "";
  element.title = [named.name, idOf(named), ...own.map(({ cause }) => cause), warning].join("\n").trim();
  return element;
}

/**
 * Marks the node of what is open. It is brought into view once, and can then be scrolled away from.
 * @returns {void}
 */
function followChoice() {
  const id = state.open ? idOf(state.open) : "";
  const nodes = Array.from(chains.querySelectorAll("button"));
  nodes.forEach((each) => each.setAttribute("aria-current", String(each.dataset.key === id)));
  const node = nodes.find((each) => each.dataset.key === id);
  if (!node || id === followed || byId("graph").hidden) {
    return;
  }
  followed = id;
  const spareX = chains.clientWidth - node.offsetWidth;
  const spareY = chains.clientHeight - node.offsetHeight;
  const [x, y] = [node.offsetLeft - chains.scrollLeft, node.offsetTop - chains.scrollTop];
  if (x < 0 || x > spareX || y < 0 || y > spareY) {
    chains.scrollBy(x - spareX / 2, y - spareY / 2);
  }
}

/**
 * As on the map, a drag of the background moves the view. A finger does that by itself.
 * @param {PointerEvent} event
 * @returns {void}
 */
function grab({ target, pointerId, pointerType }) {
  if (pointerType === "mouse" && target instanceof SVGElement) {
    chains.setPointerCapture(pointerId);
  }
}

/** @returns {void} */
function draw() {
  if (typeof dagre === "undefined") {
    byId("graph-status").textContent = "The graph needs the package node-dagre-layout on the server.";
    return;
  }
  const { nodes, edges } = wholeGraph();
  const goal = inputById("product").value;
  const shown = new Set(goal ? [goal] : nodes.keys());
  shown.forEach((id) => edges.filter(({ to }) => to === id).forEach(({ from }) => shown.add(from)));
  const graph = new dagre.graphlib.Graph().setGraph(SPACING);
  const placed = Array.from(nodes).filter(([id]) => shown.has(id));
  for (const [id, { role }] of placed) {
    graph.setNode(id, { width: WIDTH, height: role === "recipe" ? HEIGHTS.recipe : HEIGHTS.other });
  }
  edges.filter(({ from, to }) => shown.has(from) && shown.has(to))
    .forEach(({ from, to, use }) => graph.setEdge(from, to, { use }));
  dagre.layout(graph);
  const size = { width: Math.max(graph.graph().width, 0), height: Math.max(graph.graph().height, 0) };
  const lines = shape("svg", { ...size, "aria-hidden": "true" });
  lines.append(...graph.edges().map((edge) => {
    const { points, use } = graph.edge(edge);
    const [from, to] = [graph.node(edge.v), graph.node(edge.w)];
    const between = points.slice(1, -1).filter((_, place) => place % 2 === 1);
    const stops = [
      { x: from.x + WIDTH / 2, y: from.y },
      ...between.flatMap(({ x, y }) => [{ x: x - WIDTH / 2, y }, { x: x + WIDTH / 2, y }]),
      { x: to.x - WIDTH / 2, y: to.y },
    ];
    const curves = stops.slice(1).map(({ x, y }, place) => {
      const middle = (stops[place].x + x) / 2;
      return `C${middle} ${stops[place].y} ${middle} ${y} ${x} ${y}`;
    });
    return shape("path", { d: `M${stops[0].x} ${stops[0].y} ${curves.join(" ")}`, class: use });
  }));
  refill(chains, [/** @type {HTMLElement} */ (/** @type {Element} */ (lines)), ...placed.map(([id, node]) => {
    const { x, y, width, height } = graph.node(id);
    const element = nodeButton(node);
    const corner = { left: `${x - width / 2}px`, top: `${y - height / 2}px` };
    Object.assign(element.style, corner, { width: `${width}px`, height: `${height}px` });
    return element;
  })]);
  const marked = findings.filter(({ definition }) => shown.has(definition));
  const warnings = marked.slice(0, 3).map(({ definition, cause }) => `⚠ ${definition}: ${cause}`).join("\n");
  byId("graph-status").textContent = recipes.length === 0 ? "This area has no recipes yet."
    : warnings || "Rates are for an hour, in the smallest coin.";
  followChoice();
}

/**
 * The graph is drawn at once, and again when the rates and the check's findings have come.
 * @returns {Promise<void>}
 */
export async function showGraph() {
  const mine = ++round;
  const { area } = state;
  recipes = (await request("recipes", { area })).recipes || [];
  const goods = new Map(recipes.flatMap(({ makes }) => makes.map((item) => [item.name || item.key, idOf(item)])));
  const options = Array.from(goods).sort().map(([name, id]) => [id, `all that leads to ${name}`]);
  fillSelect(byId("product"), [["", "every recipe"], ...options], inputById("product").value);
  draw();
  rates = (await request("economy", { area })).rates || [];
  const wanted = () => mine === round && !byId("graph").hidden;
  const found = await check(wanted);
  if (wanted()) {
    findings = found;
    draw();
  }
}

for (const id of ["product", "with-tools"]) {
  byId(id).addEventListener("change", () => {
    followed = "";
    draw();
  });
}
chains.addEventListener("pointerdown", grab);
chains.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
  if (chains.hasPointerCapture(pointerId)) {
    chains.scrollBy(-movementX, -movementY);
  }
});
page.addEventListener("shown", followChoice);
byId("new-recipe").addEventListener("click", () => create("recipe"));
