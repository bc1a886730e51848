/** What the player is doing with the cards: picking one, choosing its place, putting it down. */

import { spoken } from "../table/cards.js";

/**
 * @import {Channel} from "../channel.js"
 * @import {MessageLine} from "../messages.js"
 * @import {State} from "./state.js"
 * @import {Table} from "../table/table.js"
 * @import {Intent, Target} from "../types.js"
 * @import {Cues} from "./cues.js"
 *
 * @typedef {(card: string, place: Target) => boolean} Aim whether a gesture fell right on the place
 *   for this card, and not only near it. Near is enough for a move, but not for the one draw.
 */

const CARD_MOVES = ["play", "sendUp"];
/** @type {Aim} a key names its place, and cannot miss */
const EXACT = () => true;

export class Hand {
  #state;
  #table;
  #cues;
  #channel;
  #messages;
  /** Counts the changes of position that were not the player's own card moves. */
  #otherChanges = 0;

  /**
   * @param {object} needs
   * @param {Pick<State, "view" | "picked" | "autoUp">} needs.state
   * @param {Pick<Table, "fans" | "fanOf" | "topOf">} needs.table
   * @param {Cues} needs.cues
   * @param {Pick<Channel, "submit" | "pending" | "dropUnseen">} needs.channel
   * @param {Pick<MessageLine, "say">} needs.messages
   */
  constructor({ state, table, cues, channel, messages }) {
    this.#state = state;
    this.#table = table;
    this.#cues = cues;
    this.#channel = channel;
    this.#messages = messages;
  }

  get picked() {
    return this.#state.picked;
  }

  /** Call for each new position. */
  reset() {
    if (!CARD_MOVES.includes(this.#channel.pending)) this.#otherChanges += 1;
    this.#cues.showMovable(this.#state.view.moves);
    this.pick(undefined);
  }

  /** @param {string | undefined} card where it may go */
  targetsOf(card) {
    return this.#movesOf(card).map(({ to }) => to);
  }

  /** @param {string | undefined} card the one to pick, or none */
  pick(card) {
    this.#state.picked = card;
    this.#cues.showPicked(card, this.targetsOf(card));
  }

  /** Put the picked card back at once. */
  cancel() {
    if (this.picked) this.#messages.say("");
    this.pick(undefined);
  }

  /** Put back whichever card is picked once the gestures that are waiting have had their turn. */
  cancelInTurn() {
    this.#channel.submit({ read: () => this.cancel() });
  }

  /**
   * A click or Enter: on a card, on a fan or the foundations, or on a card in one.
   * @param {string | undefined} card
   * @param {Target} [place]
   * @param {Aim} [hits]
   */
  tap(card, place, hits = EXACT) {
    this.#submit(card, () => {
      if (this.picked) return this.#putDown(this.picked, card, place, hits);
      if (card && place !== "up") return this.#lift(card);
    });
  }

  /**
   * The end of a drag.
   * @param {string} card
   * @param {Target} place
   * @param {Aim} [hits]
   */
  drop(card, place, hits = EXACT) {
    this.#submit(card, () => {
      const draw = this.#needsDraw(card);
      if (place === this.#table.fanOf(card)) return draw ? this.#lift(card) : undefined;
      if (!draw || hits(card, place)) return this.#attempt(card, place);
    });
  }

  sendUp() {
    this.#submit(undefined, () => ({ type: "sendUp" }));
  }

  /**
   * Queue a gesture that holds only while its card lies where the player saw it.
   * @param {string | undefined} card
   * @param {() => Intent | void} read
   */
  #submit(card, read) {
    const findFan = () => (card ? this.#table.fanOf(card) : undefined);
    const changesSeen = this.#otherChanges;
    const fanSeen = findFan();
    this.#channel.submit({
      read: () => {
        if (this.#otherChanges !== changesSeen) return this.#channel.dropUnseen();
        if (findFan() !== fanSeen) return; // an earlier click has played this card already
        return read();
      },
    });
  }

  /**
   * The foundation comes first. Among fans the player chooses, and for the one draw as well.
   * @param {string} card
   */
  #lift(card) {
    const moves = this.#movesOf(card);
    if (!moves.length) return { type: "try", card };
    const [first] = moves;
    const obvious = first.to === "up" || moves.length === 1;
    if (obvious && !first.draw) return this.#play(first.move);
    this.pick(card);
    const places = moves.map(({ to }) => (to === "up" ? "its foundation" : `fan ${to + 1}`));
    const where = `${spoken(card)} to ${places.join(" or ")}.`;
    if (first.draw) {
      const question = `Use your one draw on ${card}? Choose its place, or press Escape.`;
      this.#messages.say(question, `Draw ${where}`);
    } else {
      this.#messages.say(`Choose a place for ${card}.`, `Move ${where}`);
    }
  }

  /**
   * The second tap, which says where the picked card goes.
   * @param {string} picked
   * @param {string | undefined} tapped
   * @param {Target | undefined} place
   * @param {Aim} hits
   */
  #putDown(picked, tapped, place, hits) {
    this.cancel();
    if (tapped === picked || place === undefined) return;
    const mustHit = place === "up" || this.#needsDraw(picked);
    if (mustHit && !hits(picked, place)) return;
    const chosen = this.#movesOf(picked).find(({ to }) => to === place);
    return chosen ? this.#play(chosen.move) : this.#attempt(picked, place);
  }

  /**
   * Ask to move a card to a place. Python plays it, or says why not.
   * @param {string} card
   * @param {Target} place
   */
  #attempt(card, place) {
    const start = this.#needsDraw(card) ? `draw ${card}` : card;
    if (place === "up") return this.#play(start);
    if (!this.#table.fans[place]) return; // bare felt
    const onto = this.#table.topOf(place) ?? `gap${place + 1}`;
    return this.#play(`${start}-${onto}`);
  }

  /** @param {string} move */
  #play(move) {
    return { type: "play", move, autoUp: this.#state.autoUp };
  }

  /** @param {string | undefined} card */
  #movesOf(card) {
    return this.#state.view.moves[card ?? ""] ?? [];
  }

  /** @param {string} card */
  #needsDraw(card) {
    return this.#movesOf(card)[0]?.draw ?? false;
  }
}
