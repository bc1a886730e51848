/**
 * The way to the kernel. One intent travels at a time; gestures made meanwhile wait, and each is
 * read against the board as it stands when its turn comes, just as if it had been made slowly.
 * If anything else changes the board, they are dropped: the player has not seen that.
 *
 * A note names its move, so it need not wait. It leaves at once, in a lane of its own.
 *
 * A busy kernel cannot be told from a lost message. So whatever has no reply is sent again, and
 * the kernel obeys each serial number only once.
 */

import { listen, wakeMarimo } from "./bridge.js";
import { on } from "./events.js";

/**
 * @import {MessageLine} from "./messages.js"
 * @import {Intent, Model, Reply} from "./types.js"
 *
 * @typedef {object} Gesture something that the player did
 * @property {() => Intent | void} read what it means now, if anything
 * @property {Intent} [intent] its meaning, if that is known before its turn
 * @property {string} [key] of gestures with one key that wait in a row, only the last counts
 * @property {boolean} [sure] it means the same on any board, so it is never dropped
 * @property {(refused?: string) => void} [answered] hears the reply to its intent
 * @property {() => Intent | void} [parting] what to send if the page closes before its turn
 *
 * @typedef {Intent & {id: string, rev: number}} Message
 */

const PATIENCE_MS = 1000;
const MOST_PATIENCE_MS = 10_000;
/** The lane of the gestures that take turns. */
const CLICKS = "clicks";
export const WAITING = "Waiting for the kernel: it is busy, or no longer running.";
export const GONE = "The kernel has stopped or restarted. Run this cell again to go on.";
export const UNSEEN = "the board changed before that click arrived, so it was not played";
export const LOST = "A click seemed lost on the way, so it was sent again.";

export class Channel {
  #model;
  #messages;
  #signal;
  /** @type {Gesture[]} */
  #queue = [];
  /** @type {Map<string, Message>} by lane, the latest message, until it has its reply */
  #unanswered = new Map();
  /** @type {Gesture["answered"]} */
  #answered;
  #timer = 0;
  /** Every view of a widget hears every reply. Our ids begin with this, and theirs do not. */
  #prefix = `${Math.random().toString(36).slice(2)}-`;
  #count = 0;
  /** @type {number | undefined} the node that the gestures so far led to; none if one was dropped */
  #reached;
  /** Whether the kernel is known to be gone. */
  broken = false;
  /** @type {((intent?: Intent) => void)[]} told of each gesture, with its meaning if that is known */
  beforeGesture = [];
  /** @type {(() => void)[]} told when something begins or ceases to wait */
  afterChange = [];

