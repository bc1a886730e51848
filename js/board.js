/** The board: puts the parts together, and redraws them from the state that Python syncs. */

import { Channel } from "./channel.js";
import { Dialog } from "./dialog.js";
import { button, capital, h, listen, makeRoot, show, widget, write } from "./dom.js";
import { makeCoach } from "./play/coach.js";
import { makeControls } from "./play/controls.js";
import { Hand } from "./play/hand.js";
import { makeRecord } from "./record/panel.js";
import { Status } from "./status.js";
import { drawArrows } from "./table/arrows.js";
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
  const dialog = new Dialog(root, table.element);
  return { model, signal, setup, view, root, status, table, channel, hand, strip, dialog };
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  const parts = makeParts(model, signal);
  const { root, view, table, status, hand, dialog, strip } = parts;
  const { readOnly } = parts.setup;
  const coach = readOnly ? undefined : makeCoach(parts, draw);
  const controls = coach && makeControls(parts, coach);
  const record = makeRecord(parts);
  const [name, counts, notice] = [h("strong"), h("span", "counts"), makeNotice(parts)];
  const banner = h("div", "banner", { "aria-hidden": "true" }, "All 52 up!");
  table.element.append(banner);
  drawArrows(table);
  const head = h("div", "head", {}, name, counts);
  const felt = h("div", "felt", {}, head, strip, table.element, dialog.element);
  const main = h(
    "div",
    "main",
    {},
    felt,
    controls?.element ?? "",
    coach?.element ?? "",
    notice.element,
  );
  root.append(h("div", "frame", {}, main, record.element), status.voice);
  root.classList.toggle("lucie-viewer", readOnly);

  /** @type {number | undefined} */
  let drawn;
  function draw() {
    const now = view();
    const { arrows = now.arrows, highlights = now.highlights } = coach?.advice() ?? {};
    table.draw({ ...now, arrows, highlights });
    for (const part of [controls, coach, record, notice]) part?.draw();
    write(name, `${now.title || capital(now.name)} · ${now.rules}`);
    const redeals = readOnly ? ` · redeals left: ${now.redeals}` : "";
    write(counts, `Move ${now.ply} · ${52 - table.fans.flat().length} of 52 cards up${redeals}`);
    root.dataset.status = now.status;
    root.dataset.ply = `${now.ply}`;
    show(banner, now.status === "won");
    if (now.rev === drawn) return;
    const standing = readOnly ? "" : now.standing;
    if (!readOnly) hand.refresh();
    status.stand(standing, now.status);
    if (drawn !== undefined) {
      status.speak(`${now.said} ${standing}`);
      if (now.status === "won") celebrate(table.element);
    }
    drawn = now.rev;
  }
  listen(model, "change:view", draw, signal);
  listen(model, "change:move_list", record.draw, signal);
  draw();
  return root;
}

/**
 * News of the autosave file. It stays until it is dismissed.
 * @param {Parts} parts
 */
function makeNotice({ view }) {
  const text = h("span", "", { role: "alert" });
  let dismissed = "";
  const dismiss = button("Dismiss", () => {
    dismissed = view().notice;
    draw();
  });
  const element = h("div", "notice", {}, text, dismiss);
  function draw() {
    const { notice = "" } = view();
    if (notice !== dismissed) dismissed = "";
    show(element, notice !== dismissed);
    write(text, notice);
  }
  return { element, draw };
}

export default widget(build);
