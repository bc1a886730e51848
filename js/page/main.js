/**
 * A published page. Each figure in it carries a sheet (widgets/picture.py), and is shown by the view
 * that shows it in a notebook. The model behind that view answers from the sheet, with no kernel.
 */

import { h } from "../dom.js";
import gameView from "../game/main.js";
import { MoveTree } from "../game/tree.js";
import { sheet, widget } from "../model.js";
import puzzlesView from "../puzzle/main.js";
import { buildReview } from "../review/main.js";
import stepperView from "../stepper/main.js";
import { searchModel } from "./search.js";

/**
 * @import {Place} from "../game/tree.js"
 * @import {Intent} from "../model.js"
 * @import {Art} from "../types.js"
 */

/** Time for a figure to be painted and to answer a click, before the next is built. */
const BETWEEN_FIGURES_MS = 50;
const DEAD_WIDGET = 'script[type="application/vnd.jupyter.widget-view+json"]';

/**
 * @param {any} game its sheet. The reader can only move through it.
 * @param {Art} art
 */
function gameModel({ nodes, common, moments, start }, art) {
  const tree = new MoveTree(nodes);
  let rev = 0;

  /** @param {Place} place */
  function viewAt({ node, tip }) {
    const length = tree.lineThrough(tip).length - 1;
    return { ...common, ...moments[node], rev: rev++, tip, length, added: { nodes: [] } };
  }

  const traits = { setup: { art, readOnly: true }, move_list: { nodes }, view: viewAt(start) };
  return sheet(traits, (intent) => {
    const { since, ...from } = /** @type {Place & {since: Intent[]}} */ (intent.place);
    return { view: viewAt([...since, intent].reduce((at, by) => tree.placeAfter(at, by), from)) };
  });
}

/**
 * @param {any} puzzles its sheet. The view judges moves itself, so this only keeps its place.
 * @param {Art} art
 */
function puzzlesModel(puzzles, art) {
  const { exercises, showsRules } = puzzles;
  const setup = { art, count: Object.keys(exercises).length, showsRules };
  const traits = { setup, view: { rev: 0 }, puzzles: {}, puzzles_sheet: puzzles };
  return sheet(traits, ({ place }) => ({ puzzles: { place } }));
}

/**
 * @param {any} review its sheet. As with puzzles, this only keeps the view's place.
 * @param {Art} art
 */
function reviewModel(review, art) {
  const traits = { setup: { art }, view: { rev: 0 }, review_sheet: review };
  return sheet({ ...traits, review: { place: review.start } }, ({ place }) => ({
    review: { place },
  }));
}

/** The view and the model for each kind of figure. */
const KINDS = {
  game: { view: gameView, makeModel: gameModel },
  puzzles: { view: puzzlesView, makeModel: puzzlesModel },
  review: { view: widget(buildReview), makeModel: reviewModel },
  search: { view: stepperView, makeModel: searchModel },
};

/** @param {string} packed JSON, deflated and in base 64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/**
 * Put a live view beside a figure's picture, which is then kept for print.
 * @param {HTMLElement} figure
 * @param {Art} art
 */
async function bringToLife(figure, art) {
  const { view, makeModel } = KINDS[/** @type {keyof typeof KINDS} */ (figure.dataset.lucie)];
  const data = await unpack(figure.dataset.sheet ?? "");
  const el = h("div", "live");
  view.render({ model: makeModel(data, art, figure.closest(".lucie-linked") ?? figure), el });
  if (data.note) el.append(h("p", "limit", {}, data.note));
  figure.prepend(el);
  // nbconvert's styles for prose would reach into the view, and reshape its tables.
  figure.closest(".jp-RenderedHTMLCommon")?.classList.remove("jp-RenderedHTMLCommon");
  // A page that is only a board takes keys at once, unless it is a frame in somebody else's page.
  if (figure.closest(".lucie-export") && self === top) {
    /** @type {HTMLElement} */ (el.firstElementChild).focus({ preventScroll: true });
  }
}

/** A tool may leave a place for the widget that follows a picture, though it has no kernel. */
function removeDeadWidgets() {
  const all = [...document.querySelectorAll(`.lucie-figures, ${DEAD_WIDGET}`)];
  for (const [n, element] of all.entries()) {
    if (element.matches(DEAD_WIDGET) && all[n - 1]?.matches(".lucie-figures")) element.remove();
  }
}

// Jupyter's own pages have the real widgets. A second copy of this script finds its work done.
if (!document.querySelector("#jupyter-config-data, #lucie-styles")) {
  const { art, css } = JSON.parse(document.getElementById("lucie-assets")?.textContent ?? "");
  document.head.append(h("style", "", { id: "lucie-styles" }, css));
  removeDeadWidgets();
  /** @type {NodeListOf<HTMLElement>} */
  const figures = document.querySelectorAll("[data-lucie]");
  for (const figure of figures) {
    await bringToLife(figure, art).catch(reportError); // that figure stays a picture
    await new Promise((resume) => setTimeout(resume, BETWEEN_FIGURES_MS));
  }
}
