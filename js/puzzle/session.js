/** A set of puzzles in progress: the walk through the present one, its pace, and Python's copy. */

import { listen } from "../bridge.js";
import { Walk } from "./walk.js";

/**
 * @import {Channel} from "../channel.js"
 * @import {Model} from "../types.js"
 * @import {Mark} from "./marks.js"
 * @import {Sheet} from "./walk.js"
 *
 * @typedef {{rev: number, index: number, choice: number, marks: Record<number, Mark>}} Progress
 */

const prefersStillness = () => globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches;

export class Session {
  #model;
  #channel;
  #timer = 0;
  /** Called whenever there is something new to draw. */
  onChange = () => {};

  /**
   * @param {Model} model
   * @param {Pick<Channel, "send" | "sendNote" | "noteIn">} channel
   * @param {AbortSignal} signal
   */
  constructor(model, channel, signal) {
    this.#model = model;
    this.#channel = channel;
    this.walk = this.#freshWalk();
    // The two may come in one message. Let both arrive first.
    const follow = () => queueMicrotask(() => this.#follow());
    listen(model, "change:sheet", follow, signal);
    listen(model, "change:view", follow, signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** The marks of all the puzzles that have one. */
  get marks() {
    return Object.values({ ...this.#progress.marks, [this.walk.sheet.index]: this.walk.mark });
  }

  /**
   * @param {string} move
   * @returns {string | undefined} why not, if it cannot be made
   */
  play(move) {
    const refusal = this.walk.play(move);
    if (refusal) return refusal;
    this.#report();
    this.#goOn();
  }

  skip() {
    this.walk.skip();
    this.#goOn();
  }

  showAnswer() {
    this.walk.showAnswer();
    this.#report();
    this.#goOn();
  }

  playAgain() {
    this.walk = new Walk(this.walk.sheet, 0, this.walk.mark);
    this.#goOn();
  }

  /** @param {number} by so many puzzles on */
  turn(by) {
    this.#channel.send({ type: "step", by });
  }

  /** @returns {Progress} */
  get #progress() {
    return this.#model.get("view");
  }

  get #lane() {
    return `puzzle${this.walk.sheet.index}`;
  }

  #freshWalk() {
    const { index, choice, marks } = this.#progress;
    return new Walk(this.#model.get("sheet"), choice, marks[index] ?? "");
  }

  #report() {
    const { sheet, place, mark } = this.walk;
    const progress = { type: "progress", index: sheet.index, choice: place, mark };
    this.#channel.sendNote(this.#lane, progress);
  }

  /** Catch up with a turn of the page, a sheet that is ready, or play in another view. */
  #follow() {
    const { walk } = this;
    const fresh = this.#freshWalk();
    if (fresh.sheet.index !== this.#progress.index) return; // the other trait is still to come
    if (fresh.sheet.index !== walk.sheet.index || walk.phase === "waiting") {
      this.walk = fresh;
    } else if (!this.#channel.noteIn(this.#lane)) {
      walk.mark = fresh.mark;
      if (fresh.place !== walk.place) this.walk = fresh;
    }
    if (this.walk === walk) this.onChange();
    else this.#goOn();
  }

  /** Draw, and set the time of the next step. With reduced motion, a line is one step. */
  #goOn() {
    const { walk } = this;
    clearTimeout(this.#timer);
    this.onChange();
    if (!walk.isBusy) return;
    this.#timer = setTimeout(() => {
      if (prefersStillness()) walk.skip();
      else walk.advance();
      this.#goOn();
    }, walk.delay);
  }
}
