/** A viewer shows the current move's comment in place of the editor. */

import { h, write } from "../dom.js";
import { label } from "./tree.js";

/** @param {import("./state.js").State} state */
export function makeCaption(state) {
  const move = h("strong");
  const text = h("span");
  const element = h("div", "caption", { tabindex: 0, role: "note" }, move, " ", text);

  function draw() {
    const node = state.tree.get(state.view.node);
    write(move, label(node));
    write(text, node.comment);
  }
  return { element, draw };
}
