/** What lies over the sketch. Signs and the cross keep their size on the screen at any zoom. */

import { svg } from "../../kit/dom.js";
import { disc, lines, numeral, stamp } from "./shapes.js";
/** @import { BoardFinding, Point } from "../../platform/contract.js" */
/** @import { Spot } from "./types.js" */

/**
 * Faults lie on top of warnings. A field's name is shown, because the findings call it by that.
 * @param {BoardFinding[]} findings
 * @param {Spot[]} spots
 * @param {number} pixel In millimetres.
 */
export function signs(findings, spots, pixel) {
  const places = new Map(spots.map((spot) => [spot.place, spot]));
  return [...findings].reverse().flatMap(({ kind, place, at }) => {
    if (!at) return [];
    const { radius = 12 * pixel, name = "" } = places.get(place) ?? {};
    const sprite = kind === "fault" ? "forbidden" : "warning";
    const tag = numeral([at[0], at[1] + radius + 10 * pixel], 13 * pixel, name);
    return [
      disc(at, radius * 1.15, `halo ${kind}`),
      stamp([at[0] + radius, at[1] - radius], 11 * pixel, sprite),
      svg("g", { class: "name", "stroke-width": 3 * pixel }, tag),
    ];
  });
}

/** Dark within light, so that it shows on any photo. @param {Spot} spot */
export const rim = ({ at, radius }) => [
  disc(at, radius, "rim light"),
  disc(at, radius, "rim dark"),
];

/** @param {Spot} spot */
export const ring = ({ at, radius }) => [
  disc(at, radius * 1.45, "halo current edge"),
  disc(at, radius * 1.45, "halo current"),
];

/** @param {Point} at @param {number} pixel */
export function cross([x, y], pixel) {
  const arm = 14 * pixel;
  /** @type {(dx: number, dy: number) => Point[]} */
  const bar = (dx, dy) => [
    [x - dx, y - dy],
    [x + dx, y + dy],
  ];
  const bars = [bar(arm, 0), bar(0, arm)];
  return [lines(bars, 7 * pixel, "cursor edge"), lines(bars, 3 * pixel, "cursor")];
}
