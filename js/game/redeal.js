/** The Redeal button, and the question that it asks while a card can still move. */

import { UNSEEN } from "../channel.js";
import { button, enable, h, write } from "../dom.js";

/**
 * @import {Channel} from "../channel.js"
 * @import {Dialog} from "../dialog.js"
 * @import {MessageLine} from "../messages.js"
 * @import {State} from "./state.js"
 * @import {Table} from "../table/table.js"
 */

const MOST_CARDS_NAMED = 4;

/**
 * @param {State} state
 * @param {Table} table on which it lies, beside the foundations
 * @param {() => void} redeal
 */
export function makeRedealButton(state, table, redeal) {
  const left = h("small");
  const element = button("Redeal ", redeal, "button redeal");
  element.append(left);
  table.afterReshape.push(() => table.grid.fit(element, table.grid.redealBox()));

  function draw() {
    const { whyNoRedeal, redeals, status } = state.view;
    enable(element, !whyNoRedeal, whyNoRedeal);
    write(left, `${redeals} left`);
    element.classList.toggle("lucie-urged", status === "stuck");
  }
  return { element, draw };
}

/**
 * Redeal, after asking if a card can still move.
 * @param {State} state
 * @param {Pick<Channel, "submit">} channel
 * @param {Dialog} dialog
 * @param {Pick<MessageLine, "refuse">} messages
 */
export function askRedeal(state, channel, dialog, messages) {
  const pressedAt = state.view;

  function read() {
    const { redeals, game, moves } = state.view;
    if (redeals !== pressedAt.redeals || game !== pressedAt.game) return; // pressed twice
    const cards = Object.keys(moves);
    if (!cards.length) return { type: "redeal" };
    ask(cards);
  }

  /** @param {string[]} cards those that can still move */
  function ask(cards) {
    const askedAt = state.view;
    function readAnswer() {
      if (state.view.rev === askedAt.rev) return { type: "redeal" };
      messages.refuse(UNSEEN);
    }
    const confirm = dialog.choice("Redeal anyway", () => channel.submit({ read: readAnswer }));
    const which = cards.length > MOST_CARDS_NAMED ? `${cards.length} cards` : cards.join(", ");
    const question = h("p", "", {}, `${which} can still move. Gather and shuffle anyway?`);
    dialog.open("Redeal now?", [question], [confirm], "Keep playing");
  }

  channel.submit({ read });
}
