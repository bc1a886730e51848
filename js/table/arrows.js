/**
 * Arrows over the cards. Each is written as a move: "6H-7H", "AH" or "KH-gap7".
 * The shapes are those of svg/arrows.py, which says how those that meet stay distinct.
 */

import { h } from "../dom.js";
import { SUITS } from "./cards.js";

/**
 * @import {Table} from "./table.js"
 * @import {Spot} from "../types.js"
 */

/**
 * Keep a table's arrows drawn.
 * @param {Table} table
 */
export function drawArrows(table) {
  const layer = table.element.appendChild(h("div", "arrows", { "aria-hidden": "true" }));
  table.afterDraw.push(() => {
    const paths = shapes(table);
    const { width, height } = table.grid;
    if (paths || layer.firstChild) {
      layer.innerHTML = paths && `<svg viewBox="0 0 ${width} ${height}">${paths}</svg>`;
    }
  });
}

/**
 * A table's arrows, as SVG paths.
 * @param {Table} table
 */
export function shapes(table) {
  /** @type {Record<string, number>} how many ends lie on each spot */
  const touches = {};
  /**
   * The next point below the rank and suit, on the strip that shows even when a card is covered.
   * @param {Spot} spot
   */
  const place = ([x, y, turn, scale]) => {
    const key = `${[x, y]}`;
    touches[key] = (touches[key] ?? 0) + 1;
    const drop = [-10, 22, 6, 38][touches[key] % 4];
    const aside = y > table.grid.cell[1] ? -26 : 0; // a foundation is met in its middle
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((turn * Math.PI) / 180) * scale);
    return [x + aside * cos - drop * sin, y + aside * sin + drop * cos, touches[key]];
  };
  return (table.layout.arrows ?? []).map((arrow) => shape(table, arrow, place)).join("");
}

/**
 * @param {Table} table
 * @param {string} arrow
 * @param {(spot: Spot) => number[]} place where the next end meets a spot, and its number there
 */
function shape(table, arrow, place) {
  const [card, to] = arrow.replace("draw ", "").split("-");
  const start = table.spots.get(card);
  const end = to?.startsWith("gap")
    ? table.gapSpot(Number(to.slice(3)) - 1)
    : (table.spots.get(to) ?? table.grid.pile(SUITS.indexOf(card[1])));
  if (!start || (start[0] === end[0] && start[1] === end[1])) return "";
  const [[x0, y0, nth0], [x1, y1, nth1]] = [start, end].map(place);
  const across = x1 - x0;
  const down = y1 - y0;
  const length = Math.hypot(across, down);
  const upward = Math.max(nth0, nth1) % 2 ? -4 : 4;
  const bow = (upward * Math.sign(across + down / 4)) / (length + 60) ** 0.5;
  const x = -length * Math.cos(bow);
  const bend = x / 2 - 8;
  const turn = (Math.atan2(down, across) + bow) * 57.3; // in degrees
  return `<path d="M0 0L-16-8v5Q${bend}-3 ${x} ${length * Math.sin(bow) - 1}v2Q${bend} 3-16 3v5z" transform="translate(${x1} ${y1})rotate(${turn})"/>`;
}
