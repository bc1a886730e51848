/** How each puzzle has gone, and the tally. Only the first solving of a puzzle counts. */

/** @typedef {"" | "missed" | "first" | "later" | "shown"} Mark */

/** @type {Partial<Record<Mark, Record<"miss" | "solve" | "show", Mark>>>} */
const OPEN_MARKS = {
  "": { miss: "missed", solve: "first", show: "shown" },
  missed: { miss: "missed", solve: "later", show: "shown" },
};

/** @type {Partial<Record<Mark, string>>} */
export const FINAL_MARKS = { first: "solved first time", later: "after a miss", shown: "shown" };

/**
 * @param {Mark} mark
 * @param {"miss" | "solve" | "show"} event
 */
export const markAfter = (mark, event) => OPEN_MARKS[mark]?.[event] ?? mark;

/** @param {Mark[]} marks until one is final, there is nothing to tell */
export function tally(marks) {
  if (!marks.some((mark) => FINAL_MARKS[mark])) return "";
  return Object.entries(FINAL_MARKS)
    .map(([mark, words]) => `${marks.filter((each) => each === mark).length} ${words}`)
    .join(" · ");
}
