// Sets out an area's rooms on a grid of levels, by their exits. Rooms have no places of their own,
// so one that would land on another is put further along, or in the nearest free square.

/**
 * @typedef {{kind: string, key: string, door?: string, lock?: string, hidden: boolean}} Exit
 * @typedef {import("./game.js").Named & {count: number}} Spawn
 * @typedef {object} Room
 * @property {string} key
 * @property {string} name
 * @property {Record<string, Exit>} exits
 * @property {Spawn[]} spawns
 * @property {Record<string, boolean>} uses
 * @typedef {Room & {x: number, y: number, z: number}} Placed
 */

/** @type {Record<string, number[]>} */
export const BEARINGS = {
  north: [0, -1, 0], east: [1, 0, 0], south: [0, 1, 0], west: [-1, 0, 0],
  northeast: [1, -1, 0], northwest: [-1, -1, 0], southeast: [1, 1, 0], southwest: [-1, 1, 0],
  up: [0, 0, 1], down: [0, 0, -1],
};

const FURTHEST_ALONG = 3;

export class Plan {
  /** @param {Room[]} rooms */
  constructor(rooms) {
    /** @type {Map<string, Placed>} */
    this.byKey = new Map();
    /** @type {Map<string, Placed>} */
    this.bySquare = new Map();
    const joins = joinsOf(rooms);
    let left = 0;
    for (const first of rooms) {
      if (!this.byKey.has(first.key)) {
        left = this.addPart(first, joins, left) + 2;
      }
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @returns {Placed | undefined}
   */
  at(x, y, z) {
    return this.bySquare.get(`${x} ${y} ${z}`);
  }

  /**
   * Sets out all that is joined to a room, to the right of what is there.
   * @param {Room} first
   * @param {Map<string, {room: Room, bearing: number[]}[]>} joins
   * @param {number} left
   * @returns {number} its rightmost column
   */
  addPart(first, joins, left) {
    const part = [{ ...first, x: 0, y: 0, z: 0 }];
    const taken = new Set(["0 0 0"]);
    this.byKey.set(first.key, part[0]);
    for (const from of part) {
      for (const { room, bearing } of joins.get(from.key) || []) {
        if (!this.byKey.has(room.key)) {
          const [x, y, z] = freeSquare(from, bearing, taken);
          taken.add(`${x} ${y} ${z}`);
          part.push({ ...room, x, y, z });
          this.byKey.set(room.key, part[part.length - 1]);
        }
      }
    }
    // The first part stays round its first room, so that digging west does not move every room.
    const shift = this.bySquare.size === 0 ? 0 : left - Math.min(...part.map(({ x }) => x));
    for (const room of part) {
      room.x += shift;
      this.bySquare.set(`${room.x} ${room.y} ${room.z}`, room);
    }
    return Math.max(...part.map(({ x }) => x));
  }
}

/**
 * @param {Room[]} rooms
 * @returns {Map<string, {room: Room, bearing: number[]}[]>} each room's exits, and then those into it
 */
function joinsOf(rooms) {
  const byKey = new Map(rooms.map((room) => [room.key, room]));
  const exits = rooms.flatMap((from) => Object.entries(from.exits).flatMap(([way, { kind, key }]) => {
    const to = kind === "room" && byKey.get(key);
    return to ? [{ from, to, bearing: BEARINGS[way] || [0, 0, 0] }] : [];
  }));
  const joins = new Map(rooms.map(({ key }) => [key, /** @type {{room: Room, bearing: number[]}[]} */ ([])]));
  exits.forEach(({ from, to, bearing }) => (joins.get(from.key) || []).push({ room: to, bearing }));
  exits.forEach(({ from, to, bearing }) =>
    (joins.get(to.key) || []).push({ room: from, bearing: bearing.map((each) => -each) }));
  return joins;
}

/**
 * @param {Placed} from
 * @param {number[]} bearing
 * @param {Set<string>} taken
 * @returns {number[]}
 */
function freeSquare({ x, y, z }, [across, down, up], taken) {
  for (let steps = 1; steps <= FURTHEST_ALONG; steps++) {
    const square = [x + steps * across, y + steps * down, z + up];
    if (!taken.has(square.join(" "))) {
      return square;
    }
  }
  for (let reach = 1; ; reach++) {
    for (let along = -reach; along <= reach; along++) {
      const ring = [[along, reach], [reach, along], [along, -reach], [-reach, along]];
      const free = ring.map(([right, below]) => [x + across + right, y + down + below, z + up])
        .find((square) => !taken.has(square.join(" ")));
      if (free) {
        return free;
      }
    }
  }
}
