/** The notes on a move: a caption in a viewer, and an editor in a game. */

import { button, enable, h, hasFocus, show, write } from "../dom.js";
import { asTyped, plainly, writeCards } from "../table/names.js";
import { label, variationStart } from "./tree.js";

/**
 * @import {Dialog} from "../dialog.js"
 * @import {Model} from "../model.js"
 * @import {Game, Place} from "./game.js"
 * @import {MoveNode} from "./tree.js"
 *
 * @typedef {object} Subject the move that the player is writing on, whatever the board does meanwhile
 * @property {Place} place
 * @property {MoveNode} [node] none until Python has said where the place is
 * @property {boolean} [isUnplayed] whether it has said that the move was not played
 * @property {string} [text] a comment that is typed, but not yet sent
 * @property {string} [mark] one that was sent before the node was known
 */

const SEND_DELAY_MS = 400;
const UNPLAYED = "That move was not played, so this note is not saved.";

/** @param {Game} game */
export function makeCaption(game) {
  const move = h("strong");
  const text = h("span");
  const element = h("div", "caption", { tabindex: 0, role: "note" }, move, " ", text);

  function draw() {
    const node = game.tree.get(game.view.node);
    writeCards(move, label(node));
    writeCards(text, node.comment, asTyped);
  }
  return { element, draw };
}

/**
 * @param {Game} game
 * @param {Dialog} dialog
 * @param {HTMLElement} root
 */
export function makeEditor(game, dialog, root) {
  const { model, setup } = game;
  /** @type {Subject | undefined} none while the editor just follows the board */
  let subject;
  let timer = 0;
  const whose = h("div", "small", { role: "note", style: "width:100%" });
  const box = h("textarea", "", { rows: 2, "aria-label": "Comment" });
  const marks = setup.marks.map((mark) => button(mark, () => toggleMark(mark), "button icon"));
  const promote = button("Promote", () =>
    withNode(({ id }) => model.send({ type: "promote", node: id })),
  );
  promote.title = "Make this variation the main line";
  const remove = button("Delete…", () => withNode((node) => askDelete(dialog, game, node)));
  const copy = button("Copy", () => copyCode(dialog, codeOf(game)));
  copy.title = "Copy Python code that rebuilds this game";
  const restore = button("", () => model.send({ type: "restore", node: game.view.deleted?.node }));
  const markRow = h("div", "row", { role: "group", "aria-label": "Mark" }, ...marks);
  const actionRow = h("div", "row", {}, promote, remove, copy, restore);
  const element = h("div", "editor", {}, whose, box, markRow, actionRow);

  box.addEventListener("focus", hold);
  box.addEventListener("blur", sendComment);
  box.addEventListener("input", () => {
    hold().text = box.value;
    timer ||= setTimeout(sendComment, SEND_DELAY_MS);
  });
  // A mark leaves the caret in the comment, so that the player can type on.
  markRow.addEventListener("mousedown", (event) => hasFocus(box) && event.preventDefault());
  element.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) root.focus({ preventScroll: true });
  });
  element.addEventListener("focusout", () => setTimeout(draw));
  game.beforeMove.push(release);
  for (const type of ["beforeunload", "pagehide"]) {
    addEventListener(type, release, { signal: model.signal });
  }
  model.signal.addEventListener("abort", release);

  /** Keep the editor on the move that the player has reached. */
  function hold() {
    if (subject) return subject;
    const held = /** @type {Subject} */ ({ place: game.place });
    subject = held;
    if (game.isBehind) find(held.place).then((node) => settle(held, node));
    else held.node = game.tree.get(game.view.node);
    if (!held.node) box.value = "";
    return held;
  }

  /** @param {Place} place */
  async function find(place) {
    const { node } = await model.send({ type: "find", place });
    return game.tree.nodes.get(node);
  }

  /**
   * The player has not seen any comment that the move had, so what they typed follows it.
   * @param {Subject} held
   * @param {MoveNode | undefined} node
   */
  function settle(held, node) {
    if (held !== subject) return;
    Object.assign(held, { node, isUnplayed: !node });
    const comment = node && notesOn(model, node).comment;
    if (comment) held.text = held.text ? `${comment}\n${held.text}` : undefined;
    sendComment();
    draw();
  }

  function sendComment() {
    clearTimeout(timer);
    timer = 0;
    if (!subject?.node || subject.text === undefined) return;
    model.send({ type: "comment", node: subject.node.id, text: subject.text });
    subject.text = undefined;
  }

  /** Send what is typed, and follow the board again. */
  function release() {
    sendComment();
    const { place, text, isUnplayed } = subject ?? {};
    if (text && !isUnplayed) model.send({ type: "addComment", place, text });
    subject = undefined;
  }

  /** @param {(node: MoveNode) => void} act */
  async function withNode(act) {
    const node = subject?.node ?? (game.isBehind ? await find(game.place) : shown().node);
    if (node) act(node);
  }

  /** @param {string} pressed */
  function toggleMark(pressed) {
    const held = hold();
    const mark = pressed === shown().mark ? "" : pressed;
    held.mark = mark;
    model.send({ type: "mark", mark, node: held.node?.id, place: held.place });
    draw();
  }

  /** The move that the editor is on, if it is known, and its notes as the player has left them. */
  function shown() {
    const { tree, view } = game;
    const held = subject?.node && (tree.get(subject.node.id) ?? subject.node);
    const node = subject ? held : tree.get(view.node);
    return { node, ...(node ? notesOn(model, node) : { comment: "", mark: subject?.mark }) };
  }

  function draw() {
    if (!hasFocus(element) && (subject?.node || !subject?.text)) release();
    const { node, comment, mark } = shown();
    const text = subject?.text ?? comment;
    // Of a move that has left the tree, as at a new deal, only the box has the latest text.
    const hasLeft = node && !game.tree.get(node.id);
    if (!hasLeft && box.value !== text) box.value = text;
    const name = node ? nameOf(node) : "the move just made";
    box.placeholder = `Comment on ${name}`;
    write(whose, subject?.isUnplayed ? UNPLAYED : `Still writing on ${name}.`);
    show(whose, subject?.isUnplayed || (node && node.id !== game.view.node));
    marks.forEach((markButton, n) => {
      enable(markButton, node?.ply !== 0, "go to a move to mark it");
      markButton.ariaPressed = `${setup.marks[n] === mark}`;
    });
    enable(promote, node?.depth !== 0, "this is the main line already");
    enable(remove, node?.ply !== 0, "go to a move to delete it");
    const { deleted } = game.view;
    show(restore, deleted);
    writeCards(restore, `Bring back ${deleted?.name}`);
  }
  return { element, draw };
}

