/** The panel beside or under the board: the way through the moves, their list, and their notes. */

import { h, write } from "../dom.js";
import { Transport } from "../transport.js";
import { makeEditor } from "./editor.js";
import { MoveList } from "./list.js";
import { label, MoveTree } from "./tree.js";

/**
 * @import {Parts} from "../board.js"
 * @import {Score} from "../types.js"
 * @import {MoveNode} from "./tree.js"
 */

/** @param {Parts} parts */
export function makeRecord(parts) {
  const { model, view, channel, setup, root, signal } = parts;
  const last = () => channel.submit({ read: () => ({ type: "seek", to: view().length }) });
  const transport = new Transport(
    channel,
    { unit: "move", speeds: [0.5, 1, 2, 4, 8], speed: 2, last },
    signal,
  );
  const list = new MoveList((node) => {
    transport.pause();
    channel.send({ type: "goto", node });
  });
  const notes = setup.readOnly ? makeCaption() : makeEditor(parts);
  const element = h("div", "record", {}, transport.element, list.element, notes.element);
  transport.takeKeys(setup.readOnly ? root : element);
  for (const part of [parts.table.element, notes.element]) {
    part.addEventListener("pointerdown", () => transport.pause());
  }

  /** @type {Score | undefined} */
  let score;
  /** @type {MoveTree} */
  let tree;
  let frame = 0;
  function drawList() {
    const current = tree.get(view().node);
    if (current) list.draw(tree, current);
  }
  function draw() {
    const { node, ply, length, added } = view();
    if (score !== model.get("move_list")) {
      score = /** @type {Score} */ (model.get("move_list"));
      tree = new MoveTree(score.nodes);
    }
    tree.add(added.nodes);
    transport.draw(ply, length, ply === length);
    if (!tree.get(node)) return; // a host that delivers traits one by one has more to come
    // The cards come first; the list follows once they have been painted.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => setTimeout(drawList));
    notes.draw(tree.get(node));
  }
  return { element, draw };
}

/** A viewer shows the current move's comment in place of the editor. */
function makeCaption() {
  const [move, text] = [h("strong"), h("span")];
  const element = h("div", "caption", { tabindex: 0, role: "note" }, move, " ", text);
  /** @param {MoveNode} node */
  function draw(node) {
    write(move, label(node));
    write(text, node.comment);
  }
  return { element, draw };
}
