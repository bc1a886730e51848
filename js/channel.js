/**
 * The way to the kernel. One intent travels at a time; gestures made meanwhile wait, and each is
 * read against the board as it stands when its turn comes, just as if it had been made slowly.
 * If anything else changes the board, they are dropped: the player has not seen that.
 */

import { listen, wakeMarimo } from "./bridge.js";

/**
 * @import {MessageLine} from "./messages.js"
 * @import {Intent, Model} from "./types.js"
 *
 * @typedef {object} Gesture something that the player did
 * @property {() => Intent | void} read what it means now, if anything
 * @property {string} [key] of gestures with one key that wait in a row, only the last counts
 * @property {boolean} [sure] it means the same on any board, so it is never dropped
 * @property {(refused?: string) => void} [answered] hears the reply to its intent
 */

const PATIENCE_MS = 1000;
export const WAITING = "Waiting for the kernel: it is busy, or no longer running.";
export const GONE = "The kernel has stopped or restarted. Run this cell again to go on.";
export const UNSEEN = "the board changed before that click arrived, so it was not played";

export class Channel {
  #model;
  #messages;
  /** @type {Gesture[]} */
  #queue = [];
  /** @type {{id: string, rev: number, type: string} | null} the intent that awaits its reply */
  #sent = null;
  /** @type {Gesture["answered"]} */
  #answered;
  #timer = 0;
  /** Every view of a widget hears every reply. Our ids begin with this, and theirs do not. */
  #prefix = `${Math.random().toString(36).slice(2)}-`;
  #count = 0;
  /** Whether the kernel is known to be gone. */
  broken = false;

  /**
   * @param {Model} model
   * @param {Pick<MessageLine, "refuse" | "setWarning" | "setTrouble">} messages
   * @param {AbortSignal} signal
   */
  constructor(model, messages, signal) {
    this.#model = model;
    this.#messages = messages;
    // A reply comes in one message with the new view. Let that be drawn first.
    listen(model, "change:reply", () => queueMicrotask(() => this.#hearReply()), signal);
    listen(model, "change:warning", () => this.#hearWarning(), signal);
    listen(model, "comm_live_update", () => this.#giveUp(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Gesture} gesture */
  submit(gesture) {
    this.#messages.setWarning("");
    if (gesture.key && this.#queue.at(-1)?.key === gesture.key) this.#queue.pop();
    this.#queue.push(gesture);
    this.#sendNext();
  }

  /**
   * Submit a gesture whose meaning is known already.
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

  #sendNext() {
    while (!this.#sent && this.#queue.length) {
      const gesture = /** @type {Gesture} */ (this.#queue.shift());
      const intent = gesture.read();
      this.#answered = gesture.answered;
      if (intent) this.#post(intent);
    }
  }

  /** @param {Intent} intent */
  #post(intent) {
    this.#count += 1;
    const id = `${this.#prefix}${this.#count}`;
    this.#sent = { id, rev: this.#model.get("view").rev, type: intent.type };
    this.#timer = setTimeout(() => this.#messages.setTrouble(WAITING), PATIENCE_MS);
    try {
      this.#model.send({ ...intent, ...this.#sent });
    } catch {
      this.#giveUp();
    }
  }

  #hearReply() {
    const { id, refused } = this.#model.get("reply");
    if (!this.#sent || id !== this.#sent.id) return;
    // An intent that is carried out accounts for one new revision at most; a refused one for none.
    const expected = refused ? this.#sent.rev : this.#sent.rev + 1;
    const waiting = this.#queue.length;
    if (this.#model.get("view").rev > expected) {
      this.#queue = this.#queue.filter(({ sure }) => sure);
    }
    this.#finish("");
    if (refused) this.#messages.refuse(refused);
    else if (this.#queue.length < waiting) this.#messages.refuse(UNSEEN);
    else wakeMarimo(this.#model);
    this.#answered?.(refused);
    this.#sendNext();
  }

  /** A warning follows its reply, so later intents may have left by now. It stops none of them. */
  #hearWarning() {
    const { id, text } = this.#model.get("warning");
    if (id?.startsWith(this.#prefix)) this.#messages.setWarning(text);
  }

  #giveUp() {
    this.#queue = [];
    this.#finish(GONE);
  }

  /** @param {string} trouble */
  #finish(trouble) {
    clearTimeout(this.#timer);
    this.#sent = null;
    this.broken = Boolean(trouble);
    this.#messages.setTrouble(trouble);
  }
}
