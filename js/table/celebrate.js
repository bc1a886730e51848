/** A shower of suits for a win. The styles keep it still under reduced motion. */

import { h } from "../dom.js";
import { SUITS } from "./cards.js";

/** @param {HTMLElement} table */
export function celebrate(table) {
  const shower = h("div", "shower", { "aria-hidden": "true" });
  shower.innerHTML = Array.from({ length: 44 }, (_, n) => {
    const style = `left:${(n * 37) % 97}%;animation-delay:${(n * 113) % 1100}ms`;
    return `<svg viewBox="-7 -7 14 14" style="${style}"><use href="#lu${SUITS[n % 4]}"/></svg>`;
  }).join("");
  table.append(shower);
  setTimeout(() => shower.remove(), 3600);
}
