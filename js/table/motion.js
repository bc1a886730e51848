/**
 * The animations that are more than a glide from one spot to another. They only decorate: each card
 * already has its true place, and a press ends them at once. Reduced motion turns them off.
 */

/**
 * @import {Table} from "./table.js"
 * @import {Spot} from "../types.js"
 */

const EASE = "cubic-bezier(0.3, 0, 0.2, 1)";
/** A z-index above that of any card at rest. */
const ALOFT = 2 ** 30;
/** No cue, and no shadow: those of a stack of cards would add up to black. */
const PLAIN = { boxShadow: "0 0 0 0.5px #a8a395" };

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
    const leaves = 650 + n * 7;
    dress(table, card, { ...PLAIN, "--column": table.art.back, zIndex: ALOFT + n }, 0, leaves);
    travel(table, card, leaves + 250, [
      [0, before.get(card) ?? stacked],
      [250, stacked],
      [390, [x + side * 44, y - n / 4, side * 9, 1]],
      [490 + n * 3, stacked],
      [leaves, stacked],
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
  const radius = Math.min(width * 0.38, height * 0.62);
  [...table.cards.keys()].forEach((card, n) => {
    const turn = (n - 25.5) * 2.9;
    const angle = (turn * Math.PI) / 180;
    /** @type {Spot} */
    const open = [
      width / 2 + radius * Math.sin(angle),
      table.grid.cell[1] * 1.6 + radius * (1 - Math.cos(angle)),
      turn,
      1,
    ];
    const home = /** @type {Spot} */ (table.spots.get(card));
    const [leaves, returns] = [250 + n * 18, 3100 + n * 8];
    dress(table, card, { ...PLAIN, zIndex: ALOFT + n }, leaves, returns + 500);
    travel(table, card, returns + 500, [
      [0, home],
      [leaves, home],
      [leaves + 500, open],
      [returns, open],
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
 * @param {[time: number, spot: Spot][]} stops
 */
function travel(table, card, duration, stops) {
  const element = table.elementOf(card);
  const places = stops.map(([time, spot]) => ({
    offset: time / duration,
    transform: table.grid.transform(spot),
    easing: EASE,
  }));
  table.animations.push(element.animate(places, duration));
}

/**
 * Give a card some styles for a while. Its travel is animated apart, off the main thread.
 * @param {Table} table
 * @param {string} card
 * @param {Keyframe} styles
 * @param {number} from in milliseconds
 * @param {number} until
 */
function dress(table, card, styles, from, until) {
  const element = table.elementOf(card);
  table.animations.push(element.animate([styles, styles], { delay: from, duration: until - from }));
}
