/** Exported puzzles: the same board, with a stand-in for Python that keeps the place and marks. */

import board from "../puzzle/main.js";
import { clamp } from "../table/grid.js";

/** @import {Model} from "../types.js" */

/** @param {string} packed JSON, deflated and in base 64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const { art, sheets } = await unpack(document.getElementById("puzzles")?.textContent ?? "");
const events = new EventTarget();
/** @type {Record<string, any>} */
const traits = {
  setup: { art, count: sheets.length, isExported: true },
  view: { rev: 0, index: 0, choice: 0, marks: {} },
  sheet: { ...sheets[0], index: 0 },
};

/** @type {Model} */
const model = {
  get: (key) => traits[key],
  on: (event, listener) => events.addEventListener(event, listener),
  off: (event, listener) => events.removeEventListener(event, listener),
  send({ id, type, by = 0, choice, mark }) {
    const { view } = traits;
    const index = clamp(view.index + by, 0, sheets.length - 1);
    if (type === "progress")
      Object.assign(view, { choice, marks: { ...view.marks, [index]: mark } });
    if (index !== view.index) Object.assign(view, { index, choice: 0 });
    traits.sheet = { ...sheets[index], index };
    traits.reply = { id };
    events.dispatchEvent(new Event("change:view"));
    events.dispatchEvent(new Event("change:reply"));
  },
};

const el = /** @type {HTMLElement} */ (document.querySelector("main"));
board.render({ model, el });
