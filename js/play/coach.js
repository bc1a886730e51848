/** Hints, explanations and chances. Nothing shows until the player asks. */

import { button, enable, h, listen, show, write } from "../dom.js";

/**
 * @import {Parts} from "../board.js"
 *
 * @typedef {object} Advice
 * @property {number} [rev] the position that it is about
 * @property {boolean} [live]
 * @property {string} [text]
 * @property {string[]} [arrows]
 * @property {string[]} [highlights]
 * @property {string[]} [dimmed]
 * @property {{win: number, text: string, figures: Record<string, string[]>, best: string[]}} [chance]
 */

/**
 * @param {Parts} parts
 * @param {() => void} redraw
 */
export function makeCoach({ model, view, channel, table, signal }, redraw) {
  /** @param {string} question */
  const ask = (question) => () => channel.send({ type: "ask", question });
  const toggle = button("Win chance", () =>
    channel.submit({ read: () => ({ type: "chances", live: !model.get("coach").live }) }),
  );
  const buttons = [
    button("Hint", ask("hint")),
    button("Why am I stuck?", ask("why")),
    button("Show solution", ask("solution")),
    toggle,
    button("Winnable deal", ask("deal")),
  ];
  const [fill, figure] = [h("div", "fill"), h("span")];
  const bar = h("div", "chance", {}, h("div", "bar", {}, fill), figure);
  const words = h("p", "advice", { "aria-live": "polite" });
  listen(model, "change:coach", redraw, signal);

  /** @returns {Advice} */
  const advice = () => (model.get("coach").rev === view().rev ? model.get("coach") : {});

  function draw() {
    const { text = "", chance, dimmed = [] } = advice();
    const live = model.get("coach").live && view().hasOdds;
    enable(toggle, view().hasOdds);
    toggle.ariaPressed = `${!!live}`;
    show(bar, live);
    if (chance) fill.style.width = `${chance.win * 100}%`;
    write(figure, chance?.text ?? "Chance to win: …");
    write(words, text);
    if (text) words.classList.add("lucie-used"); // it keeps its room from now on, so nothing jumps
    table.mark("dimmed", dimmed);
    table.mark("best", chance?.best ?? []);
    for (const [card, element] of table.cards) {
      const figures = chance?.figures[card]?.join("\n");
      if (figures) element.dataset.figure = figures;
      else delete element.dataset.figure;
    }
    table.slots.forEach((slot, n) => {
      const figures = chance?.figures[table.fans[n]?.at(-1) ?? ""];
      if (figures) slot.ariaLabel += `; chance if played ${figures.join(" or ")}`;
    });
  }
  return { buttons, element: h("div", "", {}, bar, words), advice, draw, ask };
}
