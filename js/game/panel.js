/** The panel beside or under the board: the way through the moves, their list, and their notes. */

import { h, show } from "../dom.js";
import { on } from "../events.js";
import { MoveList } from "./list.js";

/**
 * @import {Api} from "./api.js"
 * @import {State} from "./state.js"
 * @import {Transport} from "../transport.js"
 * @import {Part} from "../types.js"
 * @import {Lookahead} from "./lookahead.js"
 */

/**
 * It shows the move that the player has gone to, even before the cards have followed.
 * @param {State} state
 * @param {Pick<Api, "goTo">} api
 * @param {Lookahead} lookahead
 * @param {Transport} transport
 * @param {Part} notes the editor or the caption
 */
export function makeRecord(state, api, lookahead, transport, notes) {
  const list = new MoveList(goTo);
  for (const type of ["pointerdown", "focusin"]) {
    on(notes.element, type, () => transport.pause());
  }
  const current = () => lookahead.node ?? state.tree.get(state.view.node);
  let frame = 0;

  /** @param {number} node */
  function goTo(node) {
    transport.pause();
    api.goTo(node);
  }

  /** @param {1 | -1} step */
  function goToNeighbour(step) {
    const neighbour = state.tree.neighbour(current(), step);
    if (neighbour) goTo(neighbour.id);
  }

  function drawList() {
    if (current()) list.draw(state.tree, current());
  }

  function draw() {
    const { tree, view } = state;
    if (!tree.get(view.node)) return; // a host that delivers traits one by one has more to come
    // A game shows no panel until it has a move or a note, or the player asks for the editor.
    const hasNotesOpen = !notes.element.hidden;
    show(element, hasNotesOpen || tree.nodes.size > 1 || tree.root.comment);
    const { ply } = current();
    const length = tree.lineThrough((lookahead.place ?? view).tip).length - 1;
    transport.draw(ply, length, ply === length);
    // The cards come first; the list follows once they have been painted.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => setTimeout(drawList));
    if (hasNotesOpen) notes.draw();
  }

  const element = h("div", "record", {}, transport.element, list.element, notes.element);
  const keys = { ArrowUp: () => goToNeighbour(-1), ArrowDown: () => goToNeighbour(1) };
  return { element, draw, keys };
}
