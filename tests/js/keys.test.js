import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf } from "../../js/keys.js";

// For each layout: what a key types, where it lies, and what it means here.
const LAYOUTS = {
  US: ["u KeyU U", "Z KeyZ Z", "6 Numpad6 6", "Escape Escape Escape", "End Numpad1 End"],
  Russian: ["г KeyU U", "я KeyZ Z", "Я KeyZ Z", "з KeyP P", "р KeyH H", "ж Semicolon ж"],
  Greek: ["ζ KeyZ Z", "; KeyQ Q"],
  Hebrew: ["ז KeyZ Z", "/ KeyQ Q"],
  AZERTY: ["z KeyW Z", "w KeyZ W", "a KeyQ A", "é Digit2 2", "- Digit6 6", "6 Digit6 6"],
  QWERTZ: ["z KeyY Z", "y KeyZ Y"],
  Dvorak: ["u KeyF U", "z Slash Z", "; KeyZ ;", "' KeyQ '", "p KeyR P"],
  BÉPO: ["à KeyZ à", "è KeyT è"],
};

for (const [layout, keys] of Object.entries(LAYOUTS)) {
  test(`keys on the ${layout} layout`, () => {
    for (const [key, code, meaning] of keys.map((row) => row.split(" "))) {
      assert.equal(keyOf({ key, code }), meaning, `${key} on ${code}`);
    }
  });
}
