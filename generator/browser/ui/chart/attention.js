// Tells when a reader turns to a chart. Scrolling past it, or crossing it with the pointer, does not count.

const REST_MS = 400;

/** Where the pointer last moved or tapped. */
export const pointer = { clientX: NaN, clientY: NaN, pointerType: "" };

let resting = 0;

/** @param {HTMLElement} target @param {(byPointer: boolean) => void} turn */
export function whenTurnedTo(target, turn) {
  target.addEventListener("click", () => turn(true));
  target.addEventListener("keydown", (event) => event.key === "Enter" && turn(false));
  target.addEventListener("pointerleave", () => clearTimeout(resting));
  target.addEventListener("pointermove", (event) => {
    // Some browsers report a move when the page has scrolled under a still pointer.
    if (event.pointerType === "touch" || (event.clientX === pointer.clientX && event.clientY === pointer.clientY))
      return;
    clearTimeout(resting);
    resting = setTimeout(() => turn(true), REST_MS);
  });
}

for (const kind of /** @type {const} */ (["pointermove", "pointerdown"])) {
  addEventListener(kind, ({ clientX, clientY, pointerType }) =>
    Object.assign(pointer, { clientX, clientY, pointerType }),
  );
}
for (const kind of ["scroll", "wheel", "keydown"]) {
  addEventListener(kind, () => clearTimeout(resting), { capture: true, passive: true });
}
