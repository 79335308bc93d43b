/** The marks on the prints: their numbers, and the ring round the chosen one. */

import { svg } from "../../kit/dom.js";
/** @import { DizzyLayout, Point } from "../../platform/contract.js" */

/** Counted from START, as the result of a run names them. @param {DizzyLayout} layout */
export function printNumbers({ paths, piece }) {
  const numbers = Object.values(paths).flatMap(({ prints }) =>
    prints.map(([x, y], i) => svg("text", { x, y, dy: "0.35em" }, String(i + 1))),
  );
  const sizes = { "font-size": piece * 0.62, "stroke-width": piece * 0.2 };
  return svg("g", { class: "print-numbers", ...sizes }, ...numbers);
}

/** @param {Point} at @param {number} piece */
export const chosenRing = ([cx, cy], piece) =>
  svg("circle", { class: "chosen-print", cx, cy, r: piece * 0.85 });
