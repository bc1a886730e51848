/** Added to the JupyterLab page of a static site, to smooth a first visit on a slow device. */

/** @returns {Promise<any>} JupyterLab's application object, once it exists */
async function application() {
  const page = /** @type {any} */ (window);
  while (!page.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
  return page.jupyterapp;
}

/**
 * The notebook is on show a moment before it has a kernel. A Shift+Enter in that moment would run
 * nothing, and ask the visitor to select a kernel. Hold the key until the kernel is there.
 * @param {any} app
 */
function holdEarlyRun(app) {
  let isHolding = false;
  /** @param {KeyboardEvent} event */
  async function hold(event) {
    const session = app.shell.currentWidget?.sessionContext;
    if (event.key !== "Enter" || !event.shiftKey || !session || session.isReady) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isHolding) return;
    isHolding = true;
    await session.ready;
    isHolding = false;
    await app.commands.execute("notebook:run-cell-and-select-next");
  }
  addEventListener("keydown", hold, { capture: true });
}

/**
 * A notebook is saved every second. If one save began before the last had ended, JupyterLab would
 * take that one for somebody else's, and ask which version to keep. Make them take turns.
 * @param {any} app
 */
function saveInTurn(app) {
  const known = new WeakSet();
  function adopt() {
    const context = app.shell.currentWidget?.context;
    if (!context || known.has(context)) return;
    known.add(context);
    const save = context.save.bind(context);
    let latest = Promise.resolve();
    context.save = () => {
      latest = latest.then(save, save);
      return latest;
    };
  }
  app.shell.currentChanged.connect(adopt);
  adopt();
}

const app = await application();
holdEarlyRun(app);
saveInTurn(app);

export {};