  /**
   * @param {Model} model
   * @param {Pick<MessageLine, "refuse" | "setWarning" | "setTrouble">} messages
   * @param {AbortSignal} signal
   */
  constructor(model, messages, signal) {
    this.#model = model;
    this.#messages = messages;
    this.#signal = signal;
    // A reply comes in one message with the new view. Let that be drawn first.
    const hearReply = () => queueMicrotask(this.#hearReply.bind(this, model.get("reply")));
    listen(model, "change:reply", hearReply, signal);
    listen(model, "change:warning", () => this.#hearWarning(), signal);
    listen(model, "comm_live_update", () => this.#giveUp(), signal);
    addEventListener("beforeunload", (event) => this.#askBeforeLeaving(event), { signal });
    addEventListener("pagehide", () => this.#sendParting(), { signal });
    on(signal, "abort", () => clearTimeout(this.#timer));
  }

  /** @param {Gesture} gesture */
  submit(gesture) {
    this.#messages.setWarning("");
    for (const listener of this.beforeGesture) listener(gesture.intent);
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
    this.submit({ read: () => intent, intent, key });
  }

  /**
   * Send a note at once. It takes the place of any earlier one in its lane.
   * @param {string} lane
   * @param {Intent} intent
   */
  sendNote(lane, intent) {
    this.#post(lane, intent);
    this.#sendNext();
  }

  /** @param {string} lane the note in it that the kernel has yet to confirm, if any */
  noteIn(lane) {
    return this.#unanswered.get(lane);
  }

  /**
   * Find out which node the pending gestures lead to. There is none if one of them is dropped.
   * @param {(node: number | undefined) => void} tell
   * @param {Gesture["parting"]} [parting]
   */
  whenReached(tell, parting) {
    this.#queue.push({ read: () => tell(this.#reached), sure: true, parting });
  }

  /** Call instead of reading a gesture that was made on a board which has changed since. */
  dropUnseen() {
    this.#reached = undefined;
    this.#messages.refuse(UNSEEN);
  }

  /** The type of the intent that is on its way, if any. */
  get pending() {
    return this.#unanswered.get(CLICKS)?.type ?? "";
  }

  /** How many gestures are waiting their turn. */
  get backlog() {
    return this.#queue.length;
  }

  #sendNext() {
    while (!this.pending && this.#queue.length) {
      const gesture = /** @type {Gesture} */ (this.#queue.shift());
      const intent = gesture.read();
      this.#answered = gesture.answered;
      if (intent) this.#post(CLICKS, intent);
    }
    for (const listener of this.afterChange) listener();
  }

  /**
   * @param {string} lane
   * @param {Intent} intent
   */
  #post(lane, intent) {
    this.#count += 1;
    const message = {
      ...intent,
      id: this.#prefix + this.#count,
      lane: this.#prefix + lane,
      serial: this.#count,
      rev: this.#model.get("view").rev,
    };
    this.#unanswered.set(lane, message);
    if (!this.#timer) this.#awaitReplies();
    this.#transmit(message);
  }

  /** @param {Message} message */
  #transmit(message) {
    try {
      this.#model.send(message);
    } catch {
      this.#giveUp();
    }
  }

  /** @param {number} attempt each waits longer, so that little piles up behind a long cell */
  #awaitReplies(attempt = 1) {
    if (this.#signal.aborted) return;
    const sendAgain = () => {
      this.#messages.setTrouble(WAITING);
      this.#awaitReplies(attempt + 1);
      for (const message of this.#unanswered.values()) {
        this.#transmit({ ...message, again: attempt });
      }
    };
    this.#timer = setTimeout(sendAgain, Math.min(attempt * PATIENCE_MS, MOST_PATIENCE_MS));
  }

  /** @param {Reply} reply */
  #hearReply(reply) {
    const answered = [...this.#unanswered].find(([, { id }]) => id === reply.id);
    if (!answered) return;
    const [lane, message] = answered;
    this.#unanswered.delete(lane);
    this.#stopWaiting("");
    if (this.#unanswered.size) this.#awaitReplies();
    const hasDropped = lane === CLICKS && this.#finishTurn(message, reply);
    if (reply.refused) this.#messages.refuse(reply.refused);
    else if (hasDropped) this.#messages.refuse(UNSEEN);
    else wakeMarimo(this.#model);
    if (lane === CLICKS) this.#answered?.(reply.refused);
    this.#sendNext();
  }

  /**
   * Drop the waiting gestures if the board has changed unseen, and return whether any were.
   * @param {Message} message
   * @param {Reply} reply
   */
  #finishTurn(message, { refused, node, again }) {
    if (again) this.#messages.setWarning(LOST);
    this.#reached = node;
    // An intent that is carried out accounts for one new revision at most; a refused one for none.
    const expected = refused ? message.rev : message.rev + 1;
    if (this.#model.get("view").rev <= expected) return false;
    const loseTrack = () => {
      this.#reached = undefined;
    };
    if (refused) loseTrack();
    const waiting = this.#queue;
    this.#queue = waiting.map((gesture) => (gesture.sure ? gesture : { read: loseTrack }));
    return waiting.some(({ sure }) => !sure);
  }

  /** A warning follows its reply, so later intents may have left by now. It stops none of them. */
  #hearWarning() {
    const { id, text } = this.#model.get("warning");
    if (id?.startsWith(this.#prefix)) this.#messages.setWarning(text);
  }

  /** The gestures that wait for nothing but the reply to the click that is on its way. */
  get #nextInTurn() {
    const firstClick = this.#queue.findIndex(({ parting }) => !parting);
    return firstClick < 0 ? this.#queue : this.#queue.slice(0, firstClick);
  }

  /** @param {Event} event the browser asks first, if notes wait behind a click that has not left */
  #askBeforeLeaving(event) {
    const later = this.#queue.slice(this.#nextInTurn.length);
    if (later.some(({ parting }) => parting?.())) event.preventDefault();
  }

  /** Notes on the click that is on its way can follow it: the kernel will know where it led. */
  #sendParting() {
    for (const { parting } of this.#nextInTurn) {
      const intent = parting?.();
      if (intent) this.#post("parting", { ...intent, after: this.#unanswered.get(CLICKS)?.id });
    }
  }

  /** The notes stay, so that the player can still read and copy them. */
  #giveUp() {
    this.#queue = [];
    this.#unanswered.delete(CLICKS);
    this.#stopWaiting(GONE);
    this.#sendNext();
  }

  /** @param {string} trouble */
  #stopWaiting(trouble) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.broken = Boolean(trouble);
    this.#messages.setTrouble(trouble);
  }
}
