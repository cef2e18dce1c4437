// The editor for programs, which completes from the API's table.

import { make } from "../dom.js";
import { state } from "./state.js";
import { help } from "./widgets.js";

const KEYWORD = /^(and|break|do|else|end|false|for|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

/**
 * @param {CodeMirror.Editor} editor
 * @returns {CodeMirror.Hints}
 */
function completions(editor) {
  const to = editor.getCursor();
  const before = editor.getLine(to.line).slice(0, to.ch);
  const [, owner, begun] = /((?:\bgame|\barea)?[:.]|)(\w*)$/.exec(before) || ["", "", ""];
  const rows = state.tables.api
    .filter(({ name, after }) => after === owner && name.startsWith(begun))
    .sort((one, other) => one.name.localeCompare(other.name));
  // After a whole word, Enter is for a new line.
  const isWhole = (!owner && KEYWORD.test(begun))
    || rows.some(({ name, parameters }) => name === begun && parameters === undefined);
  return {
    from: { line: to.line, ch: to.ch - begun.length },
    to,
    list: isWhole ? [] : rows.map(({ name, parameters, returns, help: words }) => ({
      text: parameters === undefined ? name : `${name}(`,
      render: (/** @type {HTMLElement} */ entry) => entry.append(
        make("code", "", name, parameters === undefined ? "" : `(${parameters})`, returns ? ` → ${returns}` : ""),
        help(words)),
    })),
  };
}

/**
 * Tab leaves it, as it does any field, and Ctrl+Space completes.
 * @param {string} label
 * @param {string} text
 * @param {{typed: (text: string) => void, done: () => void, readOnly: boolean}} hooks
 * @returns {HTMLElement}
 */
export function codeEditor(label, text, { typed, done, readOnly }) {
  const holder = make("div", "code");
  const complete = (/** @type {CodeMirror.Editor} */ each) =>
    each.showHint({ hint: completions, completeSingle: false });
  const editor = CodeMirror(holder, {
    value: text,
    mode: "lua",
    theme: "mudkiln",
    lineNumbers: true,
    lineWrapping: true,
    viewportMargin: Infinity,
    screenReaderLabel: label,
    readOnly,
    extraKeys: { "Tab": false, "Shift-Tab": false, "Ctrl-Space": complete, "Ctrl-S": done, "Cmd-S": done },
  });
  editor.on("changes", () => typed(editor.getValue()));
  editor.on("blur", done);
  editor.on("inputRead", (_, { text: [added] }) => {
    if (/^[\w:.]$/.test(added) && !/comment|string|number/.test(editor.getTokenTypeAt(editor.getCursor()) || "")) {
      complete(editor);
    }
  });
  new ResizeObserver(() => editor.refresh()).observe(holder);
  return holder;
}
