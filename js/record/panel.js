/** The panel beside or under the board: the way through the moves, their list, and their notes. */

import { h } from "../dom.js";
import { MoveList } from "./list.js";
import { MoveTree } from "./tree.js";

/**
 * @import {Api} from "../api.js"
 * @import {State} from "../state.js"
 * @import {Transport} from "../transport.js"
 * @import {MoveNode} from "./tree.js"
 */

/**
 * @param {State} state
 * @param {Pick<Api, "goTo">} api
 * @param {Transport} transport
 * @param {{element: HTMLElement, draw(node: MoveNode): void}} notes the editor or the caption
 */
export function makeRecord(state, api, transport, notes) {
  const list = new MoveList((node) => {
    transport.pause();
    api.goTo(node);
  });
  notes.element.addEventListener("pointerdown", () => transport.pause());
  let listed = state.moveList;
  let tree = new MoveTree(listed.nodes);
  let frame = 0;

  function drawList() {
    const current = tree.get(state.view.node);
    if (current) list.draw(tree, current);
  }

  function draw() {
    const { node, ply, length, added } = state.view;
    if (listed !== state.moveList) {
      listed = state.moveList;
      tree = new MoveTree(listed.nodes);
    }
    tree.add(added.nodes);
    transport.draw(ply, length, ply === length);
    if (!tree.get(node)) return; // a host that delivers traits one by one has more to come
    // The cards come first; the list follows once they have been painted.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => setTimeout(drawList));
    notes.draw(tree.get(node));
  }
  return { element: h("div", "record", {}, transport.element, list.element, notes.element), draw };
}
