// What a tab remembers across a reload. In another site's frame a browser may allow none of it.

/** @type {Map<string, string>} */
const kept = new Map();

/**
 * @param {string} name
 * @returns {string}
 */
function keyOf(name) {
  return `${name} ${location.pathname}`;
}

/**
 * @param {string} name
 * @returns {unknown} null if there is none
 */
export function recall(name) {
  try {
    return JSON.parse(kept.get(name) || sessionStorage.getItem(keyOf(name)) || "null");
  } catch (error) {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 * @returns {void}
 */
export function keep(name, value) {
  kept.set(name, JSON.stringify(value));
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch (error) {
    console.info(`${name} will not outlast a reload: ${error}`);
  }
}
