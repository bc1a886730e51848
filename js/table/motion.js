/**
 * The animations that are more than a glide from one spot to another. They only decorate: each card
 * already has its true place, and a press ends them at once. Reduced motion turns them off.
 */

/**
 * @import {Table} from "./table.js"
 * @import {Spot} from "../types.js"
 */

const EASE = "cubic-bezier(0.3, 0, 0.2, 1)";

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Gather the fans' cards face down, riffle them, and spread them to where they now lie.
 * @param {Table} table
 * @param {Map<string, Spot>} before where each card lay; empty for the first deal
 */
export function deal(table, before) {
  if (isStill()) return;
  const [x, y] = [table.grid.width / 2, table.grid.height * 0.58];
  table.fans.flat().forEach((card, n) => {
    const side = n % 2 ? 1 : -1;
    /** @type {Spot} */
    const stacked = [x - n / 12, y - n / 8, 0, 1];
    const [leaves, duration] = [650 + n * 7, 900 + n * 7];
    const faceDown = { "--back": "visible" };
    travel(table, card, duration, [
      [0, before.get(card) ?? stacked, faceDown],
      [250, stacked, faceDown],
      [390, [x + side * 44, y - n / 4, side * 9, 1], faceDown],
      [490 + n * 3, stacked, faceDown],
      [leaves, stacked, { "--back": "hidden" }],
    ]);
  });
}

/**
 * Open all 52 cards into one great fan, and close it again.
 * @param {Table} table
 */
export function celebrate(table) {
  if (isStill()) return;
  const { width, height } = table.grid;
  const radius = Math.min(width * 0.4, height * 0.62);
  [...table.cards.keys()].forEach((card, n) => {
    const turn = (n - 25.5) * 3.3;
    const angle = (turn * Math.PI) / 180;
    /** @type {Spot} */
    const open = [
      width / 2 + radius * Math.sin(angle),
      height * 0.9 - radius * Math.cos(angle),
      turn,
      1,
    ];
    const home = /** @type {Spot} */ (table.spots.get(card));
    const onTop = { zIndex: 70 + n };
    travel(table, card, 3600 + n * 8, [
      [0, home],
      [250 + n * 18, home, onTop],
      [750 + n * 18, open, onTop],
      [3100 + n * 8, open, onTop],
    ]);
  });
}

/**
 * Shake a card that cannot do as it was asked.
 * @param {Table} table
 * @param {string} card
 */
export function shake(table, card) {
  if (isStill()) return;
  const translate = ["0", "-6%", "6%", "-4%", "3%", "0"];
  table.cards.get(card)?.animate({ translate }, 320);
}

/**
 * Take a card by way of some stops, and at last to its own spot.
 * @param {Table} table
 * @param {string} card
 * @param {number} duration in milliseconds
 * @param {[time: number, spot: Spot, styles?: Keyframe][]} stops
 */
function travel(table, card, duration, stops) {
  const element = /** @type {HTMLElement} */ (table.cards.get(card));
  const places = stops.map(([time, spot]) => ({
    offset: time / duration,
    transform: table.grid.transform(spot),
    easing: EASE,
  }));
  const looks = stops.map(([time, , styles]) => ({ offset: time / duration, ...styles }));
  // The transform is animated apart, so that the browser can run it off the main thread.
  table.animations.push(element.animate(places, duration), element.animate(looks, duration));
}
