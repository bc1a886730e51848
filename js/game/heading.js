/** The top of the felt: which game this is, and how far it has got. */

import { capital, h, write } from "../dom.js";
import { readFans } from "../table/cards.js";

/** @param {import("./state.js").State} state */
export function makeHeading(state) {
  const name = h("strong");
  const counts = h("span", "score");

  function draw() {
    const { view } = state;
    const cardsUp = 52 - readFans(view.fans).flat().length;
    const facts = [`Move ${view.ply}`, `${cardsUp} of 52 cards up`];
    if (state.setup.readOnly) facts.push(`redeals left: ${view.redeals}`);
    write(name, `${view.title || capital(view.name)} · ${view.rules}`);
    write(counts, facts.join(" · "));
  }
  return { element: h("div", "top", {}, name, counts), draw };
}
