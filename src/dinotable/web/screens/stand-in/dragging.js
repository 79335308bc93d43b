/** Dragging a mover, or a stack, along its path. */

import { cancelTap } from "../../kit/taps.js";
import { distance } from "../../table/piece.js";
/** @import { Point } from "../../platform/contract.js" */
/** @import { Print } from "./lineup.js" */

const REACH_PX = 16;
const DRAG_PX = 16;
/** Two fingers that come down within this are zooming. */
const PINCH_MS = 250;

/**
 * It listens before the stage does, which would pan or tap instead.
 * @param {import("../../table/stage.js").Stage} stage
 * @param {import("../../games/dizzy/movers.js").Movers} movers
 * @param {(from: Print, place: number) => void} drop
 * @param {AbortSignal} signal
 */
export function allowDragging(stage, movers, drop, signal) {
  /** @type {{finger: number, from: Print, grip: Point, goal?: number} | null} */
  let held = null;
  let pressedAt = -Infinity;

  /** @param {PointerEvent} event */
  function pickUp(event) {
    const isPinch = !event.isPrimary && event.timeStamp - pressedAt < PINCH_MS;
    pressedAt = event.timeStamp;
    if (held?.goal !== undefined) return;
    const grip = stage.pointOf(event);
    const away = (/** @type {import("../../games/dizzy/movers.js").Mover} */ { piece }) =>
      distance(piece.at, grip) - Math.max(piece.size / 2, REACH_PX / stage.camera.scale);
    const [nearest] = movers.all.filter(({ place }) => place > 0).sort((a, b) => away(a) - away(b));
    held =
      !isPinch && nearest && away(nearest) < 0
        ? { finger: event.pointerId, from: nearest, grip }
        : null;
  }

  /** The pile jumps from print to print, so it shows where it would land. @param {PointerEvent} event */
  function carry(event) {
    if (held?.finger !== event.pointerId) return;
    event.stopPropagation();
    const [point, { colour, place }] = [stage.pointOf(event), held.from];
    const isTap = distance(point, held.grip) * stage.camera.scale < DRAG_PX;
    if (held.goal === undefined && isTap) return;
    const distances = Array.from({ length: movers.caveOf(colour) + 1 }, (_, each) =>
      distance(movers.pointOf(colour, each), point),
    );
    held.goal = distances.indexOf(Math.min(...distances));
    cancelTap(held.finger);
    for (const { piece, level } of movers.on(colour, place))
      piece.put(movers.above(movers.pointOf(colour, held.goal), level), 5000 + level);
  }

  /** @param {PointerEvent} event */
  function putDown(event) {
    if (held?.finger !== event.pointerId) return;
    const { from, goal } = held;
    held = null;
    if (goal !== undefined) drop({ colour: from.colour, place: from.place }, goal);
  }

  const first = { capture: true, signal };
  stage.surface.addEventListener("pointerdown", pickUp, first);
  addEventListener("pointermove", carry, first);
  addEventListener("pointerup", putDown, first);
  addEventListener("pointercancel", putDown, first);
}
