/** The board: puts the parts together, and redraws them from the state that Python syncs. */

import { Channel } from "./channel.js";
import { Dialog } from "./dialog.js";
import { capital, h, listen, makeRoot, show, widget, write } from "./dom.js";
import { makeControls } from "./play/controls.js";
import { Hand } from "./play/hand.js";
import { Status } from "./status.js";
import { celebrate } from "./table/celebrate.js";
import { Table } from "./table/table.js";

/**
 * @import {Model, Setup, View} from "./types.js"
 * @typedef {ReturnType<typeof makeParts>} Parts
 */

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function makeParts(model, signal) {
  /** @type {Setup} */
  const setup = model.get("setup");
  /** @returns {View} */
  const view = () => model.get("view");
  const root = makeRoot("La Belle Lucie");
  const status = new Status();
  const table = new Table(setup.art, signal);
  const channel = new Channel(model, status, signal);
  const hand = new Hand(table, channel, status, view);
  const strip = h("div", "strip", {}, status.element);
  const dialog = new Dialog();
  return { model, signal, setup, view, root, status, table, channel, hand, strip, dialog };
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  const parts = makeParts(model, signal);
  const { root, view, table, status, hand, dialog, strip } = parts;
  const controls = makeControls(parts);
  const [name, counts] = [h("strong"), h("span", "counts")];
  const banner = h("div", "banner", { "aria-hidden": "true" }, "All 52 up!");
  table.element.append(banner);
  const head = h("div", "head", {}, name, counts);
  const felt = h("div", "felt", {}, head, strip, table.element, dialog.element);
  root.append(h("div", "main", {}, felt, controls.element), status.voice);

  /** @type {number | undefined} */
  let drawn;
  function draw() {
    const now = view();
    table.draw(now);
    controls.draw();
    write(name, `${capital(now.name)} · ${now.rules}`);
    write(counts, `Move ${now.ply} · ${52 - table.fans.flat().length} of 52 cards up`);
    root.dataset.status = now.status;
    root.dataset.ply = `${now.ply}`;
    show(banner, now.status === "won");
    if (now.rev === drawn) return;
    hand.refresh();
    status.stand(now.standing, now.status);
    if (drawn !== undefined) {
      status.speak(`${now.said} ${now.standing}`);
      if (now.status === "won") celebrate(table.element);
    }
    drawn = now.rev;
  }
  listen(model, "change:view", draw, signal);
  draw();
  return root;
}

export default widget(build);
