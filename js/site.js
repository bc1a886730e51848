/**
 * Added to the JupyterLab page of a static site.
 *
 * The notebook is on show a moment before it has a kernel. A Shift+Enter in that moment would run
 * nothing, and ask the visitor to select a kernel. This holds the key until the kernel is there.
 */

let isHolding = false;

/** @param {KeyboardEvent} event */
async function holdEarlyRun(event) {
  const app = /** @type {any} */ (window).jupyterapp;
  const session = app?.shell.currentWidget?.sessionContext;
  if (event.key !== "Enter" || !event.shiftKey || !session || session.isReady) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (isHolding) return;
  isHolding = true;
  await session.ready;
  isHolding = false;
  await app.commands.execute("notebook:run-cell-and-select-next");
}

addEventListener("keydown", holdEarlyRun, { capture: true });
