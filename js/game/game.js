/**
 * The game as the page knows it: what Python has sent, and the way to ask for a change.
 *
 * The cards lag behind the player while the kernel is slow. So each intent names its place: the
 * node that was on show, and the intents sent since. Python follows them (widgets/route.py).
 * Use `go` to play or browse, `send` for anything else about the position, and `model.send` for an
 * intent that names its own subject, such as a node or a deal.
 */

import { MoveTree } from "./tree.js";

/**
 * @import {Intent, Model} from "../model.js"
 * @import {Advice, ListedMoves, Setup, View} from "../types.js"
 * @typedef {import("./tree.js").Place & {newest: number, since: Intent[]}} Place
 */

const BEYOND_ANY_END = 2 ** 31;

export class Game {
  /** Whether each card's move is followed by all that can go up. It holds for this view alone. */
  autoUp = false;
  /** @type {(() => void)[]} called just before each `go` */
  beforeMove = [];
  /** @type {Place | undefined} where the player is, if the cards have not got there yet */
  #ahead;
  /** @type {{listed: ListedMoves, tree: MoveTree} | undefined} */
  #built;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /** @returns {Setup} what never changes: the art, the rule sets, whether this is a viewer */
  get setup() {
    return this.model.get("setup");
  }

  /** @returns {View} the current position, and what can be done in it */
  get view() {
    return this.model.get("view");
  }

  /** The whole tree. Its nodes are made anew for each move list, so hold their ids instead. */
  get tree() {
    const listed = this.model.get("move_list");
    if (!this.#built || this.#built.listed !== listed) {
      this.#built = { listed, tree: new MoveTree(listed.nodes) };
    }
    this.#built.tree.add(this.view.added.nodes);
    return this.#built.tree;
  }

  /** @returns {Advice} what has been said of the current position, and never of another */
  get advice() {
    const advice = this.model.get("coach");
    return advice?.rev === this.view.rev ? advice : {};
  }

  /** @returns {Place} */
  get place() {
    const { node, tip, newest } = this.view;
    return this.#ahead ?? { node, tip, newest, since: [] };
  }

  /** Whether the cards have yet to follow a move of the player's. */
  get isBehind() {
    return Boolean(this.#ahead);
  }

  /**
   * Ask for something about the position, such as a hint. `Board._route` finds that position.
   * @param {Intent} intent
   */
  send(intent) {
    return this.model.send({ ...intent, place: this.place });
  }

  /**
   * Play or browse, which takes the player to another place.
   * @param {Intent} intent
   * @param {Place} [place] where it was decided on, if that may be in the past
   */
  async go(intent, place = this.place) {
    for (const listener of this.beforeMove) listener();
    const ahead = { ...place, since: [...place.since, intent] };
    this.#ahead = ahead;
    const reply = await this.model.send({ ...intent, place });
    if (this.#ahead === ahead) this.#ahead = undefined;
    return reply;
  }

  /** @param {string} move such as "TD-JD" */
  play = (move) => this.go({ type: "play", move, autoUp: this.autoUp });
  /** @param {number} by so many moves along the line */
  step = (by) => this.go({ type: "step", by });
  /** @param {number} to a ply of the line */
  seek = (to) => this.go({ type: "seek", to });
  last = () => this.seek(BEYOND_ANY_END);
  /** @param {"hint" | "why" | "solution" | "deal"} question */
  ask = (question) => this.send({ type: "ask", question });

  /** With no number, the deal is a random one. */
  newDeal(number = "", rules = this.view.rules) {
    return this.model.send({ type: "newDeal", leaving: this.view.game, number, rules });
  }

  /** @param {number} game one of `view.earlier` */
  returnTo(game) {
    return this.model.send({ type: "return", leaving: this.view.game, game });
  }
}
