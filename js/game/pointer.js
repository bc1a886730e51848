/** Play by mouse, pen and touch: a press is a click unless it travels, and then it is a drag. */

import { clamp } from "../table/grid.js";

/**
 * @import {Aim, Hand} from "./hand.js"
 * @import {Table} from "../table/table.js"
 * @import {Spot} from "../types.js"
 *
 * @typedef {object} Press
 * @property {string | undefined} card the one under the pointer when it went down
 * @property {number} x where that was, in the window's pixels
 * @property {number} y
 * @property {number[]} point the same, on the table. Measuring at the release would delay a click.
 * @property {Spot} [from] where the card lies, if it is in a fan
 * @property {Spot} [at] where it is shown, once it is being dragged
 */

const DRAG_PIXELS = 6;
const SLIP_UNITS = 12; // a drag that ends this near its start was an unsteady click
const DOUBLE_CLICK = { ms: 500, pixels: 5 };
const DOUBLE_TAP = { ms: 350, pixels: 16 };

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {Hand} hand
 */
export function playByPointer(root, table, hand) {
  const { element } = table;
  /** @type {Press | undefined} */
  let press;
  let last = { x: 0, y: 0, time: -Infinity, card: "" }; // the latest release, anywhere on the widget
  let lastPressed = ""; // the card under the latest press, and where it lay
  /** @param {string | undefined} card */
  const whereIs = (card) => `${card} ${card && table.fanOf(card)}`;

  /** @param {PointerEvent} event */
  function pointAt(event) {
    const box = element.getBoundingClientRect();
    const unit = table.grid.width / box.width;
    return [(event.clientX - box.left) * unit, (event.clientY - box.top) * unit];
  }

  /**
   * @param {PointerEvent} event
   * @param {{x: number, y: number}} from
   */
  const travelled = (event, from) => Math.hypot(event.clientX - from.x, event.clientY - from.y);

  /**
   * @param {number[][]} points
   * @returns {Aim}
   */
  function aimOf(...points) {
    return (card, place) =>
      points.some((point) => table.grid.covers(table.spotUnder(card, place), point));
  }

  /** @param {Event} event */
  const isOnCards = ({ target }) =>
    target instanceof Element && element.contains(target) && !target.closest(".lucie-button");

  function release() {
    if (press?.card && press.at) {
      table.flag("dragged", []);
      table.showAt(press.card);
      hand.pick(undefined);
    }
    press = undefined;
  }

  /**
   * @param {PointerEvent} event
   * @param {Press} pressed
   */
  function tap(event, { card, point }) {
    // The second half of a double click would land on whatever the first half uncovered.
    const near = event.pointerType === "mouse" ? DOUBLE_CLICK : DOUBLE_TAP;
    const double = event.timeStamp - last.time < near.ms && travelled(event, last) <= near.pixels;
    const isOnSameCard = card && whereIs(card) === last.card;
    if (double && (hand.picked || !isOnSameCard)) return;
    if (card) {
      const fan = table.fanOf(card);
      hand.tap(card, fan < 0 ? "up" : fan, aimOf(point));
    } else {
      hand.tap(undefined, table.grid.targetAt(point[0], point[1]), aimOf(point));
    }
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !isOnCards(event)) return;
    const point = pointAt(event);
    const card = table.cardAt(point);
    const inFan = card && table.fanOf(card) >= 0;
    const from = inFan ? table.spots.get(card) : undefined;
    press = { card, x: event.clientX, y: event.clientY, point, from };
    lastPressed = whereIs(card);
    table.lightNeighbours(card);
  });

  element.addEventListener("pointermove", (event) => {
    if (!event.buttons) release();
    if (!press?.card || !press.from || !event.isPrimary) return;
    if (!press.at) {
      const { card } = press;
      const loose = table.topOf(table.fanOf(card)) === card || hand.targetsOf(card).length > 0;
      if (!loose || travelled(event, press) < DRAG_PIXELS) return;
      element.setPointerCapture(event.pointerId);
      hand.cancel();
      hand.pick(card);
      table.flag("dragged", [card]);
    }
    const { width, height, card } = table.grid;
    const unit = width / element.getBoundingClientRect().width;
    const x = press.from[0] + (event.clientX - press.x) * unit;
    const y = press.from[1] + (event.clientY - press.y) * unit;
    const [dx, dy] = [card[0] * 0.55, card[1] * 0.55];
    press.at = [clamp(x, dx, width - dx), clamp(y, dy, height - dy), 0, 1.06];
    table.showAt(press.card, press.at);
  });

  element.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const pressed = press;
    const { card, at, from } = pressed;
    const pulled = travelled(event, press) > 3 * DRAG_PIXELS;
    release();
    if (!card || !from || (!at && !pulled)) return tap(event, pressed);
    const [x, y] = pointAt(event);
    if (x < 0 || y < 0 || x > table.grid.width || y > table.grid.height) return;
    // A covered card is not lifted.
    if (!at) return hand.drop(card, table.grid.targetAt(x, y), aimOf([x, y]), table.cardAt([x, y]));
    if (Math.hypot(at[0] - from[0], at[1] - from[1]) < SLIP_UNITS) return tap(event, pressed);
    // Either the pointer or the middle of the card may be over the place that is meant.
    const places = [table.grid.targetAt(x, y), table.grid.targetAt(at[0], at[1])];
    const meant = places.find((place) => hand.targetsOf(card).includes(place)) ?? places[0];
    hand.drop(card, meant, aimOf([x, y], at), table.cardAt([x, y]));
  });

  root.addEventListener("pointerup", (event) => {
    if (!isOnCards(event)) hand.cancel();
    const card = isOnCards(event) ? lastPressed : "";
    last = { x: event.clientX, y: event.clientY, time: event.timeStamp, card };
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") release();
  });
  element.addEventListener("pointercancel", release);
  // Shift and a click would extend the notebook's selection of cells.
  element.addEventListener("mousedown", (event) => {
    if (event.shiftKey) event.stopPropagation();
  });
}
