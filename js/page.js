/** An exported game: the same board, with a stand-in for Python that can only move the cursor. */

import board from "./board.js";
import { MoveTree } from "./record/tree.js";

/**
 * @import {MoveNode} from "./record/tree.js"
 * @import {Model} from "./types.js"
 */

const game = JSON.parse(document.getElementById("game")?.textContent ?? "");
const tree = new MoveTree(game.move_list.nodes);
const events = new EventTarget();
/** @type {Record<string, any>} */
const traits = { setup: game.setup, move_list: game.move_list };
/** @type {MoveNode[]} */
let line = [];
let rev = 0;

/** @param {MoveNode} node */
function goTo(node) {
  if (line[node.ply] !== node) {
    line = [];
    for (let step = /** @type {MoveNode | undefined} */ (node); step; step = step.parent) {
      line[step.ply] = step;
    }
    for (let step = node.children[0]; step; step = step.children[0]) line.push(step);
  }
  const changing = { rev: rev++, length: line.length - 1, added: { nodes: [] } };
  traits.view = { ...game.common, ...game.moments[node.id], ...changing };
}

/** @type {Model} */
const model = {
  get: (key) => traits[key],
  on: (event, listener) => events.addEventListener(event, listener),
  off: (event, listener) => events.removeEventListener(event, listener),
  send({ id, type, node, to, by }) {
    const ply = Math.max(0, Math.min(to ?? traits.view.ply + by, line.length - 1));
    goTo(type === "goto" ? tree.get(node) : line[ply]);
    traits.reply = { id };
    events.dispatchEvent(new Event("change:view"));
    events.dispatchEvent(new Event("change:reply"));
  },
};

goTo(tree.root);
const el = /** @type {HTMLElement} */ (document.querySelector("main"));
board.render({ model, el });
/** @type {HTMLElement} */ (el.lastElementChild).focus({ preventScroll: true });
