/** Added to the JupyterLab page of a static site, to smooth a first visit on any device. */

const RUNS_CELLS = /^(notebook|runmenu):run/; // by a key, the toolbar or a menu
const NARROW = "(width < 900px)"; // no room for a board beside the list of files

/** @returns {Promise<any>} JupyterLab's application object, once it exists */
async function application() {
  const page = /** @type {any} */ (window);
  while (!page.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
  return page.jupyterapp;
}

/**
 * Something that blocks service workers may answer with nothing, and not with an error. JupyterLite
 * would then give Python a folder in which every call fails, instead of one in memory.
 */
function admitBlockedWorker() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const register = workers.register.bind(workers);
  workers.register = async (...request) => {
    const registration = await register(...request);
    if (!registration) throw new Error("service workers are blocked");
    return registration;
  };
}

/**
 * The notebook is on show a moment before it has a kernel. To run a cell in that moment would run
 * nothing, and ask the visitor to select a kernel. Hold the command until the kernel is there.
 * @param {any} app
 */
function holdEarlyRun(app) {
  const execute = app.commands.execute.bind(app.commands);
  /** @type {Promise<unknown> | undefined} a second press is impatience, and adds nothing */
  let held;
  app.commands.execute = (/** @type {string} */ name, /** @type {unknown} */ options) => {
    const session = app.shell.currentWidget?.sessionContext;
    if (!RUNS_CELLS.test(name) || !session || session.isReady) return execute(name, options);
    held ??= session.ready.then(() => {
      held = undefined;
      return execute(name, options);
    });
    return held;
  };
}

/**
 * Call `act` now and whenever another document comes to the front.
 * @param {any} app
 * @param {(context: any) => void} act
 */
function onEachDocument(app, act) {
  function look() {
    const context = app.shell.currentWidget?.context;
    if (context) act(context);
  }
  app.shell.currentChanged.connect(look);
  look();
}

/**
 * A notebook is saved every second. If one save began before the last had ended, JupyterLab would
 * take that one for somebody else's, and ask which version to keep. Make them take turns.
 * @param {any} app
 */
function saveInTurn(app) {
  const known = new WeakSet();
  onEachDocument(app, (context) => {
    if (known.has(context)) return;
    known.add(context);
    const save = context.save.bind(context);
    let latest = Promise.resolve();
    context.save = () => {
      latest = latest.then(save, save);
      return latest;
    };
  });
}

/**
 * On a phone, the list of files would leave a notebook a finger's width. Its tab brings it back.
 * @param {any} app
 */
function makeRoom(app) {
  onEachDocument(app, async (context) => {
    await Promise.all([app.restored, context.ready]);
    if (!matchMedia(NARROW).matches) return;
    app.shell.collapseLeft();
    if (app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
  });
}

admitBlockedWorker();
const app = await application();
holdEarlyRun(app);
saveInTurn(app);
makeRoom(app);

export {};
