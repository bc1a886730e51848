/**
 * The way to the kernel. One intent travels at a time; gestures made meanwhile wait, and each is
 * read against the board as it stands when its turn comes, just as if it had been made slowly.
 * If anything else changes the board, they are dropped: the player has not seen that.
 */

import { listen } from "./dom.js";

/**
 * @import {Intent, Model} from "./types.js"
 * @typedef {object} Gesture
 * @property {() => Intent | void} read what it means now, if anything
 * @property {string} [key] of several waiting gestures with one key, only the last counts
 * @property {boolean} [sure] it means the same on any board, so it is never dropped
 */

const PATIENCE_MS = 1000;
const WAITING = "Waiting for the kernel: it is busy, or no longer running.";
export const UNSEEN = "the board changed before that click arrived, so it was not played";
const GONE = "The kernel has stopped or restarted. Run this cell again to go on.";

export class Channel {
  /** @type {Gesture[]} */
  #queue = [];
  /** @type {{id: string, rev: number, type: string} | null} */
  #sent = null;
  #timer = 0;
  #prefix = `${Math.random().toString(36).slice(2)}-`; // tells our intents from those of other views
  #count = 0;
  broken = false;

  /**
   * @param {Model} model
   * @param {{refused(why: string): void, warn(text: string): void, kernel(trouble: string): void}} tell
   * @param {AbortSignal} signal
   */
  constructor(model, tell, signal) {
    this.model = model;
    this.tell = tell;
    listen(model, "change:reply", () => queueMicrotask(() => this.#hear()), signal);
    listen(model, "change:warning", () => this.#hearWarning(), signal);
    listen(model, "comm_live_update", () => this.#giveUp(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Gesture} gesture */
  submit(gesture) {
    this.tell.warn("");
    if (gesture.key && this.#queue.at(-1)?.key === gesture.key) this.#queue.pop();
    this.#queue.push(gesture);
    this.#pump();
  }

  /**
   * @param {Intent} intent
   * @param {string} [key]
   */
  send(intent, key) {
    this.submit({ read: () => intent, key });
  }

  /** The type of the intent that is on its way, if any. */
  get pending() {
    return this.#sent?.type ?? "";
  }

  /** How many gestures are waiting their turn. */
  get backlog() {
    return this.#queue.length;
  }

  #pump() {
    while (!this.#sent && this.#queue.length) {
      const gesture = /** @type {Gesture} */ (this.#queue.shift());
      const intent = gesture.read();
      if (intent) this.#post(intent);
    }
  }

  /** @param {Intent} intent */
  #post(intent) {
    this.#count += 1;
    const id = `${this.#prefix}${this.#count}`;
    this.#sent = { id, rev: this.model.get("view").rev, type: intent.type };
    this.#timer = setTimeout(() => this.tell.kernel(WAITING), PATIENCE_MS);
    try {
      this.model.send({ ...intent, ...this.#sent });
    } catch {
      this.#giveUp();
    }
  }

  #hear() {
    const reply = this.model.get("reply");
    if (!this.#sent || reply.id !== this.#sent.id) return;
    const { rev } = this.model.get("view");
    const waiting = this.#queue.length;
    const expected = this.#sent.rev + (reply.refused ? 0 : 1);
    if (rev > expected) this.#queue = this.#queue.filter(({ sure }) => sure);
    this.#finish("");
    if (reply.refused || this.#queue.length < waiting) this.tell.refused(reply.refused ?? UNSEEN);
    else if (document.querySelector("marimo-anywidget")) {
      this.model.set?.("seen", rev);
      this.model.save_changes?.();
    }
    this.#pump();
  }

  #hearWarning() {
    const { id, text } = this.model.get("warning");
    if (id?.startsWith(this.#prefix)) this.tell.warn(text);
  }

  #giveUp() {
    this.#queue = [];
    this.#finish(GONE);
  }

  /** @param {string} trouble */
  #finish(trouble) {
    clearTimeout(this.#timer);
    this.#sent = null;
    this.broken = !!trouble;
    this.tell.kernel(trouble);
  }
}
