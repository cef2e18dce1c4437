// Speaks to the game, through the page in the frame. Requests are answered in the order of asking.

import { byId } from "../dom.js";

/**
 * @typedef {any} Json whose form the game's tables give
 * @typedef {{kind: string, key: string, name?: string}} Named a definition
 * @typedef {{ok: boolean, said: string, lost?: boolean} & Record<string, Json>} Reply
 */

// Once its quotes are escaped, a part is still within the game's limit for one message.
const PART = 3500;

const frame = /** @type {HTMLIFrameElement} */ (byId("game"));

/** It has the events "ready", for a login; "edited", for anyone's edit; and "lost". */
export const game = new EventTarget();

/** @type {Map<number, (reply: Reply) => void>} */
const awaited = new Map();
let lastId = 0;
let ready = false;

/** @type {Reply} */
const LOST = {
  ok: false,
  lost: true,
  said: "The link is lost. What you have typed is kept, and is saved once it is back.",
};

/**
 * @param {object} detail
 * @returns {void}
 */
function pass(detail) {
  /** @type {Window} */ (frame.contentWindow).dispatchEvent(new CustomEvent("builder", { detail }));
}

/**
 * @param {string} line for the builder's character
 * @returns {void}
 */
export function type(line) {
  pass({ line });
}

/**
 * @param {string} name
 * @param {object} data
 * @returns {Promise<Reply>}
 */
export function request(name, data = {}) {
  if (!ready) {
    return Promise.resolve(LOST);
  }
  const id = ++lastId;
  const whole = { ...data, id, do: name };
  const text = JSON.stringify(whole)
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  for (let at = 0; at < text.length; at += PART) {
    const part = { part: text.slice(at, at + PART), first: at === 0, id: at + PART >= text.length ? id : undefined };
    pass({ name: "Mudkiln.Build", data: text.length > PART ? part : whole });
  }
  return new Promise((resolve) => awaited.set(id, resolve));
}

/**
 * @param {string} text
 * @param {boolean} bad
 * @returns {void}
 */
export function tell(text, bad = false) {
  const status = byId("status");
  status.textContent = text.trim();
  status.className = bad ? "bad" : "";
}

/**
 * Makes a request that changes something, and shows what came of it.
 * @param {string} name
 * @param {object} data
 * @returns {Promise<Reply>}
 */
export async function change(name, data) {
  pass({ name: "Core.KeepAlive", data: null });
  const reply = await request(name, data);
  // What differs is indented, and is left for the history to show.
  tell(reply.ok ? reply.said.replace(/^ .*\n/gm, "").replace(/:$/gm, ".").replace(/\n/g, " ") : reply.said, !reply.ok);
  return reply;
}

frame.addEventListener("game", (event) => {
  const { name, data } = /** @type {CustomEvent} */ (event).detail;
  if (name === "Mudkiln.Build") {
    const resolve = awaited.get(data.id);
    if (resolve) {
      // A copy, so that its objects are this page's and not the frame's.
      resolve(JSON.parse(JSON.stringify(data)));
    }
    awaited.delete(data.id);
  } else if (name === "Mudkiln.Edited") {
    game.dispatchEvent(new Event("edited"));
  } else if (name === "Char.Status" && !ready) {
    ready = true;
    game.dispatchEvent(new Event("ready"));
  } else if (name === "state" && ready) {
    ready = false;
    awaited.forEach((resolve) => resolve(LOST));
    awaited.clear();
    game.dispatchEvent(new Event("lost"));
  }
});
frame.src = "../?in=build";
