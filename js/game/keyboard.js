/** Play by keyboard alone. The fans are one tab stop; arrows and card names move among them. */

import { giveFocus, isTyping } from "../dom.js";
import { keyOf } from "../keys.js";
import { isForNotebook } from "../root.js";
import { RANKS, SUITS } from "../table/cards.js";
import { clamp } from "../table/grid.js";

/**
 * @import {MessageLine} from "../messages.js"
 * @import {Table} from "../table/table.js"
 * @import {Hand} from "./hand.js"
 */

/** A rank and a suit name a card only if they are typed within this time. */
const NAME_MS = 2000;
export const KEYS = [
  ["Arrows", "go from fan to fan"],
  ["Enter, Space", "play the card, or put it here"],
  ["Shift + Space", "pick up a card to choose its place"],
  ["6 H", "type a card to go to it (T for 10)"],
  ["Shift + ← →", "look through a fan"],
  ["Escape", "put a card back"],
  ["U, R", "undo, redo"],
  ["H, N", "hint, notes"],
  ["F", "send up all that can go"],
  ["← →, ↑ ↓", "in the move list: step, change variation"],
];

/**
 * @param {object} needs
 * @param {HTMLElement} needs.root
 * @param {Table} needs.table
 * @param {Hand} needs.hand
 * @param {Pick<MessageLine, "say" | "speak">} needs.messages
 * @param {Record<string, () => void>} needs.keys U and R also serve for Ctrl+Z and Ctrl+Y
 */
export function playByKeyboard({ root, table, hand, messages, keys }) {
  /** The fan that the cursor is on. */
  let fan = 0;
  /** @type {string | undefined} a buried card that the player has gone to */
  let buried;
  /** The first half of a card's name, if that was the last key. */
  let rank = "";
  let lastKeyTime = 0;
  const current = () => buried ?? table.topOf(fan);

  function showCursor() {
    const card = table.fanButtons[fan]?.matches(":focus-visible") ? current() : undefined;
    table.flag("cursor", card ? [card] : []);
    if (card) table.lightNeighbours(card);
  }

  /**
   * @param {number} next
   * @param {string} [card]
   */
  function visit(next, card) {
    fan = clamp(next, 0, table.fans.length - 1);
    buried = card === table.topOf(fan) ? undefined : card;
    table.fanButtons.forEach((fanButton, n) => {
      fanButton.tabIndex = n === fan ? 0 : -1;
    });
    giveFocus(table.fanButtons[fan]);
    showCursor();
    if (card) messages.speak(card);
  }

  /** @param {number} step so many fans on or, with a card picked, to the next that takes it */
  function walk(step) {
    const fans = hand
      .targetsOf(hand.picked)
      .filter((to) => to !== "up")
      .sort((a, b) => a - b);
    if (!fans.length) return visit(table.fans[fan + step] ? fan + step : fan);
    const next = step > 0 ? fans.find((n) => n > fan) : fans.findLast((n) => n < fan);
    visit(next ?? fans[step > 0 ? 0 : fans.length - 1]);
  }

  /** @param {number} step so many cards towards the top of this fan */
  function look(step) {
    const cards = table.fans[fan];
    visit(fan, cards[clamp(cards.indexOf(current() ?? "") + step, 0, cards.length - 1)]);
  }

  /** @param {string} card */
  function find(card) {
    if (table.fanOf(card) < 0) messages.say(`${card} is on its foundation.`);
    else visit(table.fanOf(card), card);
  }

  /** @param {true} [chooses] */
  function activate(chooses) {
    const isSentUp = hand.picked === current() && hand.targetsOf(hand.picked).includes("up");
    if (isSentUp) hand.tap(undefined, "up");
    else hand.tap(current(), fan, undefined, chooses);
  }

  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const key = keyOf(event);
    const typed = event.timeStamp - lastKeyTime < NAME_MS ? rank : "";
    lastKeyTime = event.timeStamp;
    rank = "";
    if (event.ctrlKey || event.metaKey) {
      if (key === "Z") return event.shiftKey ? keys.R : keys.U;
      return key === "Y" ? keys.R : undefined;
    }
    if (typed && SUITS.includes(key)) return () => find(typed + key);
    if (RANKS.includes(key)) rank = key;
    if (key === "0") rank = "T";
    if (key === "Shift") rank = typed;
    if (key === "Escape") return () => hand.tap();
    const onTable =
      event.target === root || table.fanGroup.contains(/** @type {Node} */ (event.target));
    const across = event.shiftKey ? look : walk;
    /** @type {Record<string, () => void>} */
    const cursorKeys = {
      ArrowLeft: () => across(-1),
      ArrowRight: () => across(1),
      ArrowUp: () => walk(-table.grid.columns),
      ArrowDown: () => walk(table.grid.columns),
      Home: () => visit(0),
      End: () => visit(table.fans.length),
    };
    if (event.target === root && [" ", "Enter"].includes(event.key)) return () => visit(fan);
    if (onTable && event.shiftKey && event.key === " ") return () => event.repeat || activate(true);
    if (onTable && cursorKeys[event.key]) return cursorKeys[event.key];
    return keys[key];
  }

  root.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || isForNotebook(event) || isTyping(event)) return;
    if (target.closest(".lucie-editor, .lucie-dialog")) return; // no letter plays a card from there
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  // Enter, Space and a screen reader's "press" arrive as a click that no pointer made.
  table.fanGroup.addEventListener("click", (event) => {
    if (event.detail) return;
    const pressed = table.fanButtons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (pressed !== fan) visit(pressed);
    activate();
  });
  table.fanGroup.addEventListener("focusin", (event) => {
    const focused = table.fanButtons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (focused !== fan) visit(focused);
    showCursor();
  });
  table.fanGroup.addEventListener("focusout", () => {
    table.flag("cursor", []);
    table.lightNeighbours();
  });
  table.afterDraw.push(() => {
    if (buried && table.fanOf(buried) !== fan) buried = undefined;
    if (fan >= table.fans.length) {
      fan = 0;
      table.fanButtons[0].tabIndex = 0;
    }
    showCursor();
  });
}
