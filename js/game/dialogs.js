/** The dialogs that the toolbar opens. */

import { button, capital, checkbox, h, write } from "../dom.js";
import { on } from "../events.js";
import { KEYS } from "./keyboard.js";

/**
 * @import {Api} from "./api.js"
 * @import {Dialog} from "../dialog.js"
 * @import {State} from "./state.js"
 * @import {Table} from "../table/table.js"
 */

/**
 * @param {Dialog} dialog
 * @param {State} state
 */
export function openRules(dialog, { setup, view }) {
  const { rules } = view;
  const { brief } = { ...setup.rules, ...view.house }[rules];
  const points = brief.map((sentence) => h("li", "", {}, sentence));
  const keys = KEYS.flatMap(([key, use]) => [h("dt", "", {}, key), h("dd", "", {}, use)]);
  const howToPlay =
    "Click or drag a card. A gold edge marks the cards that can move. Point at a card to see" +
    " its two neighbours in suit, in blue.";
  dialog.open(`Rules: ${rules}`, [
    h("ul", "", {}, ...points),
    h("p", "", {}, howToPlay),
    h("dl", "", {}, ...keys),
    h("p", "small", {}, setup.namesClash),
  ]);
}

/**
 * @param {Dialog} dialog
 * @param {State} state
 * @param {Pick<Api, "newDeal" | "returnTo">} api
 */
export function openDeals(dialog, { setup, view }, api) {
  const number = h("input", "", { inputmode: "numeric", placeholder: "random", size: 12 });
  const options = Object.entries({ ...setup.rules, ...view.house }).map(([name, { differs }]) =>
    h("option", "", { value: name }, `${name}: ${differs}`),
  );
  const rules = h("select", "", {}, ...options);
  rules.value = view.rules;
  const reason = h("p", "reason");
  /** @param {string | undefined} refused Python reads the number, so the dialog waits for it */
  function hear(refused) {
    if (!number.isConnected) return;
    if (!refused) return dialog.close();
    write(reason, refused);
    number.focus();
  }
  const deal = button("Deal", () => api.newDeal(number.value, rules.value, hear), "button primary");
  on(number, "keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    deal.click();
  });
  const earlier = view.earlier.map(({ game, name, rules, ply }) =>
    dialog.choice(`${capital(name)} · ${rules}, move ${ply}`, () => api.returnTo(game), "button"),
  );
  const body = [
    h("label", "", {}, "Deal number", number),
    reason,
    h("label", "", {}, "Rule set", rules),
  ];
  const back = earlier.length ? [h("div", "row", {}, "Or go back to:", ...earlier)] : [];
  dialog.open("Choose a deal", [...body, ...back], [deal], "Cancel");
}

/**
 * @param {Dialog} dialog
 * @param {State} state
 * @param {Pick<Table, "fourColours" | "setFourColours">} table
 */
export function openOptions(dialog, state, table) {
  dialog.open("Options for this view", [
    checkbox("Send up all that can go after each move", state.autoUp, (checked) => {
      state.autoUp = checked;
    }),
    checkbox("Four-colour deck", table.fourColours, (four) => table.setFourColours(four)),
  ]);
}
