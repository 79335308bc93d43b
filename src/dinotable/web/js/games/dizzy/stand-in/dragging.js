/** Dragging a mover, or a stack, along its path. */

import { distance } from "../../../table/piece.js";

/** @typedef {import("./lineup.js").Print} Print */
/** @typedef {import("../types.js").Point} Point */

const REACH_PX = 16;
const DRAG_PX = 10;

/**
 * It listens before the stage does, which would pan or tap instead.
 * @param {import("../../../table/stage.js").Stage} stage
 * @param {import("../movers.js").Movers} movers
 * @param {(from: Print, place: number) => void} drop
 * @param {AbortSignal} signal
 */
export function allowDragging(stage, movers, drop, signal) {
  /** @type {{from: Print, grip: Point, goal?: number} | null} */
  let held = null;
  let justDropped = false;

  /** @param {PointerEvent} event */
  function pickUp(event) {
    const grip = stage.pointOf(event);
    const away = (/** @type {import("../movers.js").Mover} */ { piece }) =>
      distance(piece.at, grip) - Math.max(piece.size / 2, REACH_PX / stage.camera.scale);
    const [nearest] = movers.all.filter(({ place }) => place > 0).sort((a, b) => away(a) - away(b));
    held = nearest && away(nearest) < 0 ? { from: nearest, grip } : null;
    justDropped = false;
  }

  /** The pile jumps from print to print, so it shows where it would land. @param {PointerEvent} event */
  function carry(event) {
    if (!held) return;
    event.stopPropagation();
    const [point, { colour, place }] = [stage.pointOf(event), held.from];
    const isTap = distance(point, held.grip) * stage.camera.scale < DRAG_PX;
    if (held.goal === undefined && isTap) return;
    const distances = Array.from({ length: movers.caveOf(colour) + 1 }, (_, each) =>
      distance(movers.pointOf(colour, each), point),
    );
    held.goal = distances.indexOf(Math.min(...distances));
    for (const { piece, level } of movers.on(colour, place))
      piece.put(movers.above(movers.pointOf(colour, held.goal), level), 5000 + level);
  }

  function putDown() {
    if (held?.goal !== undefined) {
      justDropped = true;
      drop({ colour: held.from.colour, place: held.from.place }, held.goal);
    }
    held = null;
  }

  /** @param {(event: PointerEvent) => void} listener */
  const firstFinger = (listener) => (/** @type {PointerEvent} */ event) => {
    if (event.isPrimary) listener(event);
  };
  const first = { capture: true, signal };
  stage.element.addEventListener("pointerdown", firstFinger(pickUp), first);
  addEventListener("pointermove", firstFinger(carry), first);
  addEventListener("pointerup", firstFinger(putDown), first);
  addEventListener("pointercancel", firstFinger(putDown), first);
  stage.element.addEventListener(
    "click",
    (event) => justDropped && event.detail && event.stopPropagation(),
    first,
  );
}
