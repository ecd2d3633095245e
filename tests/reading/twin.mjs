// Describes pasted texts as test_twin.py does. It is run from the scripts' folder, with `input` defined.

import { Rulebook } from "./engine/language/syntax/rulebook.js";
import { loadLanguage } from "./engine/language/wording.js";
import { readRolls } from "./engine/reading/pasted.js";
import { OddsbookError } from "./engine/errors.js";
import { TooLarge } from "./engine/limits.js";

function described(text, rulebook) {
  try {
    return readRolls(text, undefined, rulebook).map(({ label, typed, roll, notes, isAside = false, unused = [] }) => [
      label,
      typed,
      roll.text,
      notes.map((note) => note.text),
      isAside,
      unused,
    ]);
  } catch (error) {
    if (!(error instanceof OddsbookError)) return { crash: error.stack };
    const refusal = error instanceof TooLarge ? error.limit.unit : error.message;
    return { refusal, place: error.place ?? null, replaces: error.replaces ?? null, unused: error.unused ?? null };
  }
}

loadLanguage(input.language);
const rulebook = new Rulebook(input.language.definitions);
console.log(JSON.stringify(input.texts.map((text) => described(text, rulebook))));
