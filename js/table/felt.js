/** What a game and an exercise both lay on the felt: the words beside the foundations, and Redeal. */

import { button, h, write } from "../dom.js";

/** @import {Table} from "./table.js" */

/**
 * @param {Table} table
 * @param {HTMLElement} heading
 * @param {HTMLElement} message
 * @returns the felt, and the place on it for the buttons that come and go
 */
export function makeFelt(table, heading, message) {
  const offers = h("div", "offers");
  const header = h("div", "header", {}, heading, offers, message);
  table.hasHeader = true;
  return { felt: h("div", "felt headed", {}, header, table.element), offers };
}

/**
 * The Redeal button: a stack of cards, face down, beside the foundations.
 * @param {Table} table
 * @param {() => void} redeal
 */
export function makeStack(table, redeal) {
  const count = h("small");
  const element = button("", redeal, "button redeal");
  element.append(h("span", "", {}, "Redeal ", count));
  element.style.setProperty("--sprite", table.image);
  table.fanGroup.before(element);
  table.afterReshape.push(() => table.grid.fit(element, table.grid.redealBox()));

  /**
   * @param {number} left how many redeals
   * @param {boolean} isUrged
   */
  function draw(left, isUrged) {
    write(count, `${left} left`);
    element.classList.toggle("lucie-spent", !left);
    element.classList.toggle("lucie-urged", isUrged);
  }
  return { element, draw };
}
