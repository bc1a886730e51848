/**
 * The move that the player means. While the kernel is busy the cards lag behind the player's
 * gestures, and a note belongs where those lead. After browsing, the page can tell where that is.
 * After a card is played, only the kernel can.
 */

/**
 * @import {Channel, Gesture} from "../channel.js"
 * @import {State} from "./state.js"
 * @import {Intent} from "../types.js"
 * @import {MoveNode, Place} from "./tree.js"
 */

const STAY_IN_PLACE = ["ask", "promote"];

export class Lookahead {
  #state;
  #channel;
  /** @type {Place | undefined} where the pending gestures lead */
  #expected;
  /** How many gestures the player has made. */
  gestures = 0;

  /**
   * @param {Pick<State, "view" | "tree">} state
   * @param {Channel} channel
   */
  constructor(state, channel) {
    this.#state = state;
    this.#channel = channel;
    channel.beforeGesture.push((intent) => {
      this.gestures += 1;
      this.#expected = intent && this.#placeAfter(intent);
    });
  }

  /** @returns {Place | undefined} none while only the kernel can tell */
  get place() {
    return this.#channel.pending ? this.#expected : this.#state.view;
  }

  /** @returns {MoveNode | undefined} */
  get node() {
    const { place } = this;
    return place && this.#state.tree.get(place.node);
  }

  /**
   * Act on the move as soon as it is known. There is none if it turns out not to be played.
   * @param {(node: MoveNode | undefined) => void} act
   * @param {Gesture["parting"]} [parting] what to send if the page closes first
   */
  withNode(act, parting) {
    if (this.place) act(this.node);
    else this.#channel.whenReached((id) => act(this.#state.tree.get(id ?? -1)), parting);
  }

  /** @param {Intent} intent */
  #placeAfter(intent) {
    const { tree, view } = this.#state;
    if (STAY_IN_PLACE.includes(intent.type)) return this.place;
    const from = intent.type === "goto" ? (this.place ?? view) : this.place;
    return from && tree.placeAfter(from, intent);
  }
}
