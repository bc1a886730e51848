/**
 * One attempt at an exercise. Python has judged every move beforehand (widgets/sheets.py), so this
 * only looks moves up and carries cards. It touches no element.
 */

import { readFans } from "../table/cards.js";

/**
 * @import {Destination, Layout} from "../types.js"
 *
 * @typedef {object} Feedback what the player is told and shown after one legal move
 * @property {"right" | "wrong" | "undecided"} verdict
 * @property {string} text
 * @property {string[]} cards those that the text is about
 * @property {string[]} line the move itself and those that follow it; none for a redeal
 * @property {Record<number, string>} facts new ones, by the number of moves after which they hold
 * @property {boolean} wins whether the line ends with every card up
 *
 * @typedef {object} Choice
 * @property {string} fans
 * @property {string} facts what bears on the choice, and cannot be seen in the cards
 * @property {string} task
 * @property {Record<string, Destination[]>} moves by card
 * @property {number} redeals how many are left
 * @property {Record<string, Feedback>} feedback by move
 * @property {Record<string, string>} refusals by illegal move, or by card if it has no move at all
 * @property {string} answer
 * @property {string} answerText
 *
 * @typedef {object} Exercise its sheet
 * @property {string} level empty for a retry
 * @property {string} fans
 * @property {string} facts
 * @property {Layout["spreads"]} spreads
 * @property {string} rules
 * @property {Choice[]} choices a right move leads to the next; none until they are worked out
 * @property {string} [error] why they could not be
 *
 * @typedef {"" | "missed" | "first" | "later" | "shown"} Result how an exercise has gone
 */

/** How long, in milliseconds, the cards rest before each kind of step. */
const PACE = { afterOwnMove: 900, build: 650, up: 170, failure: 2500, perLetter: 15 };

/** @param {Result | undefined} result only the first solving of an exercise counts */
export const isFinal = (result) => Boolean(result) && result !== "missed";

export class Attempt {
  /** @type {"waiting" | "choosing" | "playing" | "failed" | "solved"} */
  phase = "waiting";
  /** @type {Feedback & {move: string} | undefined} the latest move that was judged */
  tried;
  isAnswerShown = false;
  fans = "";
  facts = "";
  /** The choice to come back to after a reload. It runs ahead of the cards while a line plays. */
  choiceIndex = 0;
  /** @type {Choice | undefined} */
  choice;
  /** How many moves of the tried line have been played. */
  #played = 0;

  /**
   * @param {Exercise} exercise
   * @param {number} choiceIndex
   * @param {Result} result
   */
  constructor(exercise, choiceIndex, result) {
    this.exercise = exercise;
    this.result = result;
    this.#setUp(choiceIndex);
  }

  /** Whether the cards are moving on, or waiting to be taken back. */
  get isBusy() {
    return this.phase === "playing" || this.phase === "failed";
  }

  /** How long to wait before `advance`, while busy. */
  get delay() {
    const { line = [], text = "" } = this.tried ?? {};
    if (this.phase === "failed") return PACE.failure + PACE.perLetter * text.length;
    if (this.#played === 1) return PACE.afterOwnMove;
    const lastTwo = line.slice(this.#played - 1, this.#played + 1);
    return lastTwo.some((move) => move.includes("-")) ? PACE.build : PACE.up;
  }

  /** Why no move can be made just now; empty if one can. */
  get whyNoMove() {
    if (this.phase === "waiting") return this.exercise.error ?? "this is still being worked out";
    if (this.phase === "solved") return "this is solved";
    return this.isBusy ? "the last move is still being shown" : "";
  }

  /**
   * Judge a move, and make it.
   * @param {string} move
   * @returns {string | undefined} why not, if it cannot be made
   */
  play(move) {
    if (this.phase !== "choosing" || !this.choice) return this.whyNoMove;
    const { feedback, refusals } = this.choice;
    if (!feedback[move])
      return refusals[move] ?? refusals[readMove(move).card] ?? `${move} is no move`;
    this.tried = { ...feedback[move], move };
    this.isAnswerShown = false;
    this.phase = "playing";
    this.#played = 0;
    if (this.tried.verdict === "wrong") this.#record("missed");
    if (this.tried.verdict === "right") {
      this.choiceIndex = (this.choiceIndex + 1) % this.exercise.choices.length;
      if (!this.choiceIndex) this.#record(this.result ? "later" : "first");
    }
    this.advance();
  }

  /** Take one step: play the line's next move, or take a failed line back. */
  advance() {
    if (!this.isBusy || !this.tried) return;
    if (this.phase === "failed") return this.#setUp(this.choiceIndex);
    const { line, facts, verdict } = this.tried;
    if (line.length) {
      this.fans = carry(this.fans, line[this.#played]);
      this.#played += 1;
      this.facts = facts[this.#played] ?? this.facts;
    }
    if (this.#played < line.length) return;
    if (verdict === "right" && !this.choiceIndex) this.phase = "solved";
    else if (verdict !== "right" && line.length) this.phase = "failed";
    else this.#setUp(this.choiceIndex);
  }

  /** Go to the end of the line that is playing or, from the end of a failed one, back. */
  skip() {
    do this.advance();
    while (this.phase === "playing");
  }

  showAnswer() {
    if (this.phase !== "choosing") return;
    this.tried = undefined;
    this.isAnswerShown = true;
    this.#record("shown");
  }

  /** @param {Result} result */
  #record(result) {
    if (!isFinal(this.result)) this.result = result;
  }

  /** @param {number} choiceIndex the choice at which to put the cards */
  #setUp(choiceIndex) {
    this.choiceIndex = choiceIndex;
    this.choice = this.exercise.choices.at(choiceIndex);
    this.phase = this.choice ? "choosing" : "waiting";
    this.fans = (this.choice ?? this.exercise).fans;
    this.facts = (this.choice ?? this.exercise).facts;
  }
}

/** @param {string} move such as "AH", "6H-7H", "KH-gap7" or "draw 5C" */
function readMove(move) {
  const [card, to = ""] = move.replace("draw ", "").split("-");
  return { card, to };
}

/**
 * The fans once a card has been carried to where a move says. Nothing is checked.
 * @param {string} text
 * @param {string} move
 */
export function carry(text, move) {
  const { card, to } = readMove(move);
  const fans = readFans(text).map((fan) => fan.filter((other) => other !== card));
  const isGap = to.startsWith("gap");
  const target = isGap ? fans[Number(to.slice(3)) - 1] : fans.find((fan) => fan.includes(to));
  target?.push(card);
  return fans.map((fan) => fan.join(" ")).join("|");
}
