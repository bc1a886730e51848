/**
 * An exported page. Each figure in it carries a sheet (widgets/sheets.py), and is shown by the view
 * that shows it in a notebook. The model behind that view answers from the sheet, with no kernel.
 */

import gameView from "../game/main.js";
import { MoveTree } from "../game/tree.js";
import { sheet } from "../model.js";
import puzzlesView from "../puzzle/main.js";

/**
 * @import {Place} from "../game/tree.js"
 * @import {Intent} from "../model.js"
 */

const art = JSON.parse(document.getElementById("lucie-art")?.textContent ?? "");

/** @param {any} game its sheet. The reader can only move through it. */
function gameModel({ nodes, common, moments }) {
  const tree = new MoveTree(nodes);
  let rev = 0;

  /** @param {Place} place */
  function viewAt({ node, tip }) {
    const length = tree.lineThrough(tip).length - 1;
    return { ...common, ...moments[node], rev: rev++, tip, length, added: { nodes: [] } };
  }

  const view = viewAt({ node: tree.root.id, tip: tree.root.id });
  return sheet({ setup: { art, readOnly: true }, move_list: { nodes }, view }, (intent) => {
    const { since, ...start } = /** @type {Place & {since: Intent[]}} */ (intent.place);
    return { view: viewAt([...since, intent].reduce((at, by) => tree.placeAfter(at, by), start)) };
  });
}

/** @param {any} puzzles its sheet. The view judges moves itself, so this only keeps its place. */
function puzzlesModel(puzzles) {
  const setup = { art, count: Object.keys(puzzles.exercises).length, showsRules: true };
  const traits = { setup, view: { rev: 0 }, puzzles: {}, puzzles_sheet: puzzles };
  return sheet(traits, ({ place }) => ({ puzzles: { place } }));
}

/** The view and the model for each kind of figure. */
const KINDS = {
  game: { view: gameView, makeModel: gameModel },
  puzzles: { view: puzzlesView, makeModel: puzzlesModel },
};

/** @param {string} packed JSON, deflated and in base 64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @type {NodeListOf<HTMLElement>} */
const figures = document.querySelectorAll("[data-lucie]");
for (const el of figures) {
  const { view, makeModel } = KINDS[/** @type {keyof typeof KINDS} */ (el.dataset.lucie)];
  view.render({ model: makeModel(await unpack(el.dataset.sheet ?? "")), el });
}
// A page that is only a board takes keys at once, unless it is a frame in somebody else's page.
if (figures.length === 1 && self === top) {
  /** @type {HTMLElement} */ (figures[0].lastElementChild).focus({ preventScroll: true });
}
