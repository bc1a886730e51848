/** What the player is writing on one move. It stays with that move, whatever the board does. */

/**
 * @import {Api} from "./api.js"
 * @import {Lookahead} from "./lookahead.js"
 * @import {MoveNode} from "./tree.js"
 */

const DELAY_MS = 400;

export class Draft {
  #api;
  #timer = 0;
  /** @type {MoveNode | undefined} the move, once it is known */
  node;
  /** Whether the move that it waited for was not played. */
  isStranded = false;
  /** @type {string | undefined} a comment that is typed but not yet sent */
  text;
  /** A mark that waits for the move to be known. */
  mark = "";

  /**
   * @param {Pick<Api, "comment" | "mark" | "notesOn">} api
   * @param {Pick<Lookahead, "withNode">} lookahead
   */
  constructor(api, lookahead) {
    this.#api = api;
    lookahead.withNode(
      (node) => this.#settleOn(node),
      () =>
        this.#isEmpty ? undefined : { type: "parting", text: this.text ?? "", mark: this.mark },
    );
  }

  /** Whether nothing would vanish from sight if the editor let go of it. */
  get isSettled() {
    return Boolean(this.node) || this.#isEmpty;
  }

  get #isEmpty() {
    return !this.text && !this.mark;
  }

  /** @param {string} text the whole comment; it is sent in a moment, with what is typed by then */
  write(text) {
    this.text = text;
    this.#timer ||= setTimeout(() => this.send(), DELAY_MS);
  }

  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { node, text } = this;
    if (!node || text === undefined) return;
    this.text = undefined;
    this.#api.comment(node.id, text);
  }

  /** @param {MoveNode | undefined} node any comment on it was not on show, so the text follows it */
  #settleOn(node) {
    this.node = node;
    this.isStranded = !node;
    if (!node) return;
    const { comment } = this.#api.notesOn(node);
    if (!this.text) this.text = undefined;
    else if (comment) this.text = `${comment}\n${this.text}`;
    this.send();
    if (this.mark) this.#api.mark(node.id, this.mark);
  }
}
