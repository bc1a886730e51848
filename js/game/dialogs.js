/** The dialogs that the toolbar opens. */

import { button, capital, checkbox, giveFocus, h, hasFocus, write } from "../dom.js";
import { withCards } from "../table/names.js";
import { KEYS } from "./keyboard.js";

/**
 * @import {Dialog} from "../dialog.js"
 * @import {Game} from "./game.js"
 * @import {Table} from "../table/table.js"
 */

const MOST_CARDS_NAMED = 4;

/**
 * The answer holds only for the position that the question was about.
 * @param {Dialog} dialog
 * @param {Game} game
 */
export function askRedeal(dialog, game) {
  const { place, view } = game;
  const cards = Object.keys(view.moves);
  const which = cards.length > MOST_CARDS_NAMED ? `${cards.length} cards` : cards.join(", ");
  const question = h(
    "p",
    "",
    {},
    ...withCards(which),
    " can still move. Gather and shuffle anyway?",
  );
  const confirm = dialog.choice("Redeal anyway", () => game.go({ type: "redeal" }, place));
  dialog.open("Redeal now?", [question], [confirm], "Keep playing");
}

/**
 * @param {Dialog} dialog
 * @param {Game} game
 */
export function openRules(dialog, { setup, view }) {
  const { rules } = view;
  const { brief } = { ...setup.rules, ...view.house }[rules];
  const points = brief.map((sentence) => h("li", "", {}, sentence));
  const keys = KEYS.flatMap(([key, use]) => [h("dt", "", {}, key), h("dd", "", {}, use)]);
  const howToPlay =
    "Click or drag a card. A gold edge marks the cards that can move. Point at a card to see" +
    " its two neighbours in suit, in blue.";
  const game = h("div", "", {}, h("ul", "", {}, ...points), h("p", "small", {}, setup.namesClash));
  const controls = h("div", "", {}, h("p", "", {}, howToPlay), h("dl", "", {}, ...keys));
  dialog.open(`Rules: ${rules}`, [h("div", "rules", {}, game, controls)]);
}

/**
 * @param {Dialog} dialog
 * @param {Game} game
 */
export function openDeals(dialog, game) {
  const { setup, view } = game;
  const number = h("input", "", { inputmode: "numeric", placeholder: "random", size: 12 });
  const options = Object.entries({ ...setup.rules, ...view.house }).map(([name, { differs }]) =>
    h("option", "", { value: name }, `${name}: ${differs}`),
  );
  const rules = h("select", "", {}, ...options);
  rules.value = view.rules;
  const reason = h("p", "reason");
  /** Python reads the number, so the dialog waits for its reply. */
  async function submit() {
    const { refused } = await game.newDeal(number.value, rules.value);
    if (!number.isConnected) return;
    if (!refused) return dialog.close();
    write(reason, refused);
    if (hasFocus(dialog.element)) giveFocus(number);
  }
  const deal = button("Deal", submit, "button primary");
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    deal.click();
  });
  const earlier = view.earlier.map(({ game: id, name, rules, ply }) =>
    dialog.choice(`${capital(name)} · ${rules}, move ${ply}`, () => game.returnTo(id), "button"),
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
 * @param {Game} game
 * @param {Pick<Table, "fourColours" | "setFourColours">} table
 */
export function openOptions(dialog, game, table) {
  dialog.open("Options for this view", [
    checkbox("Send up all that can go after each move", game.autoUp, (checked) => {
      game.autoUp = checked;
    }),
    checkbox("Four-colour deck", table.fourColours, (four) => table.setFourColours(four)),
  ]);
}
