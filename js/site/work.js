/**
 * A visitor's work on a static site. JupyterLite keeps each file that a visitor changes in the
 * browser's database, where it hides the published file of the same name.
 *
 * @typedef {object} Unsaved a save that was still to be made when the page closed
 * @property {string} text
 * @property {number} time when the page closed
 * @property {string} [was] for a game, the text that it was to replace
 */

const SITE = new URL("..", location.href); // this page is lab/index.html
// Keys in localStorage, which all the sites of one host share.
const UNSAVED = `lucie-unsaved:${SITE.pathname}`;
const PUBLISHED = `lucie-published:${SITE.pathname}`;

/** @param {any} app */
export function keepVisitorsWork(app) {
  const { contents } = app.serviceManager;
  const get = contents.get.bind(contents);
  /** @param {string} path */
  const changedAt = (path) =>
    get(path, { content: false }).then(
      (/** @type {any} */ file) => Date.parse(file.last_modified),
      () => 0, // there is no such file
    );
  // Nothing is read until the files are as they should be.
  const ready = saveUnsaved(app, get, changedAt)
    .then(() => uncoverNewerFiles(app, changedAt))
    .catch(console.error);
  contents.get = (/** @type {unknown[]} */ ...request) => ready.then(() => get(...request));
  noteUnsavedOnLeaving(app);
  watchSaves(app);
}

/**
 * @param {any} app
 * @param {string} message
 * @param {object[]} [actions]
 */
export async function notify(app, message, actions = []) {
  await app.restored;
  const options = { autoClose: actions.length ? false : 8000, actions };
  return app.commands.execute("apputils:notify", { message, type: "info", options });
}

/** @type {(app: any) => any[]} the contexts of the open documents */
const documents = (app) => [...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []);

/**
 * The database is slow, and a page that closes does not wait for it. localStorage is written at
 * once, so what is still unsaved goes there: edited documents, and games, of which Python tells
 * the page before it shows a move and again when it has saved it.
 * @param {any} app
 */
function noteUnsavedOnLeaving(app) {
  /** @type {Map<string, {text: string, was: string}>} */
  const games = new Map();
  /** @param {MessageEvent} event */
  function hearKernel({ data }) {
    if (typeof data !== "string" || !data.startsWith('{"lucieWrite"')) return;
    const { lucieWrite, text, was } = JSON.parse(data);
    const path = lucieWrite.replace("/drive/", "");
    if (text === null) games.delete(path);
    else games.set(path, { text, was });
  }
  window.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} request */
    constructor(...request) {
      super(...request);
      this.addEventListener("message", hearKernel);
    }
  };
  addEventListener("pagehide", () => {
    /** @type {(path: string, save: {text: string}) => void} */
    const note = (path, save) =>
      localStorage.setItem(`${UNSAVED} ${path}`, JSON.stringify({ ...save, time: Date.now() }));
    for (const [path, save] of games) note(path, save);
    for (const { isReady, model, path } of documents(app)) {
      if (isReady && model.dirty) note(path, { text: model.toString() });
    }
  });
}

/**
 * Save what the last visit could not. If another tab has changed the file since, keep both.
 * @param {any} app
 * @param {(path: string, options: object) => Promise<{content: string}>} get
 * @param {(path: string) => Promise<number>} changedAt
 */
async function saveUnsaved(app, get, changedAt) {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(`${UNSAVED} `))) {
    const path = key.slice(UNSAVED.length + 1);
    /** @type {Unsaved} */
    const { text, time, was } = JSON.parse(localStorage[key]);
    const changed = await changedAt(path);
    const read = async () => (await get(path, { content: true, format: "text" })).content;
    const isAnothers = was && changed ? ![was, text].includes(await read()) : changed > time;
    const target = isAnothers ? await nameForCopy(path, changedAt) : path;
    const file = path.endsWith(".ipynb")
      ? { type: "notebook", format: "json", content: JSON.parse(text) }
      : { type: "file", format: "text", content: text };
    await app.serviceManager.contents.save(target, file);
    localStorage.removeItem(key);
    if (target !== path) tellOfCopy(app, path, target);
  }
}

/**
 * If a file has been published anew since the last visit, rename the visitor's copy that hides it.
 * @param {any} app
 * @param {(path: string) => Promise<number>} changedAt
 */
async function uncoverNewerFiles(app, changedAt) {
  const checksums = document.getElementById("lucie-published")?.textContent ?? "{}";
  const known = JSON.parse(localStorage.getItem(PUBLISHED) ?? "{}");
  const news = Object.entries(JSON.parse(checksums)).filter(([path, sum]) => known[path] !== sum);
  /** @param {string} path fetched past the browser's cache, which may hold the old version too */
  const renew = (path) => fetch(new URL(path, SITE), { cache: "reload" });
  /** @type {Record<string, {path: string, last_modified: string}[]>} by folder */
  const listings = {};
  for (const [path] of news) {
    const folder = path.replace(/[^/]*$/, "");
    listings[folder] ??= (await (await renew(`api/contents/${folder}all.json`)).json()).content;
    const published = listings[folder].find((file) => file.path === path);
    const isHidden = (await changedAt(path)) !== Date.parse(published?.last_modified ?? "");
    if (isHidden || path in known) await (await renew(`files/${path}`)).blob();
    if (!published || !isHidden) continue;
    const copy = await nameForCopy(path, changedAt);
    await app.serviceManager.contents.rename(path, copy);
    tellOfCopy(app, path, copy);
  }
  localStorage.setItem(PUBLISHED, checksums);
}

/**
 * @param {string} path
 * @param {(path: string) => Promise<number>} changedAt
 */
async function nameForCopy(path, changedAt) {
  for (let n = 1; ; n++) {
    const copy = path.replace(/(\.[^./]*)?$/, n === 1 ? " (yours)$1" : ` (yours ${n})$1`);
    if (!(await changedAt(copy))) return copy;
  }
}

/** @type {(app: any, path: string, copy: string) => void} */
function tellOfCopy(app, path, copy) {
  const open = { label: "Open yours", commandId: "docmanager:open", args: { path: copy } };
  const message = `${path} has a newer version. Your work is kept as ${copy}.`;
  notify(app, message, [open]);
}

/**
 * Make a document's saves take turns: if one began before the last had ended, JupyterLab would take
 * that one for somebody else's, and ask which version to keep. When something else saves its file,
 * as an upload does, show the new version.
 * @param {any} app
 */
function watchSaves(app) {
  /** @type {WeakMap<object, Promise<void>>} the end of each document's latest save */
  const latest = new WeakMap();
  const saving = new WeakSet();
  app.shell.layoutModified.connect(() => {
    for (const context of documents(app).filter((context) => !latest.has(context))) {
      const save = context.save.bind(context);
      const saveAlone = async () => {
        const text = context.model.toString();
        saving.add(context);
        await save().finally(() => saving.delete(context));
        // JupyterLab would count an edit that was made meanwhile as saved.
        if (context.model.toString() !== text) context.model.dirty = true;
      };
      latest.set(context, Promise.resolve());
      context.save = () => {
        const turn = Promise.resolve(latest.get(context)).then(saveAlone, saveAlone);
        latest.set(context, turn);
        return turn;
      };
    }
  });
  app.serviceManager.contents.fileChanged.connect(
    (/** @type {unknown} */ _, /** @type {any} */ { type, newValue }) => {
      const context = documents(app).find(({ path }) => path === newValue?.path);
      if (type === "save" && latest.has(context) && !saving.has(context)) context.revert();
    },
  );
}
