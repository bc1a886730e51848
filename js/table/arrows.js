/** Arrows over the cards. Each is written as a move: "6H-7H", "AH" or "KH-gap7". */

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
    const shapes = (table.layout.arrows ?? []).map((arrow) => shape(table, arrow)).join("");
    const { width, height } = table.grid;
    if (shapes || layer.firstChild) {
      layer.innerHTML = shapes && `<svg viewBox="0 0 ${width} ${height}">${shapes}</svg>`;
    }
  });
}

/**
 * @param {Table} table
 * @param {string} arrow
 */
function shape(table, arrow) {
  const [card, to] = arrow.replace("draw ", "").split("-");
  const start = table.spots.get(card);
  const end = to?.startsWith("gap")
    ? table.gapSpot(Number(to.slice(3)) - 1)
    : (table.spots.get(to) ?? table.grid.pile(SUITS.indexOf(card[1])));
  if (!start) return "";
  const [[x0, y0], [x1, y1]] = [anchor(start), anchor(end)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const neck = Math.max(length - 16, 0);
  const turn = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const outline = `M0-3H${neck}V-9L${length} 0 ${neck} 9V3H0z`;
  return length ? `<path d="${outline}" transform="translate(${x0} ${y0})rotate(${turn})"/>` : "";
}

/**
 * A point below the rank and suit, on the strip that shows even when a card is covered.
 * @param {Spot} spot
 */
const anchor = ([x, y, , scale]) => [x - 20 * scale, y + 8 * scale];
