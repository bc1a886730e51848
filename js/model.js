/**
 * The one thing that a view talks to. A view reads state from it, and sends it intents.
 * Behind it is a kernel (see `widget`), or a sheet of data in the page (see `sheet`).
 *
 * An intent leaves at once, and the kernel answers intents in order. So if a reply overtakes an
 * intent, a message was lost, and all that have no reply are sent again. That is safe because an
 * intent says where to end up ("go to step 7"), and so a repeat finds its work done.
 */

/**
 * @typedef {{type: string, [field: string]: unknown}} Intent a request to Python
 * @typedef {{id: string, refused?: string, [field: string]: any}} Reply
 *
 * @typedef {import("./hosts.js").Backend} Backend
 * @typedef {{id: string, intent: Intent, key?: string, answer(reply: Reply): void}} Sent
 */

import { wakeMarimo } from "./hosts.js";

const PATIENCE_MS = 1000;
const MOST_PATIENCE_MS = 10_000;
export const WAITING = "Waiting for the kernel: it is busy, or no longer running.";
export const GONE = "The kernel has stopped or restarted. Run this cell again to go on.";
export const LOST = "A click seemed lost on the way, so it was sent again.";

export class Model {
  /** Whether the kernel is known to be gone. */
  isGone = false;
  /** @type {Sent[]} the intents that have no reply yet, oldest first */
  #unanswered = [];
  /** The ids of the pings that were sent after them. */
  #pings = new Set();
  #timer = 0;
  #events = new EventTarget();
  /** Every view of a widget hears every reply. Our ids begin with this, and theirs do not. */
  #prefix = `${Math.random().toString(36).slice(2)}-`;
  #count = 0;

  /**
   * @param {Backend} backend
   * @param {AbortSignal} signal aborts when the view leaves the page
   */
  constructor(backend, signal) {
    this.backend = backend;
    this.signal = signal;
    // A reply comes in one message with the new view. Let that be drawn first.
    this.onChange("reply", () => queueMicrotask(this.#hear.bind(this, this.get("reply"))));
    this.onChange("warning", () => {
      const { id, text } = this.get("warning");
      if (id?.startsWith(this.#prefix)) this.#emit("warning", text);
    });
    this.#listen("comm_live_update", () => this.#setGone());
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {string} trait */
  get(trait) {
    return this.backend.get(trait);
  }

  /**
   * Call `listener` each time that Python sends a trait anew.
   * @param {string} trait
   * @param {() => void} listener
   */
  onChange(trait, listener) {
    this.#listen(`change:${trait}`, listener);
  }

  /**
   * Hear how intents fare.
   * @param {"waiting" | "refused" | "warning" | "trouble"} event the list `waiting` has changed; an
   *   intent was refused; it was obeyed, but something went wrong; the kernel does not answer
   * @param {(text: string) => void} listener an empty text withdraws a warning or a trouble
   */
  on(event, listener) {
    this.#events.addEventListener(event, (heard) => listener(/** @type {any} */ (heard).detail));
  }

  /** The intents that have no reply yet, oldest first. */
  get waiting() {
    return this.#unanswered.map(({ intent }) => intent);
  }

  /**
   * @param {Intent} intent
   * @param {string} [key] of lost intents with one key, only the last is sent again
   * @returns {Promise<Reply>} it settles once the state that came with the reply has reached the views
   */
  send(intent, key) {
    this.#emit("warning", "");
    return new Promise((answer) => {
      const id = this.#newId();
      this.#unanswered.push({ id, intent, key, answer });
      if (!this.#timer) this.#pingLater();
      this.#transmit(intent, id);
      this.#emit("waiting");
    });
  }

  /** @param {Reply} reply */
  #hear(reply) {
    const index = this.#unanswered.findIndex(({ id }) => id === reply.id);
    if (index < 0 && !this.#pings.has(reply.id)) return;
    const answered = index === 0 ? this.#unanswered.shift() : undefined;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.isGone = false;
    this.#emit("trouble", "");
    if (this.#unanswered.length) this.#pingLater();
    if (!answered) return this.#sendAgain(reply.id);
    if (reply.refused) this.#emit("refused", reply.refused);
    else wakeMarimo(this.backend);
    answered.answer(reply);
    this.#emit("waiting");
  }

  /** @param {string} heard the id of a reply that came out of turn, or of a ping */
  #sendAgain(heard) {
    this.#pings.delete(heard);
    const all = this.#unanswered;
    /** @param {string} id */
    const serial = (id) => Number(id.slice(this.#prefix.length));
    if (!all.length || serial(all[0].id) > serial(heard)) return;
    this.#unanswered = all.filter(
      (sent) => !sent.key || sent === all.findLast(({ key }) => key === sent.key),
    );
    this.#emit("warning", LOST);
    for (const sent of this.#unanswered) {
      sent.id = this.#newId();
      this.#transmit({ ...sent.intent, again: true }, sent.id);
    }
  }

  /**
   * Silence may mean a busy kernel or a lost message. The answer to a ping tells which.
   * @param {number} attempt each waits longer, so that little piles up behind a long cell
   */
  #pingLater(attempt = 1) {
    if (this.signal.aborted) return;
    const ping = () => {
      const id = this.#newId();
      this.#pings.add(id);
      this.#emit("trouble", WAITING);
      this.#pingLater(attempt + 1);
      this.#transmit({ type: "ping" }, id);
    };
    this.#timer = setTimeout(ping, Math.min(attempt * PATIENCE_MS, MOST_PATIENCE_MS));
  }

  /**
   * @param {Intent} intent
   * @param {string} id
   */
  #transmit(intent, id) {
    try {
      this.backend.send({ ...intent, id, rev: this.get("view").rev });
    } catch {
      this.#setGone();
    }
  }

  /** What is unanswered stays, so that the player can still read and copy their notes. */
  #setGone() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.isGone = true;
    this.#emit("trouble", GONE);
  }

  #newId() {
    this.#count += 1;
    return this.#prefix + this.#count;
  }

  /**
   * @param {string} event
   * @param {string} [detail]
   */
  #emit(event, detail = "") {
    this.#events.dispatchEvent(new CustomEvent(event, { detail }));
  }

  /**
   * @param {string} event
   * @param {() => void} listener
   */
  #listen(event, listener) {
    this.backend.on(event, listener);
    this.signal.addEventListener("abort", () => this.backend.off(event, listener));
  }
}

/**
 * The module that anywidget expects, from a function that builds a view.
 * @param {(model: Model, signal: AbortSignal) => HTMLElement} build
 */
export const widget = (build) => ({
  /** @param {{model: Backend, el: HTMLElement}} context */
  render({ model, el }) {
    const life = new AbortController();
    const root = build(new Model(model, life.signal), life.signal);
    el.append(root);
    return () => {
      life.abort();
      root.remove();
    };
  },
});

/**
 * A backend that needs no kernel.
 * @param {Record<string, any>} traits as the widget would sync them
 * @param {(intent: Intent, traits: Record<string, any>) => Record<string, any>} obey returns the
 *   traits that an intent changes; any `reply` among them is added to the reply
 * @returns {Backend}
 */
export function sheet(traits, obey) {
  const events = new EventTarget();
  return {
    get: (trait) => traits[trait],
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
    send(intent) {
      const { reply, ...changed } = obey(intent, traits);
      changed.reply = { ...reply, id: intent.id };
      Object.assign(traits, changed);
      for (const trait of Object.keys(changed)) events.dispatchEvent(new Event(`change:${trait}`));
    },
  };
}
