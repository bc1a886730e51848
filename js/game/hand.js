/** Moving the cards, in a game or a puzzle: picking one, choosing its place, putting it down. */

import { button, set, show } from "../dom.js";
import { makeCues } from "./cues.js";
import { playByKeyboard } from "./keyboard.js";
import { playByPointer } from "./pointer.js";

/**
 * @import {MessageLine} from "../messages.js"
 * @import {Intent} from "../model.js"
 * @import {Table} from "../table/table.js"
 * @import {Destination, Target} from "../types.js"
 * @import {Cues} from "./cues.js"
 *
 * @typedef {(card: string, place: Target) => boolean} Aim whether a gesture fell right on the place
 *   for this card, and not only near it. Near is enough for a move, but not for the one draw.
 *
 * @typedef {object} Owner the game or the puzzle whose cards these are
 * @property {() => Record<string, Destination[]>} moves the legal ones, by card
 * @property {(move: string) => unknown} play is given illegal moves too, so that it can say why not,
 *   and returns or promises whether it refused. A card that has no move at all comes as its name.
 * @property {(gesture: Intent) => unknown} [intercept] returns true to take a gesture as it is
 */

/** @type {Aim} a key names its place, and cannot miss */
const EXACT = () => true;

/**
 * Let the player move the cards, by pointer and by keys.
 * @param {Owner & {root: HTMLElement, table: Table, messages: MessageLine, keys: Record<string, () => void>}} needs
 *   `keys` are the owner's own, by their capitals
 */
export function addHand({ root, table, messages, keys, ...owner }) {
  const toggle = button("Choose a place…", () => hand.toggleChoosing(), "button choose");
  toggle.title = "Pick up a card that a click would send to its foundation";
  const cues = {
    ...makeCues(table),
    /** @type {(isOffered: boolean, isOn: boolean) => void} */
    showChoosing(isOffered, isOn) {
      show(toggle, isOffered);
      set(toggle, "aria-pressed", `${isOn}`);
    },
  };
  const hand = new Hand(owner, table, cues, messages);
  playByPointer(root, table, hand);
  playByKeyboard({ root, table, hand, messages, keys });
  return Object.assign(hand, { button: toggle });
}

export class Hand {
  /** @type {string | undefined} the card whose place is being chosen */
  picked;
  #owner;
  #table;
  #cues;
  #messages;
  /** Whether the next click only picks its card up, if that has several places to go to. */
  #isChoosing = false;
  /** @type {string | undefined} */
  #lastClicked;

  /**
   * @param {Owner} owner
   * @param {Pick<Table, "fans" | "fanOf" | "topOf">} table
   * @param {Cues & {showChoosing(isOffered: boolean, isOn: boolean): void}} cues
   * @param {Pick<MessageLine, "say" | "refuse">} messages
   */
  constructor(owner, table, cues, messages) {
    this.#owner = owner;
    this.#table = table;
    this.#cues = cues;
    this.#messages = messages;
  }

  /** Call for each new position. */
  reset() {
    this.#cues.showMovable(this.#owner.moves());
    this.#setChoosing(false);
    this.pick(undefined);
  }

