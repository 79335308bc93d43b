/** The second half of a double tap must not land on what the first half brought up. */

import { distance } from "./piece.js";

const SETTLE_MS = 350;
const SAME_SPOT_PX = 24;

/**
 * @param {HTMLElement} area
 * @returns {() => void} To be called whenever new things to tap appear.
 */
export function guardAgainstDoubleTaps(area) {
  let lastSpot = [-Infinity, -Infinity];
  let changedAt = -Infinity;

  /** @param {MouseEvent} event */
  function sift(event) {
    const spot = [event.clientX, event.clientY];
    const isEcho =
      performance.now() - changedAt < SETTLE_MS && distance(spot, lastSpot) < SAME_SPOT_PX;
    lastSpot = spot;
    if (!isEcho || !event.detail) return;
    event.stopPropagation();
    event.preventDefault();
  }

  area.addEventListener("click", sift, { capture: true });
  return () => (changedAt = performance.now());
}
