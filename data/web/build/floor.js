// A drawn floor, as the painter has it: a grid of tile numbers, and what a map's legend makes of them.

/**
 * @typedef {{tile: number, is?: string, key?: string}} Meaning
 * @typedef {{x?: number, y?: number, mobile?: string, item?: string, pool?: string, room?: string}} Thing
 * @typedef {{name?: string, description?: string, x?: number, y?: number, width?: number, height?: number}} Region
 * @typedef {{x: number, y: number}} Cell
 */

/** @type {Record<string, string[]>} each sort of tile's colour and sign */
export const TILES = {
  wall: ["#16130f", ""], floor: ["#6b5a48", ""], door: ["#a9792c", "+"], water: ["#2f5f9f", "~"],
  trap: ["#9a3a30", "^"], up: ["#3d7540", "<"], down: ["#3d7540", ">"],
  rooms: ["#4d4468", "r"], maze: ["#63406b", "m"], cave: ["#3c5a5a", "c"],
};

const NEW_SIZE = { width: 16, height: 12 };

export class Floor {
  /** @param {import("./document.js").Document} document */
  constructor(document) {
    /** @type {string[]} */
    const rows = document.get(["rows"]) || [];
    /** @type {number[][]} 0 for no tile, which is a wall */
    this.grid = rows.map((row) => row.trim().split(/\s+/).map((word) => Number(word) || 0));
    /** @type {Meaning[]} */
    this.legend = [...(document.get(["legend"]) || [])];
    /** @type {Thing[]} */
    this.objects = document.get(["objects"]) || [];
    /** @type {Region[]} */
    this.regions = document.get(["regions"]) || [];
    this.width = 0;
    this.height = 0;
    this.resize(Math.max(0, ...this.grid.map((row) => row.length)) || NEW_SIZE.width, rows.length || NEW_SIZE.height);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @returns {void}
   */
  resize(width, height) {
    Object.assign(this, { width, height });
    this.grid = Array.from({ length: height }, (row, y) =>
      Array.from({ length: width }, (cell, x) => (this.grid[y] || [])[x] || 0));
  }

  /** @returns {string[]} */
  get rows() {
    return this.grid.map((row) => row.map((number) => number || ".").join(" "));
  }

  /**
   * @param {number} number
   * @returns {{is: string, key: string}}
   */
  meaningOf(number) {
    const { is = "floor", key = "" } = this.legend.find(({ tile }) => tile === number) || {};
    return { is: number === 0 ? "wall" : key ? "door" : is, key };
  }

  /**
   * @param {string} is
   * @param {string} key what unlocks it, if it is a locked door
   * @returns {number} which is added to the legend if need be
   */
  numberFor(is, key) {
    const used = [0, ...this.legend.map(({ tile }) => tile), ...new Set(this.grid.flat())];
    const found = used.find((number) => this.meaningOf(number).is === is && this.meaningOf(number).key === key);
    if (found === undefined) {
      this.legend.push({ tile: Math.max(...used) + 1, is, ...(key ? { key } : {}) });
    }
    return found === undefined ? Math.max(...used) + 1 : found;
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   * @param {number} number
   * @returns {void}
   */
  rectangle(from, to, number) {
    for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
      this.grid[y].fill(number, Math.min(from.x, to.x), Math.max(from.x, to.x) + 1);
    }
  }

  /**
   * Each tile is beside the last, and not corner to corner, so that a stroke can be walked.
   * @param {Cell} from
   * @param {Cell} to
   * @param {number} number
   * @returns {void}
   */
  line({ x, y }, to, number) {
    for (this.grid[y][x] = number; x !== to.x || y !== to.y; this.grid[y][x] = number) {
      if (Math.abs(to.x - x) > Math.abs(to.y - y)) {
        x += Math.sign(to.x - x);
      } else {
        y += Math.sign(to.y - y);
      }
    }
  }

  /**
   * @param {Cell} start
   * @param {number} number
   * @returns {void}
   */
  fill(start, number) {
    const former = this.grid[start.y][start.x];
    const waiting = former === number ? [] : [start];
    for (const { x, y } of waiting) {
      if ((this.grid[y] || [])[x] === former) {
        this.grid[y][x] = number;
        waiting.push({ x: x + 1, y }, { x: x - 1, y }, { x, y: y + 1 }, { x, y: y - 1 });
      }
    }
  }
}

/**
 * @param {Thing} thing
 * @returns {string[]} its kind and its id
 */
export function subjectOf(thing) {
  return Object.entries(thing).filter(([name]) => name !== "x" && name !== "y").flatMap((pair) => pair.map(String));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {number} size
 * @param {string[]} look a colour and a sign
 * @returns {void}
 */
export function paintTile(pen, { x, y }, size, [colour, sign]) {
  const font = `bold ${size * 0.65}px monospace`;
  Object.assign(pen, { fillStyle: colour, font, textAlign: "center", textBaseline: "middle" });
  pen.fillRect(x * size, y * size, size - 1, size - 1);
  pen.fillStyle = "#f4ecdf";
  pen.fillText(sign, (x + 0.5) * size, (y + 0.55) * size);
}
