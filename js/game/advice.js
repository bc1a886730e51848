/** Hints, explanations and chances. Nothing shows until the player asks. */

import { button, enable, h, hasFocus, set, show } from "../dom.js";
import { plainly, writeCards } from "../table/names.js";

/**
 * @import {Game} from "./game.js"
 * @import {Table} from "../table/table.js"
 */

/**
 * @param {Game} game
 * @param {Table} table
 */
export function makeAdvice(game, table) {
  const { model } = game;
  const isLive = () =>
    (model.waiting.findLast(({ type }) => type === "chances") ?? model.get("coach")).live;
  const toggle = button("Win chance", () => model.send({ type: "chances", live: !isLive() }));
  const fill = h("div", "fill");
  const figure = h("span");
  const bar = h("div", "chance", {}, h("div", "bar", {}, fill), figure);
  const words = h("p", "advice", { "aria-live": "polite" });
  let said = "";

  /** Scroll no further than it takes, and only while the player is still at this board. */
  function reveal() {
    const root = /** @type {HTMLElement | null} */ (words.closest(".lucie"));
    if (root && hasFocus(root)) words.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const { text = "", chance, dimmed = [] } = game.advice;
    const { whyNoOdds } = game.view;
    const live = Boolean(model.get("coach").live) && !whyNoOdds;
    enable(toggle, !whyNoOdds, whyNoOdds);
    set(toggle, "aria-pressed", `${live}`);
    show(bar, live);
    if (chance) fill.style.width = `${chance.win * 100}%`;
    writeCards(figure, chance?.text ?? "Chance to win: …");
    writeCards(words, text);
    if (text) words.classList.add("lucie-used"); // it keeps its room from now on, so nothing jumps
    if (text && text !== said) reveal();
    said = text;
    table.flag("dimmed", dimmed);
    table.flag("best", chance?.best ?? []);
    drawFigures(table, chance?.figures ?? {});
  }
  return { toggle, element: h("div", "", {}, bar, words), draw };
}

/**
 * Write on each card the chance to win if it is played.
 * @param {Table} table
 * @param {Record<string, string[]>} figures by card, one for each of its moves
 */
function drawFigures(table, figures) {
  for (const [card, element] of table.cards) {
    if (figures[card]) set(element, "data-figure", plainly(figures[card].join("\n")));
    else element.removeAttribute("data-figure");
  }
  table.fanButtons.forEach((fanButton, fan) => {
    const ofTop = figures[table.topOf(fan) ?? ""];
    const [cards] = `${fanButton.ariaLabel}`.split(";");
    const chance = ofTop ? `; chance if played ${ofTop.join(" or ")}` : "";
    set(fanButton, "aria-label", cards + chance);
  });
}
