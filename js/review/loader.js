/** The review's script comes only when a review opens, so that no saved board has to carry it. */

/** @param {import("./main.js").Needs} needs */
export function loadReview(needs) {
  /** @type {(() => void) | undefined} it does nothing while the script is loading */
  let drawReview;

  async function draw() {
    const { script, styles } = needs.state.reviewCode;
    if (drawReview) return drawReview();
    if (!script) return;
    drawReview = () => {};
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    drawReview = (await import(address)).addReview(needs, styles);
    draw();
  }
  needs.state.onChange("review_code", draw);
  return { draw };
}
