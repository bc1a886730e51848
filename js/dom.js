/** Small helpers for building and changing elements. Text always goes in as text. */

/** The event by which a disabled button, when pressed, tells its widget why it does nothing. */
export const REFUSAL = "lucie-refusal";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [classes] each of which gets the prefix "lucie-"
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function h(tag, classes = "", attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes.replace(/\S+/g, "lucie-$&");
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [classes]
 */
export function button(label, action, classes = "button") {
  const element = h("button", classes, { type: "button" }, label);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") action();
    else element.dispatchEvent(new Event(REFUSAL, { bubbles: true }));
  });
  return element;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} action
 */
export function checkbox(label, checked, action) {
  const input = h("input", "", { type: "checkbox" });
  input.checked = checked;
  input.addEventListener("change", () => action(input.checked));
  return h("label", "check", {}, input, label);
}

/** @param {HTMLElement} element */
export const hasFocus = (element) => element.matches(":focus-within");

/**
 * Give an element the focus. A plain `focus()` may centre it, and so scroll the cards away.
 * @param {HTMLElement | null} element
 */
export function giveFocus(element) {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest" });
}

/**
 * Call before hiding or removing an element: focus must stay on the widget, or the
 * next key would edit the notebook.
 * @param {HTMLElement} element
 */
export function keepFocus(element) {
  const root = element.closest(".lucie");
  if (hasFocus(element) && root instanceof HTMLElement) root.focus({ preventScroll: true });
}

/**
 * A disabled button can still be reached and pressed, so that it can say why it does nothing.
 * @param {HTMLButtonElement} element one made by `button`
 * @param {unknown} enabled
 * @param {string} whyNot
 */
export function enable(element, enabled, whyNot) {
  set(element, "aria-disabled", `${!enabled}`);
  set(element, "aria-description", enabled ? "" : whyNot);
}

/**
 * @param {HTMLElement} element
 * @param {unknown} shown
 */
export function show(element, shown) {
  if (element.hidden === !shown) return;
  if (!shown) keepFocus(element);
  element.hidden = !shown;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Set an attribute, unless it has that value already.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Event} event */
export const isTyping = (event) =>
  event.target instanceof Element &&
  event.target.matches("input:not([type=checkbox]), textarea, select");
