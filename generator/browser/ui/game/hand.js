// Dice showing: a row of the dice, and under it a key for each face. A hidden input holds them, as "2 3 3 4 6".

import { facesIn } from "../../engine/answers/games/showing.js";
import { all, element, fill } from "../dom.js";
import { drawnDie } from "../drawn-dice.js";
/** @import { Showing } from "../../engine/answers/games/controls.js" */

/** @param {HTMLInputElement} input @param {Showing} control */
export function drawHand(input, control) {
  const [hand, keys] = all(input.parentElement ?? input, ".hand, .faces");
  const faces = facesIn(control, input.value) ?? [];
  const dice = faces.map((face, place) =>
    element(
      "button",
      { type: "button", "data-take": String(place), "data-shows": String(face), "aria-label": `Take away the ${face}` },
      drawnDie(face, { class: "die", "aria-hidden": "true" }, control.sides <= 6),
    ),
  );
  const gaps = Array.from({ length: control.most - faces.length }, () => element("span", { class: "gap" }));
  fill(hand, [...dice, ...gaps]);
  if (keys.childElementCount) return; // They keep the focus.
  const faceKeys = Array.from({ length: control.sides }, (_, i) =>
    element("button", { type: "button", "data-face": String(i + 1), "aria-label": `Add a ${i + 1}` }, String(i + 1)),
  );
  fill(keys, [...faceKeys, element("button", { type: "button", "data-face": "" }, "Clear")]);
}

/** Picks out the dice that the advice says to hold. @param {HTMLElement} form @param {string | undefined} held */
export function markHeld(form, held) {
  const [hand, another] = all(form, ".hand");
  const faces = held?.split(" ") ?? [];
  for (const die of hand && !another ? all(hand, "button") : []) {
    const place = faces.indexOf(die.dataset.shows ?? "");
    if (die.classList.toggle("held", place >= 0)) faces.splice(place, 1);
  }
}

/** What the hand is after a tap. With no room left, a face starts the next roll. @param {string} held @param {Showing} control @param {HTMLElement} button */
export function afterTap(held, control, { dataset: { face, take } }) {
  const faces = facesIn(control, held) ?? [];
  if (take) return faces.filter((_, place) => place !== Number(take)).join(" ");
  return face ? [...(faces.length < control.most ? faces : []), face].join(" ") : "";
}
