/** The panels that the toolbar opens. */

import { UNSEEN } from "../channel.js";
import { capital, checkbox, h } from "../dom.js";
import { KEYS } from "./keyboard.js";

/** @import {Parts} from "../board.js" */

/** @param {Parts} parts */
export function openRules({ dialog, setup, view }) {
  const { rules } = view();
  const points = setup.rules[rules].brief.map((sentence) => h("li", "", {}, sentence));
  const keys = KEYS.flatMap(([key, use]) => [h("dt", "", {}, key), h("dd", "", {}, use)]);
  const marks =
    "Click or drag a card. A gold edge marks the cards that can move. Point at a card to see" +
    " its two neighbours in suit, in blue.";
  dialog.open(`Rules: ${rules}`, [
    h("ul", "", {}, ...points),
    h("p", "", {}, marks),
    h("dl", "", {}, ...keys),
    h("p", "small", {}, setup.namesClash),
  ]);
}

/** @param {Parts} parts */
export function openDeals({ dialog, setup, view, channel }) {
  const number = h("input", "", { inputmode: "numeric", placeholder: "random", size: 12 });
  const options = Object.entries(setup.rules).map(([name, { differs }]) =>
    h("option", "", { value: name }, `${name}: ${differs}`),
  );
  const rules = h("select", "", {}, ...options);
  rules.value = view().rules;
  const deal = dialog.choice("Deal", () =>
    channel.send({ type: "newDeal", number: number.value, rules: rules.value }),
  );
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    deal.click();
  });
  const earlier = view().earlier.map(({ game, name, ply }) =>
    dialog.choice(
      `${capital(name)}, move ${ply}`,
      () => channel.send({ type: "return", game }),
      "button",
    ),
  );
  const body = [h("label", "", {}, "Deal number", number), h("label", "", {}, "Rule set", rules)];
  const back = earlier.length ? [h("div", "row", {}, "Or go back to:", ...earlier)] : [];
  dialog.open("Choose a deal", [...body, ...back], [deal], "Cancel");
}

/** @param {Parts} parts */
export function openOptions({ dialog, hand, table }) {
  dialog.open("Options for this view", [
    checkbox("Send up all that can go after each move", hand.autoUp, (on) => {
      hand.autoUp = on;
    }),
    checkbox("Four-colour deck", table.fourColours, (on) => table.colour(on)),
  ]);
}

/**
 * Redeal, after asking if a card can still move.
 * @param {Parts} parts
 */
export function askRedeal({ dialog, channel, view, status }) {
  const { redeals, game } = view();
  channel.submit({
    read() {
      const { moves, rev } = view();
      if (view().redeals !== redeals || view().game !== game) return; // a double click
      const cards = Object.keys(moves);
      if (!cards.length) return { type: "redeal" };
      const read = () => (view().rev === rev ? { type: "redeal" } : status.refused(UNSEEN));
      const go = dialog.choice("Redeal anyway", () => channel.submit({ read }));
      const which = cards.length > 4 ? `${cards.length} cards` : cards.join(", ");
      const body = h("p", "", {}, `${which} can still move. Gather and shuffle anyway?`);
      dialog.open("Redeal now?", [body], [go], "Keep playing");
    },
  });
}
