/** Play by keyboard alone. The fans are one tab stop; arrows and card names move among them. */

import { isTyping } from "../dom.js";
import { RANKS, SUITS, spoken } from "../table/cards.js";
import { clamp } from "../table/grid.js";

/** @import {Hand} from "./hand.js" */

export const KEYS = [
  ["Arrows", "go from fan to fan"],
  ["Enter, Space", "play the card, or put it here"],
  ["6 H", "type a card to go to it (T for 10)"],
  ["Shift + ← →", "look through a fan"],
  ["Escape", "put a card back"],
  ["U, R", "undo, redo"],
  ["H", "hint"],
  ["F", "send up all that can go"],
];

/**
 * @param {HTMLElement} root
 * @param {Hand} hand
 * @param {Record<string, () => void>} shortcuts by lower-case key
 */
export function playByKeyboard(root, hand, shortcuts) {
  const { table, status } = hand;
  let fan = 0;
  /** @type {string | undefined} a buried card that the player has gone to */
  let buried;
  let rank = "";
  const current = () => buried ?? hand.topOf(fan);

  function showCursor() {
    const card = table.slots[fan]?.matches(":focus-visible") ? current() : undefined;
    table.mark("cursor", card ? [card] : []);
    if (card) table.point(card);
  }

  /**
   * @param {number} next
   * @param {string} [card]
   */
  function visit(next, card) {
    fan = clamp(next, 0, table.fans.length - 1);
    buried = card === hand.topOf(fan) ? undefined : card;
    table.slots.forEach((slot, n) => {
      slot.tabIndex = n === fan ? 0 : -1;
    });
    table.slots[fan].focus();
    showCursor();
    if (card) status.speak(spoken(card));
  }

  /** @param {number} step */
  function walk(step) {
    const fans = hand
      .targets()
      .filter((to) => to !== "up")
      .sort((a, b) => a - b);
    if (!fans.length) return visit(table.fans[fan + step] ? fan + step : fan);
    const next = step > 0 ? fans.find((n) => n > fan) : fans.findLast((n) => n < fan);
    visit(next ?? fans[step > 0 ? 0 : fans.length - 1]);
  }

  /** @param {number} step */
  function look(step) {
    const cards = table.fans[fan];
    visit(fan, cards[clamp(cards.indexOf(current() ?? "") + step, 0, cards.length - 1)]);
  }

  /** @param {string} card */
  function find(card) {
    if (table.fanOf(card) < 0) status.say(`${card} is on its foundation.`);
    else visit(table.fanOf(card), card);
  }

  function activate() {
    if (hand.picked === current() && hand.targets().includes("up")) hand.tap(undefined, "up");
    else hand.tap(current(), fan);
  }

  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const key = event.key.toUpperCase();
    const typed = rank;
    rank = "";
    if (event.ctrlKey || event.metaKey) {
      return key === "Z" ? shortcuts[event.shiftKey ? "r" : "u"] : key === "Y" && shortcuts.r;
    }
    if (typed && SUITS.includes(key)) return () => find(typed + key);
    if (RANKS.includes(key) || key === "0") rank = key === "0" ? "T" : key;
    if (key === "SHIFT") rank = typed;
    if (key === "ESCAPE") return () => hand.channel.submit({ read: () => hand.cancel() });
    const onTable =
      event.target === root || table.places.contains(/** @type {Node} */ (event.target));
    const across = event.shiftKey ? look : walk;
    /** @type {Record<string, () => void>} */
    const moves = {
      ArrowLeft: () => across(-1),
      ArrowRight: () => across(1),
      ArrowUp: () => walk(-table.grid.columns),
      ArrowDown: () => walk(table.grid.columns),
      Home: () => visit(0),
      End: () => visit(table.fans.length),
    };
    if (event.target === root) moves[" "] = moves.Enter = () => visit(fan);
    return (onTable && moves[event.key]) || shortcuts[key.toLowerCase()];
  }

  root.addEventListener("keydown", (event) => {
    const action = !event.altKey && !event.defaultPrevented && !isTyping(event) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  // Enter, Space and a screen reader's "press" all arrive as a click that no pointer made.
  table.places.addEventListener("click", (event) => {
    if (event.detail) return;
    const pressed = table.slots.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (pressed !== fan) visit(pressed);
    activate();
  });
  table.places.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // it would play down the fan
  });
  table.places.addEventListener("focusin", (event) => {
    const focused = table.slots.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (focused !== fan) visit(focused);
    showCursor();
  });
  table.places.addEventListener("focusout", () => {
    table.mark("cursor", []);
    table.point();
  });
  table.afterDraw.push(() => {
    if (buried && table.fanOf(buried) !== fan) buried = undefined;
    if (fan >= table.fans.length) {
      fan = 0;
      table.slots[0].tabIndex = 0;
    }
    showCursor();
  });
}
