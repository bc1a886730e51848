/** An exported game: the same board, with a stand-in for Python that can only move the cursor. */

import board from "../game/main.js";
import { MoveTree } from "../game/tree.js";

/** @import {Place} from "../game/tree.js" */
/** @import {Model} from "../types.js" */

const game = JSON.parse(document.getElementById("game")?.textContent ?? "");
const tree = new MoveTree(game.move_list.nodes);
const events = new EventTarget();
/** @type {Record<string, any>} */
const traits = { setup: game.setup, move_list: game.move_list };
let rev = 0;

/** @param {Place} place */
function goTo({ node, tip }) {
  const length = tree.lineThrough(tip).length - 1;
  const changing = { rev: rev++, tip, length, added: { nodes: [] } };
  traits.view = { ...game.common, ...game.moments[node], ...changing };
}

/** @type {Model} */
const model = {
  get: (key) => traits[key],
  on: (event, listener) => events.addEventListener(event, listener),
  off: (event, listener) => events.removeEventListener(event, listener),
  send(intent) {
    goTo(tree.placeAfter(traits.view, intent) ?? traits.view);
    traits.reply = { id: intent.id };
    events.dispatchEvent(new Event("change:view"));
    events.dispatchEvent(new Event("change:reply"));
  },
};

goTo({ node: tree.root.id, tip: tree.root.id });
const el = /** @type {HTMLElement} */ (document.querySelector("main"));
board.render({ model, el });
/** @type {HTMLElement} */ (el.lastElementChild).focus({ preventScroll: true });
