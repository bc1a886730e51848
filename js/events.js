/** Listening to the page. */

/**
 * `addEventListener` in short. It is called so often that a minified board is 1% smaller for this.
 * @template {string} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: Type extends keyof HTMLElementEventMap ? HTMLElementEventMap[Type] : Event) => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export function on(target, type, listener, options) {
  target.addEventListener(type, /** @type {EventListener} */ (listener), options);
}
