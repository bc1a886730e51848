/** Cards and moves in a sentence. Python writes TD-JD, and the page shows 10♦ → J♦. */

import { h } from "../dom.js";
import { DECK, SUITS, spoken } from "./cards.js";

/** @import {Table} from "./table.js" */

const SIGNS = "♣♦♥♠";
const BY_FULL_NAME = new Map(DECK.map((card) => [spoken(card), card]));
const NOTATION = /\b[2-9TJQKA][CDHS](?:-(?:[2-9TJQKA][CDHS]|gap\d+))?\b/;
const AS_SHOWN = /\b(?:10|[2-9JQKA])[♣♦♥♠]/;
const IN_FULL = `\\b(?:${[...BY_FULL_NAME.keys()].join("|")})`;
/** A card or a move, as in TD, TD-JD, KH-gap7, 10♦ and 10 of diamonds. */
const NAMES = new RegExp(`(${NOTATION.source}|${AS_SHOWN.source}|${IN_FULL})`);

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * A sentence of ours, with its cards written as cards.
 * @param {string} text
 */
export const withCards = (text) => marked(text, " → ", shown);

/**
 * The same as a string, for where there can be no colour.
 * @param {string} text
 */
export const plainly = (text) => h("span", "", {}, ...withCards(text)).textContent;

/**
 * The same for a screen reader: "10 of diamonds onto Jack of diamonds".
 * @param {string} text
 */
export const inWords = (text) => h("span", "", {}, ...marked(text, " onto ", said)).textContent;

/**
 * A user's text, letter for letter. The cards that it names can be pointed at.
 * @param {string} text
 */
export const asTyped = (text) => marked(text, "-", (word) => word);

/**
 * Put text in an element, unless it is there already.
 * @param {Element} element
 * @param {string} text
 * @param {typeof withCards} [style]
 */
export function writeCards(element, text, style = withCards) {
  if (written.get(element) === text) return;
  written.set(element, text);
  element.replaceChildren(...style(text));
}

/**
 * Light up the card whose name is pointed at.
 * @param {HTMLElement} root
 * @param {Table} table
 */
export function lightNamedCards(root, table) {
  root.addEventListener("pointerover", ({ target }) => {
    const { name } = /** @type {HTMLElement} */ (target).dataset;
    table.flag("named", name ? [name] : []);
  });
  root.addEventListener("pointerleave", () => table.flag("named", []));
}

/**
 * @param {string} text
 * @param {string} onto what stands between the two halves of a move
 * @param {(word: string) => string} spell
 * @returns {(Node | string)[]}
 */
function marked(text, onto, spell) {
  /** @param {string} word */
  function name(word) {
    if (word.startsWith("gap")) return spell(word);
    return h("span", "name", { "data-name": cardOf(word) }, spell(word));
  }
  return text.split(NAMES).map((part, n) => {
    if (n % 2 === 0) return part;
    const [card, to] = part.split("-");
    return to ? h("span", "whole", {}, name(card), onto, name(to)) : name(card);
  });
}

/** @param {string} word such as TD, 10♦ or 10 of diamonds */
const cardOf = (word) =>
  BY_FULL_NAME.get(word) ??
  word.replace("10", "T").replace(/[♣♦♥♠]/, (sign) => SUITS[SIGNS.indexOf(sign)]);

/** @param {string} word a card, or a gap */
const said = (word) => (word.startsWith("gap") ? shown(word) : spoken(cardOf(word)));

/** @param {string} word a card, or a gap */
function shown(word) {
  if (word.startsWith("gap")) return `gap ${word.slice(3)}`;
  return word.replace("T", "10").replace(/[CDHS]/, (suit) => SIGNS[SUITS.indexOf(suit)]);
}