/**
 * A move's notes, with any that are still on their way to the kernel.
 * @param {Model} model
 * @param {MoveNode} node
 */
function notesOn(model, { id, comment, mark }) {
  /** @param {string} type */
  const latest = (type) => model.waiting.findLast((sent) => sent.type === type && sent.node === id);
  return {
    comment: `${latest("comment")?.text ?? comment}`,
    mark: `${latest("mark")?.mark ?? mark}`,
  };
}

/** @param {MoveNode} node */
const nameOf = (node) => (node.ply ? plainly(label(node)) : "the deal");

/**
 * The player can go on browsing while this is open, so it names the moves that it is about.
 * @param {Dialog} dialog
 * @param {Game} game
 * @param {MoveNode} node
 */
function askDelete(dialog, game, node) {
  /** @param {MoveNode} first */
  const remove = (first) => () => game.model.send({ type: "delete", node: first.id });
  const start = variationStart(node);
  const choices = [];
  if (start) choices.push(dialog.choice("Delete the variation", remove(start)));
  if (start !== node) {
    choices.push(dialog.choice(`Delete from ${nameOf(node)}`, remove(node)));
  }
  const title = start ? `Delete the variation ${nameOf(start)}?` : `Delete from ${nameOf(node)}?`;
  const caution = "The moves go with their notes. You can bring them back until the kernel stops.";
  dialog.open(title, [h("p", "", {}, caution)], choices, "Cancel");
}

/**
 * Python code that rebuilds the game. The page holds it all, so this needs no kernel.
 * @param {Game} game
 */
function codeOf({ model, view, tree }) {
  const node = tree.get(view.node);
  const { comment } = notesOn(model, node);
  const unconfirmed = comment === node.comment ? "" : `game.annotate(${JSON.stringify(comment)})\n`;
  return `${model.get("move_list").code}${view.added.code}${unconfirmed}game\n`;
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
  if (hasFocus(box)) box.select();
}
