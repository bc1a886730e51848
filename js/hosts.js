/**
 * All that a widget takes from the private parts of JupyterLab, Notebook 7 and marimo. Each reach
 * says why it is needed. In a host that lacks the part, a convenience is lost and nothing fails.
 * `widgets/hosts.py` does the same job in the kernel.
 */

/**
 * @typedef {object} Backend the part of anywidget's model that is used here
 * @property {(trait: string) => any} get
 * @property {(event: string, listener: (message?: any) => void) => void} on
 * @property {(event: string, listener: (message?: any) => void) => void} off
 * @property {(message: any) => void} send
 * @property {(trait: string, value: unknown) => void} [set]
 * @property {() => void} [save_changes]
 * @property {any} [widget_manager] the host's own
 *
 * @typedef {object} Output as in a notebook's file
 * @property {Record<string, string>} [data]
 * @property {{lucie?: {picture?: string, time?: number}}} [metadata]
 *
 * @typedef {object} Cell JupyterLab's model of one
 * @property {string} [executionState]
 * @property {{toJSON(): Output[], set(index: number, output: Output): void}} [outputs]
 */

/** Cells that are set running within this time of each other were run together, as by Run All. */
const TOGETHER_MS = 500;

/** The runs whose board has had its one chance of the focus. */
const offered = new WeakSet();

/**
 * Reach: a widget is told nothing of its notebook, but JupyterLab's widget manager holds it.
 * @type {(model: Backend) => {cells: Iterable<Cell>, dirty: boolean} | undefined}
 */
const notebookOf = (model) => model.widget_manager?.context?.model;

/** @type {(cell: Cell) => Output[]} */
const outputsOf = (cell) => cell.outputs?.toJSON() ?? [];

/**
 * Keep the picture that stands in for a widget up to date, ready for the notebook's next save.
 *
 * Reach: Jupyter's own way to update an output works only in the tab that ran the cell, and counts
 * as an edit. Each move would then make the notebook be saved, and two tabs would be in conflict.
 * @param {Backend} model
 * @param {AbortSignal} signal
 */
export function keepPicture(model, signal) {
  const notebook = notebookOf(model);
  if (!notebook?.cells) return;
  /** @param {Output} picture */
  const putInPlace = (picture) => {
    const id = picture.metadata?.lucie?.picture;
    if (!id) return; // some other message
    const { dirty } = notebook;
    for (const cell of notebook.cells) {
      outputsOf(cell).forEach(({ data, metadata }, index) => {
        const isStale = data?.["text/html"] !== picture.data?.["text/html"];
        if (metadata?.lucie?.picture === id && isStale) cell.outputs?.set(index, picture);
      });
    }
    notebook.dirty = dirty;
  };
  model.on("msg:custom", putInPlace);
  signal.addEventListener("abort", () => model.off("msg:custom", putInPlace));
  try {
    model.send({ type: "pictures" });
  } catch {
    // The kernel is gone, so the picture has nothing to follow.
  }
}

/**
 * To run a board's cell by itself is to ask for the board, so it gets the focus, unless the player
 * has gone on to something else. A click elsewhere in the cell gives the focus back.
 *
 * Reach: the class `jp-Cell`, since a widget has no other way to find its cell on the page.
 * @param {Backend} model
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function shareKeyboard(model, root, signal) {
  const run = model.get("run");
  // A widget is built before it is on the page. It has arrived once it has a size.
  const observer = new ResizeObserver(() => {
    const cell = root.closest(".jp-Cell");
    if (!(cell instanceof HTMLElement) || !root.offsetWidth) return;
    observer.disconnect();
    /** @param {Event} event */
    const giveBack = (event) => {
      const isOutside = !event.composedPath().includes(root);
      if (isOutside && root.matches(":focus-within")) cell.focus({ preventScroll: true });
    };
    cell.addEventListener("pointerdown", giveBack, { signal });
    if (!wasRunHere(model) || offered.has(run)) return;
    offered.add(run);
    // Running a cell leaves the focus on it or on the next. Until JupyterLab has put it there, it
    // may lie with the notebook or the page. Anywhere else, the player has moved on.
    const active = /** @type {HTMLElement} */ (document.activeElement);
    const holder = active === cell.nextElementSibling ? active : active.contains(cell) && cell;
    if (holder && wasRunAlone(model)) takeFocus(root, holder);
  });
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * Reach: the id of this tab's connection, since every tab on a kernel shows the same widget.
 * @param {Backend} model
 */
function wasRunHere(model) {
  const page = model.get("run")?.page;
  return Boolean(page) && page === model.widget_manager?.kernel?.clientId;
}

/**
 * Reach: the other cells' states, since a kernel cannot tell Run All from one cell being run.
 * @param {Backend} model
 */
function wasRunAlone(model) {
  const { time } = model.get("run");
  /** @param {Output} output */
  const cameWithIt = ({ metadata }) => Math.abs((metadata?.lucie?.time ?? 0) - time) < TOGETHER_MS;
  const cells = [...(notebookOf(model)?.cells ?? [])];
  const widgets = cells.flatMap(outputsOf).filter(cameWithIt);
  const others = cells.filter((cell) => !outputsOf(cell).some(cameWithIt));
  return widgets.length === 1 && !others.some((cell) => cell.executionState === "running");
}

/**
 * If the first key is Shift+Enter again, the player is going down the notebook: hand it back.
 * @param {HTMLElement} root
 * @param {HTMLElement} cell the one that has the focus
 */
function takeFocus(root, cell) {
  root.focus({ preventScroll: true });
  // The felt comes last, so that it wins where there is no room for all.
  for (const part of [".lucie-main", ".lucie-felt"]) {
    root.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
  const untouched = new AbortController();
  const options = { capture: true, signal: untouched.signal };
  /** @param {KeyboardEvent} event */
  function handBack(event) {
    if (event.key === "Shift") return;
    untouched.abort();
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    cell.focus();
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  }
  root.addEventListener("keydown", handBack, options);
  root.addEventListener("pointerdown", () => untouched.abort(), options);
}

/**
 * marimo reruns the cells that use a widget only when the page itself sets a trait.
 *
 * Reach: the name of marimo's element, so that no other host pays for the extra message.
 * @param {Backend} model
 */
export function wakeMarimo(model) {
  if (!document.querySelector("marimo-anywidget")) return;
  model.set?.("seen", model.get("view").rev);
  model.save_changes?.();
}
