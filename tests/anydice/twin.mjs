// Describes programs as twin.py does. It is run from the scripts' folder, with `input` defined.

import { emptyNote, namesOf } from "./engine/anydice/outputs.js";
import { run } from "./engine/anydice/program.js";
import { gcdOfAll } from "./engine/counting/integers.js";
import { OddsbookError } from "./engine/errors.js";
import { loadLanguage } from "./engine/language/wording.js";

function lowestTerms(distribution) {
  const divisor = distribution && gcdOfAll(distribution.ways.values());
  return [...(distribution?.ways ?? [])].map(([outcome, n]) => [outcome, (n / divisor).toString(16)]);
}

function described(text) {
  try {
    const { outputs, notes } = run(text);
    return { outputs: outputs.map((each) => [each.name, each.typed, each.isTest, lowestTerms(each.distribution)]), notes: [...notes, emptyNote(outputs), ...namesOf(outputs)] };
  } catch (error) {
    return error instanceof OddsbookError ? { refusal: error.message } : { crash: error.stack };
  }
}

loadLanguage(input.language);
console.log(JSON.stringify(input.programs.map(described)));
