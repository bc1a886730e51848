/** What shows the player which cards can move, and where the picked one may go. */

import { set } from "../dom.js";
import { SUITS } from "../table/cards.js";
import { shake } from "../table/motion.js";

/**
 * @import {Table} from "../table/table.js"
 * @import {Destination, Target} from "../types.js"
 * @typedef {ReturnType<typeof makeCues>} Cues
 */

/** @param {Table} table */
export function makeCues(table) {
  /** @param {Record<string, Destination[]>} moves by card */
  function showMovable(moves) {
    const cards = Object.keys(moves);
    const drawable = cards.filter((card) => moves[card][0].draw);
    const movable = cards.filter((card) => !moves[card][0].draw);
    table.flag("movable", movable);
    table.flag("drawable", drawable);
    table.fanButtons.forEach((fanButton, fan) => {
      set(fanButton, "aria-description", moves[table.topOf(fan) ?? ""] ? "can move" : "");
    });
  }

  /**
   * @param {string | undefined} card
   * @param {Target[]} targets
   */
  function showPicked(card, targets) {
    const fans = targets.filter((to) => to !== "up");
    const tops = fans.flatMap((fan) => table.topOf(fan) ?? []);
    table.flag("picked", card ? [card] : []);
    table.flag("target", tops);
    table.fanButtons.forEach((fanButton, fan) => {
      fanButton.classList.toggle("lucie-target", fans.includes(fan));
    });
    table.piles.forEach((pile, suit) => {
      pile.classList.toggle("lucie-target", targets.includes("up") && SUITS[suit] === card?.[1]);
    });
  }

  /** @param {string} card */
  const showRefused = (card) => shake(table, card);
  return { showMovable, showPicked, showRefused };
}
