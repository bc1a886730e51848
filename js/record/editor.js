/** Writing on the current move: its mark and comment, and what to do with its variation. */

import { button, enable, h } from "../dom.js";
import { label, variationStart } from "./tree.js";

/**
 * @import {Api} from "../api.js"
 * @import {Dialog} from "../dialog.js"
 * @import {State} from "../state.js"
 * @import {MoveNode} from "./tree.js"
 */

const PAUSE_MS = 400;

/**
 * @param {State} state
 * @param {Pick<Api, "comment" | "mark" | "promote" | "delete">} api
 * @param {Dialog} dialog
 * @param {AbortSignal} signal
 */
export function makeEditor(state, api, dialog, signal) {
  /** @type {MoveNode} */
  let node;
  const comment = new CommentBox(api, signal);
  const { marks } = state.setup;
  /** @param {string} mark */
  const toggleMark = (mark) => api.mark(node.id, mark === node.mark ? "" : mark);
  const markButtons = marks.map((mark) => button(mark, () => toggleMark(mark), "button icon"));
  const promote = button("Promote", () => api.promote(node.id));
  promote.title = "Make this variation the main line";
  const remove = button("Delete…", () => askDelete(dialog, api, node));
  const copy = button("Copy", () => copyCode(dialog, codeOf(state, comment.unconfirmed)));
  copy.title = "Copy Python code that rebuilds this game";
  const markRow = h("div", "row", { role: "group", "aria-label": "Mark" }, ...markButtons);
  const actionRow = h("div", "row", {}, promote, remove, copy);

  /** @param {MoveNode} current */
  function draw(current) {
    node = current;
    comment.draw(node);
    markButtons.forEach((markButton, n) => {
      enable(markButton, node.ply > 0, "go to a move to mark it");
      markButton.ariaPressed = `${marks[n] === node.mark}`;
    });
    enable(promote, node.depth > 0, "this is the main line already");
    enable(remove, node.ply > 0, "go to a move to delete it");
  }
  return { element: h("div", "editor", {}, comment.element, markRow, actionRow), draw };
}

/** A comment is sent when typing pauses, or when the player leaves the box or the move. */
class CommentBox {
  element = h("textarea", "", { rows: 2, "aria-label": "Comment" });
  /** @type {string | undefined} the text in the box, until the kernel has it too */
  unconfirmed;
  #api;
  /** The node that the box shows. */
  #node = -1;
  /** @type {{node: number, text: string} | undefined} a comment that is typed but not yet sent */
  #draft;
  #timer = 0;

  /**
   * @param {Pick<Api, "comment">} api
   * @param {AbortSignal} signal
   */
  constructor(api, signal) {
    this.#api = api;
    this.element.addEventListener("input", () => this.#keepDraft());
    this.element.addEventListener("blur", () => this.#sendDraft());
    signal.addEventListener("abort", () => this.#sendDraft());
  }

  /** @param {MoveNode} node */
  draw(node) {
    const box = this.element;
    const moved = node.id !== this.#node;
    if (moved) this.#sendDraft();
    if (moved || node.comment === this.unconfirmed) this.unconfirmed = undefined;
    if (this.unconfirmed === undefined && box.value !== node.comment) box.value = node.comment;
    this.#node = node.id;
    box.placeholder = node.ply ? `Comment on ${label(node)}` : "Comment on the deal";
  }

  #keepDraft() {
    this.unconfirmed = this.element.value;
    this.#draft = { node: this.#node, text: this.element.value };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sendDraft(), PAUSE_MS);
  }

  #sendDraft() {
    clearTimeout(this.#timer);
    if (this.#draft) this.#api.comment(this.#draft.node, this.#draft.text);
    this.#draft = undefined;
  }
}

/**
 * @param {Dialog} dialog
 * @param {Pick<Api, "delete">} api
 * @param {MoveNode} node
 */
function askDelete(dialog, api, node) {
  const start = variationStart(node);
  const choices = [];
  if (start) choices.push(dialog.choice("Delete the variation", () => api.delete(start.id)));
  if (start !== node) {
    choices.push(dialog.choice(`Delete from ${label(node)}`, () => api.delete(node.id)));
  }
  const caution = "The moves and their notes go for good: Undo does not bring them back.";
  dialog.open("Delete moves?", [h("p", "", {}, caution)], choices, "Cancel");
}

/**
 * Python code that rebuilds the game. The page holds it all, so this needs no kernel.
 * @param {State} state
 * @param {string | undefined} comment one that the kernel has not confirmed
 */
function codeOf(state, comment) {
  const annotation = comment === undefined ? "" : `game.annotate(${JSON.stringify(comment)})\n`;
  return `${state.moveList.code}${state.view.added.code}${annotation}game\n`;
}

/**
 * @param {Dialog} dialog
 * @param {string} code
 */
async function copyCode(dialog, code) {
  const copied = await navigator.clipboard?.writeText(code).then(
    () => true,
    () => false,
  );
  const attributes = { readonly: "", rows: 10, cols: 60, "aria-label": "Python code" };
  const box = h("textarea", "code", attributes, code);
  const howTo = copied ? "Copied. Paste it into a cell." : "Copy this, and paste it into a cell.";
  dialog.open("Python code for this game", [h("p", "", {}, howTo), box]);
  box.select();
}
