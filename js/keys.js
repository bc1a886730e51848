/** What a key means, on any keyboard layout. */

const OTHER_SCRIPT = /[^\p{ASCII}\p{Script=Latin}]/u;
const SIGNS_ON_Q = [";", "/"]; // Greek and Hebrew have no letter there

/**
 * The capital or digit that a key stands for, or else its name, such as "Escape".
 *
 * A Latin letter is itself wherever the layout puts it, as on AZERTY or Dvorak. A letter of another
 * script counts as the Latin one that shares its key, and the row of digits needs no Shift.
 * @param {Pick<KeyboardEvent, "key" | "code">} event
 */
export function keyOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toUpperCase();
  if (code.startsWith("Digit")) return code.slice(-1);
  const otherScript = OTHER_SCRIPT.test(key) || (code === "KeyQ" && SIGNS_ON_Q.includes(key));
  return otherScript && code.startsWith("Key") ? code.slice(-1) : key;
}
