// The builders' page has this one in a frame, and speaks to the game through it.

/**
 * @param {string} name a message of GMCP's, or "state" for the session's
 * @param {unknown} data
 * @returns {void}
 */
export function tellBuilders(name, data) {
  // There is no such element if the frame is another site's.
  if (frameElement) {
    frameElement.dispatchEvent(new CustomEvent("game", { detail: { name, data } }));
  }
}

/**
 * @param {(name: string, data: unknown) => void} ask
 * @param {(line: string) => void} type
 * @returns {void}
 */
export function serveBuilders(ask, type) {
  addEventListener("builder", (event) => {
    const { name, data, line } = /** @type {CustomEvent} */ (event).detail;
    if (line) {
      type(line);
    } else {
      ask(name, data);
    }
  });
}
