/** A set of exercises in progress: the player's place, the attempt at one of them, and its pace. */

import { Attempt } from "./attempt.js";

/**
 * @import {Model} from "../model.js"
 * @import {Exercise, Result} from "./attempt.js"
 *
 * @typedef {object} Place the model keeps it, so that a reload or a second view finds it
 * @property {number} index which exercise is on show
 * @property {number} [choice] which of its choices
 * @property {Record<number, Result>} [results] by index
 * @property {number} [at] in a review, the ply on show
 * @property {boolean} [isTrying] in a review, whether the player is at the exercise
 */

const prefersStillness = () => globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches;

export class Session {
  #model;
  #name;
  #timer = 0;
  /** The exercise of the attempt. It lags behind the place until that one's sheet has come. */
  index = -1;
  /** @type {Attempt | undefined} none if there is no exercise */
  attempt;
  /** Called whenever there is something new to draw. */
  onChange = () => {};

  /**
   * @param {Model} model
   * @param {"puzzles" | "review"} name the type of its intents, and the trait that has its place.
   *   The trait NAME_sheet has the exercises.
   * @param {AbortSignal} signal
   */
  constructor(model, name, signal) {
    this.#model = model;
    this.#name = name;
    // The two traits may come in one message. Let both arrive first.
    const follow = () => queueMicrotask(() => signal.aborted || this.#follow());
    model.onChange(name, follow);
    model.onChange(`${name}_sheet`, follow);
    model.on("waiting", follow);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#follow();
  }

  /** @returns {Place} the latest that this view has asked for, or else the model's */
  get place() {
    const sent = this.#model.waiting.findLast(({ action }) => action === "place");
    return sent?.place ?? this.#model.get(this.#name).place ?? { index: 0 };
  }

  /** @param {Partial<Place>} changes */
  go(changes) {
    const place = { ...this.place, ...changes };
    this.#model.send({ type: this.#name, action: "place", place }, "place");
  }

  /**
   * @param {string} move
   * @returns {string | undefined} why not, if it cannot be made
   */
  play(move) {
    const refusal = this.attempt?.play(move);
    if (!refusal) this.#report();
    return refusal;
  }

  showAnswer() {
    this.attempt?.showAnswer();
    this.#report();
  }

  skip() {
    this.attempt?.skip();
    this.#goOn();
  }

  /** @param {Partial<Place>} [changes] go there, and begin its exercise afresh */
  restart(changes) {
    if (this.attempt) this.attempt = new Attempt(this.attempt.exercise, 0, this.attempt.result);
    this.go({ ...changes, choice: 0 });
  }

  #report() {
    if (!this.attempt) return;
    const { choiceIndex, result } = this.attempt;
    const results = { ...this.place.results, [this.index]: result };
    this.go({ index: this.index, choice: choiceIndex, results });
    this.#goOn();
  }

  /** Catch up with a new place, a sheet that is ready, or play in another view. */
  #follow() {
    const { index, choice = 0, results = {} } = this.place;
    /** @type {Exercise | undefined} */
    const exercise = this.#model.get(`${this.#name}_sheet`).exercises?.[index];
    const { attempt } = this;
    const result = results[index] ?? "";
    if (attempt?.choice && index === this.index && choice === attempt.choiceIndex) {
      attempt.result = result;
    } else if (exercise) {
      this.attempt = new Attempt(exercise, choice, result);
      this.index = index;
    }
    this.onChange();
  }

  /** Draw, and set the time of the next step. With reduced motion, a line is one step. */
  #goOn() {
    const { attempt } = this;
    clearTimeout(this.#timer);
    this.onChange();
    if (!attempt?.isBusy) return;
    this.#timer = setTimeout(() => {
      if (prefersStillness()) attempt.skip();
      else attempt.advance();
      this.#goOn();
    }, attempt.delay);
  }
}
