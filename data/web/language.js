// The page's words in the player's language, which the game gives in Mudkiln.Language.
//
// `make pot` gathers the texts for translators, so each must be a literal in a call of `t`, and no
// such call may be inside a template literal.

import { keep, recall } from "./storage.js";

/** @typedef {{code: string, texts: Record<string, string>, words: Record<string, string[]>}} Language */

// So much of a translated word is taken to mean it.
const SHORTEST_ABBREVIATION = 5;

/** After a reload, the tab goes on in the language that it had. */
let language = /** @type {Language | null} */ (recall("language")) || { code: "en", texts: {}, words: {} };

/**
 * @param {Language} given
 * @returns {void}
 */
export function setLanguage(given) {
  language = given;
  keep("language", given);
}

/** @returns {string} as HTML writes it */
export function languageTag() {
  return language.code.replace(/_/g, "-");
}

/**
 * @param {string} text in English, with $1 to $9 for the values
 * @param {...(string | number)} values
 * @returns {string}
 */
export function t(text, ...values) {
  return (language.texts[text] || text).replace(/\$([1-9])/g, (_, place) => String(values[place - 1]));
}

/**
 * @param {string} text
 * @returns {string} without its capitals and accents
 */
export function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {string} line
 * @returns {string} with its first word in English, if that is one of those that the game has given
 */
export function beginInEnglish(line) {
  return line.replace(/\S+/, (first) => {
    const typed = folded(first);
    const fits = (/** @type {string} */ word) =>
      (typed.length >= SHORTEST_ABBREVIATION ? folded(word).startsWith(typed) : folded(word) === typed);
    return Object.keys(language.words).find((english) => language.words[english].some(fits)) || first;
  });
}
