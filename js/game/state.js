/** All that a board knows. The parts read it here, and none of them sees anywidget's model. */

import { listen } from "../bridge.js";
import { MoveTree } from "./tree.js";

/** @import {Advice, ListedMoves, Model, Setup, View} from "../types.js" */

export class State {
  #model;
  #signal;
  /** @type {{listed: ListedMoves, tree: MoveTree} | undefined} */
  #built;

  // What the player has chosen. It belongs to this one board, and Python never sees it.

  /** @type {string | undefined} the card whose place is being chosen */
  picked;
  /** Whether each move is followed by all that can go up. */
  autoUp = false;

  /**
   * @param {Model} model
   * @param {AbortSignal} signal aborts when the board leaves the page
   */
  constructor(model, signal) {
    this.#model = model;
    this.#signal = signal;
  }

  // What Python sends. The page changes it only by sending an intent: see api.js.

  /** @returns {Setup} what never changes: the art, the rule sets, whether this is a viewer */
  get setup() {
    return this.#model.get("setup");
  }

  /** @returns {View} the current position, and what can be done in it */
  get view() {
    return this.#model.get("view");
  }

  /** @returns {ListedMoves} the whole tree as of the last pause; `view.added` holds the rest */
  get moveList() {
    return this.#model.get("move_list");
  }

  /** The whole tree. Its nodes are made anew for each move list, so hold their ids instead. */
  get tree() {
    const listed = this.moveList;
    if (this.#built?.listed !== listed) this.#built = { listed, tree: new MoveTree(listed.nodes) };
    this.#built.tree.add(this.view.added.nodes);
    return this.#built.tree;
  }

  /** @returns {Advice} what the coach or the review says of the current position, and never of another */
  get advice() {
    const advice = this.#model.get("coach");
    return this.view.advice ?? (advice?.rev === this.view.rev ? advice : {});
  }

  /** @returns {{script?: string, styles?: string}} empty unless a review is open */
  get reviewCode() {
    return this.#model.get("review_code");
  }

  /** Whether the player has asked to see the chance to win after every move. */
  get chancesAreLive() {
    return Boolean(this.#model.get("coach").live);
  }

  /**
   * Call `listener` each time that Python sends this trait anew.
   * @param {"view" | "move_list" | "coach" | "review_code"} trait
   * @param {() => void} listener
   */
  onChange(trait, listener) {
    listen(this.#model, `change:${trait}`, listener, this.#signal);
  }
}
