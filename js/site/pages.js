/** A link to the open notebook's published page, which can be read while Python loads. */

const PLACE =
  "position:fixed;z-index:10000;top:2px;right:8px;padding:3px 10px;border-radius:12px;" +
  "background:#17603f;color:#fff;font:13px system-ui,sans-serif;text-decoration:none";
/** On a phone the menus fill the top, so the link lies at the bottom, until Python is ready. */
const IS_NARROW = matchMedia("(width < 640px)").matches;

const link = document.createElement("a");

/** @param {string | null | undefined} path of a file on the site */
function pointAt(path) {
  const published = JSON.parse(document.getElementById("lucie-published")?.textContent ?? "{}");
  link.hidden = !(path?.endsWith(".ipynb") && path in published);
  link.href = `../pages/${path?.replace(/ipynb$/, "html")}`;
}

/** Call as the page opens, long before the application has started. */
export function showPageLink() {
  link.textContent = "Read as a page";
  link.target = "_blank"; // so that Python goes on loading here
  link.style.cssText = IS_NARROW ? `${PLACE};top:auto;bottom:12px;padding:12px 16px` : PLACE;
  pointAt(new URLSearchParams(location.search).get("path"));
  document.documentElement.append(link); // JupyterLab takes over the body
}

/** @param {any} app */
export function keepPageLink(app) {
  app.shell.currentChanged.connect(() => {
    const panel = app.shell.currentWidget;
    pointAt(panel?.context?.path);
    panel?.sessionContext?.statusChanged.connect(
      (/** @type {unknown} */ _, /** @type {string} */ status) => {
        if (IS_NARROW && status === "idle") link.remove();
      },
    );
  });
}