  toggleChoosing() {
    this.cancel();
    this.#setChoosing(!this.#isChoosing);
    this.#messages.say(
      this.#isChoosing ? `Pick ${this.#buildable.join(" or ")}, then its place.` : "",
    );
  }

  /** @param {string | undefined} card where it may go */
  targetsOf(card) {
    return this.#movesOf(card).map(({ to }) => to);
  }

  /** @param {string | undefined} card the one to pick, or none */
  pick(card) {
    this.picked = card;
    this.#cues.showPicked(card, this.targetsOf(card));
  }

  /** Put the picked card back. */
  cancel() {
    if (this.picked) this.#messages.say("");
    this.pick(undefined);
  }

  /**
   * A click or a key: on a card, on a fan or the foundations, on a card in one, or on nothing.
   * @param {string} [card]
   * @param {Target} [to]
   * @param {Aim} [hits]
   * @param {boolean} [chooses] whether to pick up a card that has several places
   */
  tap(card, to, hits = EXACT, chooses = this.#isChoosing) {
    const isExact = Boolean(this.#lastClicked && to !== undefined && hits(this.#lastClicked, to));
    this.#lastClicked = card;
    if (this.#isChoosing) this.toggleChoosing();
    if (this.#owner.intercept?.({ type: "click", card, to, isExact, chooses })) return;
    const { picked } = this;
    if (!picked) return card && to !== "up" ? this.lift(card, chooses) : undefined;
    this.cancel();
    if (card === picked || to === undefined) return;
    const isPlace = this.targetsOf(picked).includes(to);
    if (card && !isPlace && this.#movesOf(card).length) return this.#hold(card);
    const mustHit = to === "up" || this.#needsDraw(picked);
    if (!mustHit || hits(picked, to)) this.#put(picked, to, card);
  }

  /**
   * The end of a drag.
   * @param {string} card
   * @param {Target} to
   * @param {Aim} [hits]
   * @param {string} [onto] the card under the pointer
   */
  drop(card, to, hits = EXACT, onto = undefined) {
    const [from, isExact] = [this.#table.fanOf(card), hits(card, to)];
    if (this.#owner.intercept?.({ type: "drop", card, from, to, isExact, onto })) return;
    const draw = this.#needsDraw(card);
    if (to === from && draw) this.lift(card);
    else if (to !== from && (isExact || !draw)) this.#put(card, to, onto);
  }

  /**
   * Play a card's usual move, or pick it up if the player has to choose, as for the one draw.
   * @param {string} card
   * @param {boolean} [chooses] whether to pick it up even if one of its places is the foundation
   */
  lift(card, chooses = false) {
    const moves = this.#movesOf(card);
    if (!moves.length) return this.#play(card, card);
    const [first] = moves;
    const isPlain = moves.length === 1 || (first.to === "up" && !chooses);
    if (isPlain && !first.draw) return this.#play(card, first.move);
    this.#hold(card);
  }

  /** @param {string} card one that can move, to be held until its place is chosen */
  #hold(card) {
    const moves = this.#movesOf(card);
    this.pick(card);
    const places = moves.map(({ to }) => (to === "up" ? "its foundation" : `fan ${to + 1}`));
    const where = `${card} to ${places.join(" or ")}.`;
    if (moves[0].draw) {
      const question = `Use your one draw on ${card}? Choose its place, or press Escape.`;
      this.#messages.say(question, `Draw ${where}`);
    } else {
      this.#messages.say(`Choose a place for ${card}.`, `Move ${where}`);
    }
  }

  /**
   * @param {string} card
   * @param {Target} to
   * @param {string} [onto] the card that the gesture fell on
   */
  #put(card, to, onto) {
    const start = this.#needsDraw(card) ? `draw ${card}` : card;
    if (to === "up") return this.#play(card, start);
    if (!this.#table.fans[to]) return; // bare felt
    const legal = this.#movesOf(card).find((move) => move.to === to);
    const top = this.#table.topOf(to);
    if (!legal && onto && onto !== top && this.#table.fanOf(onto) === to) {
      this.#cues.showRefused(card);
      return this.#messages.refuse(`${onto} is covered by ${top}`);
    }
    this.#play(card, legal?.move ?? `${start}-${top ?? `gap${to + 1}`}`);
  }

  /**
   * @param {string} card
   * @param {string} move
   */
  async #play(card, move) {
    if (await this.#owner.play(move)) this.#cues.showRefused(card);
  }

  /** The cards that a click would send up, but that could also go to a fan. */
  get #buildable() {
    const moves = this.#owner.moves();
    return Object.keys(moves).filter((card) => {
      const [first, second] = moves[card];
      return second && first.to === "up" && !first.draw;
    });
  }

  /** @param {boolean} isOn */
  #setChoosing(isOn) {
    this.#isChoosing = isOn;
    this.#cues.showChoosing(this.#buildable.length > 0, isOn);
  }

  /** @param {string | undefined} card */
  #movesOf(card) {
    return this.#owner.moves()[card ?? ""] ?? [];
  }

  /** @param {string} card */
  #needsDraw(card) {
    return this.#movesOf(card)[0]?.draw ?? false;
  }
}
