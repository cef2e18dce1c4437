// A definition that is open. A field that has been typed in is a draft until the game has taken it.
// Drafts are kept in the browser, so that neither a lost link nor a closed tab loses one; and each
// knows what it began from, so that the game can merge it with what others have done since.

import { change, request } from "./game.js";
import { areaOf } from "./state.js";
import { settled } from "./widgets.js";

/**
 * @typedef {import("./game.js").Json} Json
 * @typedef {import("./game.js").Named} Named
 * @typedef {(string | number)[]} Path
 * @typedef {{severity: string, field: string, cause: string}} Finding
 * @typedef {object} Draft
 * @property {Json} was
 * @property {Json} now
 * @property {boolean} [due] it was to be saved when the link was lost
 * @property {boolean} [conflict]
 * @property {Finding[]} [findings]
 */

/**
 * @param {Json} whole
 * @param {Path} path
 * @param {Json} value undefined takes it away
 * @returns {Json} a copy, as far as it differs
 */
function withValue(whole, [step, ...rest], value) {
  if (step === undefined) {
    return value;
  }
  const copy = typeof step === "number" ? [...(whole || [])] : { ...whole };
  copy[step] = withValue(Object.keys(copy).includes(String(step)) ? copy[step] : undefined, rest, value);
  if (copy[step] === undefined && typeof step === "number") {
    copy.splice(step, 1);
  } else if (copy[step] === undefined) {
    delete copy[step];
  }
  return copy;
}

/**
 * @param {Json} whole
 * @param {Path} path
 * @returns {Json}
 */
function valueAt(whole, path) {
  return path.reduce((value, step) =>
    (value && Object.keys(value).includes(String(step)) ? value[step] : undefined), whole);
}

/**
 * The order of keys does not count: a member that is emptied and typed again comes last.
 * @param {Json} one
 * @param {Json} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") {
    return one === other;
  }
  const keys = Object.keys(one);
  return Array.isArray(one) === Array.isArray(other) && keys.length === Object.keys(other).length
    && keys.every((key) => same(one[key], other[key]));
}

const DRAFT_PREFIX = `draft ${location.pathname} `;

/** @returns {Named[]} the definitions that have drafts in this browser */
export function withDrafts() {
  return Object.keys(localStorage).filter((name) => name.startsWith(DRAFT_PREFIX)).sort().map((name) => {
    const [kind, key] = name.slice(DRAFT_PREFIX.length).split(" ");
    return { kind, key };
  });
}

export class Document {
  /**
   * @param {Named} named
   * @param {() => void} changed
   */
  constructor({ kind, key }, changed) {
    this.kind = kind;
    this.key = key;
    this.area = areaOf(this);
    this.changed = changed;
    this.storageKey = `${DRAFT_PREFIX}${kind} ${key}`;
    /** @type {Record<string, Draft>} */
    this.drafts = JSON.parse(localStorage.getItem(this.storageKey) || "{}");
    /** @type {Record<string, Json>} */
    this.source = {};
    /** @type {(Named & {source: Record<string, Json>})[]} farthest first */
    this.inherited = [];
    /** @type {Record<string, string>} */
    this.texts = {};
    /** @type {Named[]} */
    this.users = [];
    this.fault = "";
    this.mine = false;
    this.exists = true;
    this.saving = Promise.resolve(true);
    /** @type {string[]} the fields whose save is not yet answered */
    this.sending = [];
    /** @type {Set<string>} */
    this.untried = new Set();
    this.trySoon = settled(() => this.tryDrafts(), 300);
  }

  /** @returns {Named} */
  get named() {
    return { kind: this.kind, key: this.key };
  }

  /**
   * @param {import("./game.js").Reply} reply
   * @returns {void}
   */
  take({ source, inherited, texts, users, mine, fault }) {
    if (source) {
      Object.assign(this, { source, inherited, texts, users, mine, fault });
    }
    if (Object.keys(this.drafts).length > 0) {
      localStorage.setItem(this.storageKey, JSON.stringify(this.drafts));
    } else {
      localStorage.removeItem(this.storageKey);
    }
    this.changed();
  }

  /** @returns {void} */
  note() {
    this.take({ ok: true, said: "" });
  }

  /** @returns {Promise<void>} */
  async load() {
    await this.saving;
    const reply = await request("get", this.named);
    this.exists = reply.ok || Boolean(reply.lost);
    this.take(reply);
    const due = Object.keys(this.drafts).filter((field) => this.drafts[field].due);
    if (reply.ok && due.length > 0) {
      this.save(...due);
    }
    // What was wrong with a draft may have been put right elsewhere.
    const faulty = Object.keys(this.drafts).filter((field) => (this.drafts[field].findings || []).length > 0);
    faulty.forEach((field) => this.untried.add(field));
    this.trySoon();
  }

