/** Fingers that travel on the board: one pans or points, and two zoom. A resting one does nothing. */

import { cancelTap, SLIDE_PX, spotOf } from "../kit/taps.js";
import { distance } from "./piece.js";
/** @import { Point } from "../platform/contract.js" */

/** @typedef {{id: number, start: Point, now: Point, since: number, travels: boolean}} Finger */

/** Two fingers pinch if both move, or if they came down together. */
const STILL_PX = 16;
const TOGETHER_MS = 120;
const WHEEL_PX_TO_DOUBLE = 300;

/** @param {import("./stage.js").Stage} stage */
export function followFingers(stage) {
  const { surface, camera } = stage;
  /** @type {Map<number, Finger>} */
  const fingers = new Map();

  /** @param {Finger} finger */
  function partnerOf(finger) {
    const others = [...fingers.values()].filter((other) => other !== finger);
    const pinches = (/** @type {Finger} */ other) =>
      distance(other.start, other.now) > STILL_PX ||
      Math.abs(other.since - finger.since) < TOGETHER_MS;
    return others.reverse().find(pinches);
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const [id, start] = [event.pointerId, stage.toPixels(spotOf(event))];
    fingers.set(id, { id, start, now: start, since: event.timeStamp, travels: false });
  }

  /** @param {PointerEvent} event */
  function travel(event) {
    if (!event.buttons) fingers.delete(event.pointerId);
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const before = finger.now;
    finger.now = stage.toPixels(spotOf(event));
    if (!finger.travels && distance(finger.start, finger.now) <= SLIDE_PX) return;
    const partner = partnerOf(finger);
    for (const each of partner ? [finger, partner] : [finger]) {
      each.travels = true;
      cancelTap(each.id);
    }
    if (partner) {
      const [was, is] = [before, finger.now].map((at) => Math.max(1, distance(at, partner.now)));
      camera.drag(middle(before, partner.now), middle(finger.now, partner.now), is / was);
      hasZoomed = true;
    } else if (stage.onPointing && !hasZoomed) stage.onPointing(stage.pointOf(event));
    else camera.drag(before, finger.now);
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    fingers.delete(event.pointerId);
    if (!hasZoomed || [...fingers.values()].some(({ travels }) => travels)) return;
    hasZoomed = false;
    camera.paint();
  }

  /** A touchpad's pinch arrives as a wheel. @param {WheelEvent} event */
  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const at = stage.toPixels(spotOf(event));
    camera.drag(at, at, 2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE));
    camera.paint();
  }

  /** Until both fingers of a pinch are up, the last one does not begin to point. */
  let hasZoomed = false;
  surface.addEventListener("pointerdown", press);
  surface.addEventListener("pointermove", travel);
  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", lift);
  surface.addEventListener("wheel", wheel, { passive: false });
}

/** @param {Point} one @param {Point} other @returns {Point} */
const middle = (one, other) => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
