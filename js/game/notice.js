/** News of the autosave file. It stays until it is dismissed. */

import { button, h, show, write } from "../dom.js";

/** @param {import("./state.js").State} state */
export function makeNotice(state) {
  const text = h("span", "", { role: "alert" });
  let dismissed = "";
  const dismiss = button("Dismiss", () => {
    dismissed = state.view.notice;
    draw();
  });
  const element = h("div", "notice", {}, text, dismiss);

  function draw() {
    const { notice = "" } = state.view;
    if (notice !== dismissed) dismissed = "";
    show(element, notice !== dismissed);
    write(text, notice);
  }
  return { element, draw };
}
