/** The panel beside or under the board: the way through the moves, their list, and their notes. */

import { h, show } from "../dom.js";
import { MoveList } from "./list.js";

const LIST_DELAY_MS = 60; // the cards come first; the list follows once they are on their way

/**
 * @param {import("./game.js").Game} game
 * @param {import("../playback.js").Playback} playback
 * @param {import("../types.js").Part} notes the editor or the caption
 */
export function makeRecord(game, playback, notes) {
  const list = new MoveList(goTo);
  for (const type of ["pointerdown", "focusin"]) {
    notes.element.addEventListener(type, () => playback.pause());
  }
  let isListDue = false;

  /** @param {number} node */
  function goTo(node) {
    playback.pause();
    game.go({ type: "goto", node });
  }

  /** @param {1 | -1} step */
  function goToNeighbour(step) {
    const { tree, view, place } = game;
    const from = tree.get(Number(place.since.at(-1)?.node ?? view.node));
    const neighbour = tree.neighbour(from, step);
    if (neighbour) goTo(neighbour.id);
  }

  function drawList() {
    isListDue = false;
    const current = game.tree.get(game.view.node);
    if (current) list.draw(game.tree, current);
  }

  function draw() {
    const { tree, view } = game;
    if (!tree.get(view.node)) return; // a host that delivers traits one by one has more to come
    // A game shows no panel until it has a move or a note, or the player asks for the editor.
    const hasNotesOpen = !notes.element.hidden;
    show(element, hasNotesOpen || tree.nodes.size > 1 || tree.root.comment);
    playback.draw(view.ply, view.length, view.ply === view.length);
    if (!isListDue) setTimeout(drawList, LIST_DELAY_MS);
    isListDue = true;
    if (hasNotesOpen) notes.draw();
  }

  const element = h("div", "record", {}, playback.element, list.element, notes.element);
  const keys = { ArrowUp: () => goToNeighbour(-1), ArrowDown: () => goToNeighbour(1) };
  return { element, draw, keys };
}