  /**
   * @param {Path} path
   * @returns {Json} its own value, as it is being typed
   */
  get([field, ...rest]) {
    const whole = field in this.drafts ? this.drafts[field].now : this.source[field];
    return valueAt(whole, rest);
  }

  /**
   * @param {Path} path
   * @returns {Json} its own value, as the game has it
   */
  saved(path) {
    return valueAt(this.source, path);
  }

  /**
   * A field that is as the game has it is no draft, unless a save under way may change that.
   * @param {Path} path
   * @param {Json} value
   * @returns {void}
   */
  set([field, ...rest], value) {
    const whole = withValue(this.get([field]), rest, value);
    const empty = value === undefined && whole && Object.keys(whole).length === 0;
    const now = empty ? undefined : whole;
    if (same(now, this.source[field]) && !this.sending.includes(String(field))) {
      this.discard(String(field));
      return;
    }
    const draft = this.drafts[field] || { was: this.source[field] };
    this.drafts[field] = { ...draft, now, due: false };
    this.untried.add(String(field));
    this.trySoon();
    this.note();
  }

  /**
   * Makes room for a value. It is not found fault with until something is typed there.
   * @param {Path} path
   * @param {Json} blank
   * @returns {void}
   */
  begin(path, blank) {
    this.set(path, blank);
    this.untried.delete(String(path[0]));
  }

  /**
   * @param {string[]} fields
   * @returns {{was: Json, now: Json}}
   */
  changesTo(fields) {
    const side = (/** @type {"was" | "now"} */ name) =>
      Object.fromEntries(fields.map((field) => [field, this.drafts[field][name]]));
    return { was: side("was"), now: side("now") };
  }

  /** @returns {Promise<void>} */
  async tryDrafts() {
    for (const field of Array.from(this.untried).filter((each) => this.untried.delete(each))) {
      await this.saving;
      const draft = this.drafts[field];
      const reply = draft && await request("try", { ...this.named, ...this.changesTo([field]) });
      if (reply && draft === this.drafts[field] && !reply.lost) {
        Object.assign(draft, { findings: reply.findings, conflict: reply.conflict });
        this.texts = { ...this.texts, ...reply.texts };
        this.note();
      }
    }
  }

  /**
   * Makes one edit of the fields' drafts, after any that is under way.
   * @param {...(string | number)} fields
   * @returns {Promise<boolean>}
   */
  save(...fields) {
    this.saving = this.saving.then(() => this.send(fields.map(String).filter((field) => field in this.drafts)));
    return this.saving;
  }

  /**
   * @param {string[]} fields
   * @returns {Promise<boolean>}
   */
  async send(fields) {
    if (fields.length === 0) {
      return true;
    }
    const { was, now } = this.changesTo(fields);
    fields.forEach((field) => this.untried.delete(field));
    this.sending = fields;
    const reply = await change("save", { ...this.named, was, now, argument: fields.join(" ") });
    this.sending = [];
    for (const field of fields.filter((each) => each in this.drafts)) {
      const draft = this.drafts[field];
      if (reply.ok && same(draft.now, now[field])) {
        delete this.drafts[field];
      } else if (reply.ok) {
        Object.assign(draft, { was: now[field], conflict: false, findings: [] });
      } else {
        const findings = reply.lost || reply.conflict ? [] : findingsIn(reply.said, this);
        Object.assign(draft, { due: reply.lost, conflict: reply.conflict, findings });
      }
    }
    this.take(reply);
    return reply.ok;
  }

  /**
   * @param {...string} fields
   * @returns {void}
   */
  discard(...fields) {
    fields.forEach((field) => delete this.drafts[field]);
    this.note();
    this.load();
  }

  /**
   * Saves a draft over what another has made of its field.
   * @param {string} field
   * @returns {void}
   */
  insist(field) {
    this.drafts[field].was = this.source[field];
    this.save(field);
  }
}

/**
 * @param {string} said a refusal, whose errors may begin with this definition and a field's path
 * @param {Named} named
 * @returns {Finding[]}
 */
function findingsIn(said, { kind, key }) {
  return said.split("\n").filter((line) => line && line !== "Nothing is changed.").map((line) => {
    const own = line.replace(/^(Error|Warning): /, "").replace(`${kind} ${key}: `, "");
    const [, field = "", cause = own] = /^([\w.[\]]+): (.*)/.exec(own) || [];
    return { severity: line.startsWith("Warning") ? "warning" : "error", field, cause };
  });
}
