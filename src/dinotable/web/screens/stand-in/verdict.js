/** Who goes back: marked on the board, and listed beside it. */

import { topple } from "../../games/dizzy/toy.js";
import { h, picture, svg } from "../../kit/dom.js";
import { say } from "../../kit/texts.js";
/** @import { ToyFall } from "../../platform/contract.js" */

/** @param {ToyFall} fall */
export const inWords = (fall) => say("stand_in.fall", { ...fall, count: fall.movers });

/** @param {ToyFall[]} falls */
export function listFalls(falls) {
  const rows = falls.map((fall) => {
    const fallen = Array.from({ length: fall.movers }, () => picture(`mover-${fall.colour}`));
    return h("li", {}, h("span", { class: "strip" }, ...fallen), inWords(fall));
  });
  if (!rows.length) rows.push(h("li", { class: "unhurt" }, picture("cheer"), say("dizzy.missed")));
  return h("ul", { class: "falls", tabindex: 0, "aria-label": say("stand_in.last_run") }, ...rows);
}

/**
 * @param {import("../../table/motion.js").Motion} motion
 * @param {import("../../games/dizzy/movers.js").Movers} movers
 * @param {ToyFall[]} falls
 */
export function toppleFallen(motion, movers, falls) {
  for (const { colour, place, movers: count } of falls)
    for (const { piece } of movers.on(colour, place).slice(-count)) topple(motion, piece);
}

/**
 * A ring round each print on which somebody fell, with an arrow to their START.
 * @param {import("../../games/dizzy/movers.js").Movers} movers
 * @param {ToyFall[]} falls
 * @param {number} unit A mover's width.
 */
export function waysBack(movers, falls, unit) {
  return falls.flatMap(({ colour, place }) => {
    const [[x, y], [toX, toY]] = [place, 0].map((each) => movers.pointOf(colour, each));
    const tip = Math.max(2 * unit, Math.hypot(toX - x, toY - y) - unit);
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const barb = unit * 0.5;
    const d = `M${unit} 0H${tip}m${-barb} ${-barb}L${tip} 0l${-barb} ${barb}`;
    const transform = `translate(${x} ${y}) rotate(${degrees})`;
    return ["edge", colour].map((kind) =>
      svg(
        "g",
        { class: `way-back ${kind}`, transform },
        svg("circle", { r: unit }),
        svg("path", { d }),
      ),
    );
  });
}
