/** Writing on a move: its mark and comment, and what to do with its variation. */

import { button, enable, h, hasFocus, show, write } from "../dom.js";
import { on } from "../events.js";
import { Draft } from "./draft.js";
import { label, variationStart } from "./tree.js";

/**
 * @import {Api} from "./api.js"
 * @import {Dialog} from "../dialog.js"
 * @import {State} from "./state.js"
 * @import {Lookahead} from "./lookahead.js"
 * @import {MoveNode} from "./tree.js"
 */

const STRANDED = "That move was not played, so this note is not saved.";

/**
 * @param {State} state
 * @param {Api} api
 * @param {Lookahead} lookahead
 * @param {Dialog} dialog
 * @param {AbortSignal} signal
 */
export function makeEditor(state, api, lookahead, dialog, signal) {
  /** @type {Draft | undefined} holds the editor to one move, until the player turns elsewhere */
  let draft;
  let gesturesSeen = 0;
  const { marks } = state.setup;
  const whose = h("div", "small", { role: "note", style: "width:100%" });
  const box = h("textarea", "", { rows: 2, "aria-label": "Comment" });
  const markButtons = marks.map((mark) => button(mark, () => toggleMark(mark), "button icon"));
  const promote = button("Promote", () => withNode((node) => api.promote(node.id)));
  promote.title = "Make this variation the main line";
  const remove = button("Delete…", () => withNode((node) => askDelete(dialog, api, node)));
  const copy = button("Copy", () => copyCode(dialog, codeOf(state, api)));
  copy.title = "Copy Python code that rebuilds this game";
  const restore = button("", () => state.view.deleted && api.restore(state.view.deleted.node));
  const markRow = h("div", "row", { role: "group", "aria-label": "Mark" }, ...markButtons);
  const actionRow = h("div", "row", {}, promote, remove, copy, restore);
  const element = h("div", "editor", {}, whose, box, markRow, actionRow);

  const send = () => draft?.send();
  on(box, "focus", hold);
  on(box, "input", () => hold().write(box.value));
  on(box, "blur", send);
  on(element, "focusout", ({ relatedTarget }) => {
    if (element.contains(/** @type {Node} */ (relatedTarget)) || !draft?.isSettled) return;
    release();
    draw();
  });
  for (const type of ["beforeunload", "pagehide"]) on(window, type, send, { signal });
  on(signal, "abort", send);

  function hold() {
    draft ??= new Draft(api, lookahead);
    return draft;
  }

  function release() {
    const released = draft;
    draft = undefined;
    released?.send();
  }

  /** @param {(node: MoveNode) => void} act */
  function withNode(act) {
    if (draft?.node) act(draft.node);
    else lookahead.withNode((node) => node && act(node));
  }

  /** @param {string} mark */
  function toggleMark(mark) {
    const { node, notes } = shown();
    const toggled = mark === notes.mark ? "" : mark;
    if (node) return api.mark(node.id, toggled);
    hold().mark = toggled;
    draw();
  }

  /** The move that the editor is on, if it is known, and the notes as the player has left them. */
  function shown() {
    const held = draft?.node && (state.tree.get(draft.node.id) ?? draft.node);
    const node = draft ? held : lookahead.node;
    const notes = node ? api.notesOn(node) : { comment: "", mark: draft?.mark };
    return { node, notes };
  }

  function draw() {
    const hasTurnedAway = gesturesSeen !== lookahead.gestures;
    gesturesSeen = lookahead.gestures;
    if (hasTurnedAway || (draft?.isSettled && !hasFocus(element))) release();
    const { node, notes } = shown();
    const text = draft?.text ?? notes.comment;
    // Of a move that has left the tree, as at a new deal, only the box has the latest text.
    const hasLeft = node && !state.tree.get(node.id);
    if (!hasLeft && box.value !== text) box.value = text;
    const name = node ? nameOf(node) : "the move just made";
    box.placeholder = `Comment on ${name}`;
    write(whose, draft?.isStranded ? STRANDED : `Still writing on ${name}.`);
    show(whose, draft?.isStranded || node?.id !== lookahead.node?.id);
    markButtons.forEach((markButton, n) => {
      enable(markButton, node?.ply !== 0, "go to a move to mark it");
      markButton.ariaPressed = `${marks[n] === notes.mark}`;
    });
    if (node) {
      enable(promote, node.depth > 0, "this is the main line already");
      enable(remove, node.ply > 0, "go to a move to delete it");
    }
    const { deleted } = state.view;
    show(restore, deleted);
    write(restore, `Bring back ${deleted?.name}`);
  }
  return { element, draw };
}

/** @param {MoveNode} node */
const nameOf = (node) => (node.ply ? label(node) : "the deal");

/**
 * The player can go on browsing while this is open, so it names the moves that it is about.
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
  const title = start ? `Delete the variation ${label(start)}?` : `Delete from ${label(node)}?`;
  const caution = "The moves go with their notes. You can bring them back until the kernel stops.";
  dialog.open(title, [h("p", "", {}, caution)], choices, "Cancel");
}

/**
 * Python code that rebuilds the game. The page holds it all, so this needs no kernel.
 * @param {State} state
 * @param {Pick<Api, "notesOn">} api
 */
function codeOf({ moveList, view, tree }, api) {
  const node = tree.get(view.node);
  const { comment } = api.notesOn(node);
  const unconfirmed = comment === node.comment ? "" : `game.annotate(${JSON.stringify(comment)})\n`;
  return `${moveList.code}${view.added.code}${unconfirmed}game\n`;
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
