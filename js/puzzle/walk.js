/**
 * One puzzle, as the player walks through its sheet. Python has judged every move beforehand
 * (widgets/puzzle_sheet.py), so this only looks moves up and carries cards. It touches no element.
 */

import { readFans } from "../table/cards.js";
import { markAfter } from "./marks.js";

/**
 * @import {Destination, Layout} from "../types.js"
 * @import {Mark} from "./marks.js"
 *
 * @typedef {object} Outcome what comes of one legal move
 * @property {boolean | null} [isRight] null if the solver could not tell; JupyterLite drops a null
 * @property {string} text
 * @property {string[]} cards those that the text is about
 * @property {string[]} line the move itself and those that follow it; none for a redeal
 * @property {Record<number, string>} facts new ones, by the number of moves after which they hold
 * @property {boolean} wins whether the line ends with every card up
 * @property {number} [next] the choice at the end of the line
 *
 * @typedef {object} Choice
 * @property {string} fans
 * @property {string} facts what bears on the choice, and cannot be seen in the cards
 * @property {string} task
 * @property {Record<string, Destination[]>} moves by card
 * @property {number} redeals how many are left
 * @property {Record<string, Outcome>} outcomes by move
 * @property {Record<string, string>} refusals by illegal move, or by card if it has no move at all
 * @property {string} answer
 * @property {string} answerText
 *
 * @typedef {object} Sheet
 * @property {number} index which puzzle of the set this is
 * @property {string} label
 * @property {string} fans
 * @property {string} facts
 * @property {Layout["spreads"]} spreads
 * @property {string} brief the rules
 * @property {Choice[]} choices none until they have been worked out
 * @property {string} [error] why they could not be
 *
 * @typedef {"waiting" | "choosing" | "playing" | "failed" | "solved"} Phase
 */

/** How long, in milliseconds, the cards rest before each kind of step. */
const PACE = { afterOwnMove: 900, build: 650, up: 170, failure: 2500, perLetter: 15 };

export class Walk {
  /** @type {Phase} */
  phase = "waiting";
  /** @type {{move: string, outcome: Outcome} | undefined} the latest move that was judged */
  tried;
  isAnswerShown = false;
  fans = "";
  facts = "";
  /** The choice to come back to after a reload. It runs ahead of the cards while a line plays. */
  place = 0;
  /** @type {Choice | undefined} */
  choice;
  /** How many moves of the tried line have been played. */
  #played = 0;

  /**
   * @param {Sheet} sheet
   * @param {number} place
   * @param {Mark} mark
   */
  constructor(sheet, place, mark) {
    this.sheet = sheet;
    this.mark = mark;
    this.#stand(place);
  }

  /** Whether the cards are moving on, or waiting to be taken back. */
  get isBusy() {
    return this.phase === "playing" || this.phase === "failed";
  }

  /** How long to wait before `advance`, while busy. */
  get delay() {
    const { line = [], text = "" } = this.tried?.outcome ?? {};
    if (this.phase === "failed") return PACE.failure + PACE.perLetter * text.length;
    if (this.#played === 1) return PACE.afterOwnMove;
    const lastTwo = line.slice(this.#played - 1, this.#played + 1);
    return lastTwo.some((move) => move.includes("-")) ? PACE.build : PACE.up;
  }

  /**
   * Judge a move, and make it.
   * @param {string} move
   * @returns {string | undefined} why not, if it cannot be made
   */
  play(move) {
    if (this.phase !== "choosing" || !this.choice) return this.whyNoMove;
    const { outcomes, refusals } = this.choice;
    const outcome = outcomes[move];
    if (!outcome) return refusals[move] ?? refusals[readMove(move).card] ?? `${move} is no move`;
    this.tried = { move, outcome };
    this.isAnswerShown = false;
    this.phase = "playing";
    this.#played = 0;
    if (outcome.isRight === false) this.mark = markAfter(this.mark, "miss");
    if (outcome.isRight) this.place = outcome.next ?? 0;
    if (outcome.isRight && outcome.next === undefined) this.mark = markAfter(this.mark, "solve");
    this.advance();
  }

  /** Why no move can be made just now; empty if one can. */
  get whyNoMove() {
    if (this.phase === "waiting")
      return this.sheet.error ?? "this puzzle is still being worked out";
    if (this.phase === "solved") return "this puzzle is solved";
    return this.isBusy ? "the last move is still being shown" : "";
  }

  /** Take one step: play the line's next move, or take a failed line back. */
  advance() {
    if (!this.isBusy || !this.tried) return;
    if (this.phase === "failed") return this.#stand(this.place);
    const { line, facts, isRight, next } = this.tried.outcome;
    if (line.length) {
      this.fans = carry(this.fans, line[this.#played]);
      this.#played += 1;
      this.facts = facts[this.#played] ?? this.facts;
    }
    if (this.#played < line.length) return;
    if (isRight && next === undefined) this.phase = "solved";
    else if (!isRight && line.length) this.phase = "failed";
    else this.#stand(this.place);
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
    this.mark = markAfter(this.mark, "show");
  }

  /** @param {number} place the choice at which to put the cards */
  #stand(place) {
    this.place = place;
    this.choice = this.sheet.choices.at(place);
    this.phase = this.choice ? "choosing" : "waiting";
    this.fans = (this.choice ?? this.sheet).fans;
    this.facts = (this.choice ?? this.sheet).facts;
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
