/**
 * Added to the JupyterLab page of a static site, to smooth a visit on any device.
 *
 * A JupyterLite site has no place for a small script, so this one takes the application that the
 * page exposes, and wraps some of its methods. Each function says why. The site is built with one
 * minor version of JupyterLite, and if a step fails all the same, the others go on without it.
 */

import { keepPageLink, showPageLink } from "./pages.js";
import { keepVisitorsWork, notify } from "./work.js";

const RUNS_CELLS = /^(notebook|runmenu):(run|restart-(and-)?run)/; // by a key, a button or a menu
const RUNS_MANY = /run-all|run-to-selected/;
const NARROW = matchMedia("(width < 900px)"); // no room for a board beside the list of files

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
 * Pass each command that runs cells through a guard.
 * @param {any} app
 * @param {(panel: any, command: string, run: () => Promise<unknown>) => Promise<unknown>} guard
 */
function guardRuns(app, guard) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (/** @type {string} */ command, /** @type {unknown} */ options) => {
    const panel = app.shell.currentWidget;
    const run = () => execute(command, options);
    return RUNS_CELLS.test(command) && panel?.sessionContext ? guard(panel, command, run) : run();
  };
}

/**
 * The notebook is on show a moment before it has a kernel. To run a cell in that moment would run
 * nothing, and ask the visitor to select a kernel. Hold the command until the kernel is there.
 * @param {any} app
 */
function holdEarlyRun(app) {
  /** @type {Promise<unknown> | undefined} a second press is impatience, and adds nothing */
  let held;
  guardRuns(app, ({ sessionContext }, _command, run) => {
    if (sessionContext.isReady) return run();
    held ??= Promise.resolve(sessionContext.ready).then(() => {
      held = undefined;
      return run();
    });
    return held;
  });
}

/**
 * A notebook that needs modules which the site lacks is here for its stored results, and a run that
 * fails would erase them. So Run All is refused, and a cell that fails keeps them under its error.
 * @param {any} app
 */
function keepStoredResults(app) {
  guardRuns(app, async ({ model }, command, run) => {
    const lacking = model?.getMetadata?.("lucie")?.lacking;
    if (!lacking) return run();
    if (RUNS_MANY.test(command)) {
      return notify(app, `Nothing was run: this notebook needs ${lacking}, which the site lacks.`);
    }
    /** @param {{output_type: string}} output */
    const isError = (output) => output.output_type === "error";
    const cells = [...model.cells].filter((cell) => cell.outputs?.length);
    const stored = cells.map((cell) => cell.outputs.toJSON());
    const outcome = await run();
    cells.forEach(({ outputs, executionCount }, n) => {
      const errors = outputs.toJSON().filter(isError);
      const wasSkipped = !executionCount && !outputs.length; // after an earlier cell's error
      const results = stored[n].filter((/** @type {any} */ output) => !isError(output));
      if (errors.length || wasSkipped) outputs.fromJSON([...errors, ...results]);
    });
    return outcome;
  });
}

/**
 * JupyterLite opens the file that the address names, but may then put the last visit's tabs on top
 * of it. It also opens the list of files, for which a phone has no room.
 * @param {any} app
 */
function showNamedFile(app) {
  const path = new URLSearchParams(location.search).get("path");
  if (!path) return;
  const execute = app.commands.execute.bind(app.commands);
  let hasAskedForList = false;
  app.commands.execute = (/** @type {string} */ command, /** @type {unknown} */ options) => {
    if (command !== "docmanager:show-in-file-browser" || hasAskedForList) {
      return execute(command, options);
    }
    hasAskedForList = true;
    return Promise.resolve();
  };
  app.restored.then(async () => {
    if (app.shell.currentWidget?.context?.path !== path) await execute("docmanager:open", { path });
    await execute("filebrowser:go-to-path", { path, dontShowBrowser: true });
  });
}

/**
 * On a phone, the list of files would leave a notebook a finger's width, and the side bars would
 * take a sixth of the rest. A button in the notebook's toolbar brings the list back.
 * @param {any} app
 */
function makeRoom(app) {
  const { shell } = app;
  async function arrange() {
    const context = shell.currentWidget?.context;
    await Promise.all([app.restored, context?.ready]);
    if (context && NARROW.matches) shell.collapseLeft();
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible(side) === NARROW.matches)
        shell.toggleSideTabBarVisibility(side);
    }
  }
  shell.currentChanged.connect(arrange);
  NARROW.addEventListener("change", arrange);
}

admitBlockedWorker();
showPageLink();
// JupyterLite sets this just before it starts the application, and so before it opens any file.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    for (const step of [
      keepVisitorsWork,
      keepStoredResults,
      holdEarlyRun,
      showNamedFile,
      makeRoom,
      keepPageLink,
    ]) {
      try {
        step(app);
      } catch (error) {
        console.error(error);
      }
    }
  },
});
