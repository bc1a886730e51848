/** What the player is doing with the cards: picking one, choosing its place, putting it down. */

import { UNSEEN } from "../channel.js";
import { set } from "../dom.js";
import { SUITS, spoken } from "../table/cards.js";

/**
 * @import {Channel} from "../channel.js"
 * @import {Status} from "../status.js"
 * @import {Table} from "../table/table.js"
 * @import {Intent, Target, View} from "../types.js"
 */

export class Hand {
  /** @type {string | undefined} the card whose place is being chosen */
  picked;
  autoUp = false;
  #redraws = 0; // counts the changes of board that were more than the player's own card moves

  /**
   * @param {Table} table
   * @param {Channel} channel
   * @param {Status} status
   * @param {() => View} view
   */
  constructor(table, channel, status, view) {
    this.table = table;
    this.channel = channel;
    this.status = status;
    this.view = view;
  }

  /** Call when the position has changed. */
  refresh() {
    if (!["play", "sendUp"].includes(this.channel.pending)) this.#redraws++;
    const { moves } = this.view();
    const cards = Object.keys(moves);
    const drawn = cards.filter((card) => moves[card][0].draw);
    this.table.mark(
      "movable",
      cards.filter((card) => !drawn.includes(card)),
    );
    this.table.mark("drawable", drawn);
    this.table.slots.forEach((slot, n) => {
      set(slot, "aria-description", moves[this.topOf(n) ?? ""] ? "can move" : "");
    });
    this.pick();
  }

  /** @param {number} fan */
  topOf(fan) {
    return this.table.fans[fan]?.at(-1);
  }

  /** Where a card may go: the picked one, unless another is named. */
  targets(card = this.picked ?? "") {
    return (this.view().moves[card] ?? []).map(({ to }) => to);
  }

  /**
   * Pick a card, or none, and mark where it may go.
   * @param {string} [card]
   */
  pick(card) {
    this.picked = card;
    const { table } = this;
    const targets = this.targets();
    table.mark("picked", card ? [card] : []);
    table.mark(
      "target",
      targets.flatMap((to) => (to === "up" ? [] : (this.topOf(to) ?? []))),
    );
    table.slots.forEach((slot, n) => {
      slot.classList.toggle("lucie-target", targets.includes(n));
    });
    table.piles.forEach((pile, n) => {
      pile.classList.toggle("lucie-target", targets.includes("up") && SUITS[n] === card?.[1]);
    });
  }

  /**
   * A click or Enter: on a card, on a fan or the foundations, or on a card in one.
   * @param {string | undefined} card
   * @param {Target} [place]
   */
  tap(card, place) {
    this.#aim(card, () => {
      const { picked } = this;
      if (!picked) return card && place !== "up" ? this.#lift(card) : undefined;
      const moves = this.view().moves[picked] ?? [];
      const chosen = card !== picked && moves.find(({ to }) => to === place);
      this.cancel();
      if (chosen) return this.#play(chosen.move);
      if (card === picked || place === undefined) return;
      return this.#attempt(picked, place);
    });
  }

  /**
   * @param {string} card
   * @param {Target} place
   */
  drop(card, place) {
    this.#aim(card, () => {
      if (place !== this.table.fanOf(card)) return this.#attempt(card, place);
      if (this.view().moves[card]?.[0].draw) return this.#lift(card); // which asks first
    });
  }

  sendUp() {
    this.#aim(undefined, () => ({ type: "sendUp" }));
  }

  cancel() {
    if (this.picked) this.status.say("");
    this.pick();
  }

  /**
   * Queue a gesture that holds only while its card lies where the player saw it.
   * @param {string | undefined} card
   * @param {() => Intent | void} read
   */
  #aim(card, read) {
    const where = () => card && this.table.fanOf(card);
    const [redraws, fan] = [this.#redraws, where()];
    this.channel.submit({
      read: () => {
        if (redraws !== this.#redraws) return this.status.refused(UNSEEN);
        if (fan === where()) return read(); // else an earlier click has played this card already
      },
    });
  }

  /**
   * The foundation comes first. Among fans the player chooses, and for the one draw as well.
   * @param {string} card
   */
  #lift(card) {
    const moves = this.view().moves[card];
    if (!moves) return { type: "try", card };
    const [first] = moves;
    if (!first.draw && (first.to === "up" || moves.length === 1)) return this.#play(first.move);
    this.pick(card);
    const places = moves.map(({ to }) => (to === "up" ? "its foundation" : `fan ${to + 1}`));
    this.status.say(
      first.draw
        ? `Use your one draw on ${card}? Choose its place, or press Escape.`
        : `Choose a place for ${card}.`,
      "",
      `${first.draw ? "Draw" : "Move"} ${spoken(card)} to ${places.join(" or ")}.`,
    );
  }

  /**
   * Ask to move a card to a place. Python plays it, or says why not.
   * @param {string} card
   * @param {Target} place
   */
  #attempt(card, place) {
    if (place !== "up" && !this.table.fans[place]) return;
    const draw = this.view().moves[card]?.[0].draw ? "draw " : "";
    const onto = place === "up" ? "" : `-${this.topOf(place) ?? `gap${place + 1}`}`;
    return this.#play(draw + card + onto);
  }

  /** @param {string} move */
  #play(move) {
    return { type: "play", move, autoUp: this.autoUp };
  }
}
