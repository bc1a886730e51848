/** The names of the cards. */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @type {Record<string, string>} */
const WORDS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export const spoken = (card) =>
  `${WORDS[card[0]] ?? card[0]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;

/**
 * The cards just below and above this one in its suit.
 * @param {string} card
 */
export function neighbours(card) {
  const rank = RANKS.indexOf(card[0]);
  return [RANKS[rank - 1], RANKS[rank + 1]].filter(Boolean).map((other) => other + card[1]);
}

/** @param {string} text */
export const readFans = (text) => text.split("|").map((fan) => (fan ? fan.split(" ") : []));
