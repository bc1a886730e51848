/** The buttons of a game in play. */

import { button, enable, h, show, write } from "../dom.js";
import { playByKeyboard } from "./keyboard.js";
import { askRedeal, openDeals, openOptions, openRules } from "./panels.js";
import { playByPointer } from "./pointer.js";

/** @import {Parts} from "../board.js" */

/**
 * @param {Parts} parts
 * @param {ReturnType<typeof import("./coach.js").makeCoach>} coach
 */
export function makeControls(parts, coach) {
  const { root, table, hand, channel, view } = parts;
  /** @param {string} type */
  const ask = (type) => () => channel.send({ type });
  const undo = button("Undo", ask("undo"));
  const redo = button("Redo", ask("redo"));
  const restart = button("Restart", ask("restart"));
  const sendUp = button("Send up all that can go", () => hand.sendUp());
  const newDeal = button("New deal", () =>
    channel.send({ type: "newDeal", number: "", rules: view().rules }),
  );
  const back = button("", () => channel.send({ type: "return", game: view().earlier[0].game }));
  back.classList.add("lucie-back");
  parts.strip.append(back);

  const left = h("small");
  const redeal = button("Redeal ", () => askRedeal(parts), "button redeal");
  redeal.append(left);
  table.places.before(redeal);
  table.afterDraw.push(() => table.grid.fit(redeal, table.grid.redealBox()));

  playByPointer(root, hand);
  playByKeyboard(root, hand, {
    u: ask("undo"),
    r: ask("redo"),
    f: () => hand.sendUp(),
    h: coach.ask("hint"),
  });

  const element = h(
    "div",
    "toolbar",
    {},
    h("div", "row", {}, undo, redo, restart, sendUp),
    h(
      "div",
      "row",
      {},
      newDeal,
      button("Choose deal…", () => openDeals(parts)),
    ),
    h("div", "row", {}, ...coach.buttons),
    h(
      "div",
      "row",
      {},
      button("Rules", () => openRules(parts)),
      button("Options", () => openOptions(parts)),
    ),
  );

  function draw() {
    const { ply, length, moves, canRedeal, redeals, status, earlier } = view();
    enable(undo, ply);
    enable(restart, ply);
    enable(redo, ply < length);
    enable(
      sendUp,
      Object.values(moves).some(([{ to, draw }]) => to === "up" && !draw),
    );
    enable(redeal, canRedeal);
    write(left, `${redeals} left`);
    redeal.classList.toggle("lucie-urged", status === "stuck");
    show(back, earlier.length && !length);
    if (earlier.length) write(back, `Back to ${earlier[0].name}`);
  }
  return { element, draw };
}
