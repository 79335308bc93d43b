/** Keeps an open screen up to date with the players, whom the family's other devices may change. */

import { platform } from "../platform/platform.js";
import { request } from "./api.js";
import { whenReturned } from "./bin.js";
import { currentAmong, isCurrentGone } from "./children.js";
import { showAgain } from "./navigation.js";
/** @import { Child } from "../platform/contract.js" */

const ASK_EVERY_MS = 4000;
/** Nothing moves this soon after a touch or a key, since another is likely to follow. */
const STILL_FOR_MS = 1500;

/** @type {Set<number>} */
const fingers = new Set();
let touchedAt = -Infinity;

/**
 * If this device's own player has changed or gone, the whole screen is shown again.
 * @param {Child[]} shown
 * @param {AbortSignal} signal
 * @param {(children: Child[]) => unknown} othersChanged
 */
export function followChildren(shown, signal, othersChanged) {
  const same = (/** @type {unknown[]} */ ...both) =>
    JSON.stringify(both[0]) === JSON.stringify(both[1]);
  let isAsking = false;

  /** @param {() => boolean} mustWait */
  async function catchUp(mustWait) {
    if (isAsking || mustWait()) return;
    isAsking = true;
    const patience = AbortSignal.timeout(ASK_EVERY_MS);
    const asked = request("GET /api/children", { signal: patience });
    // Nobody asked for this, so a failure is not worth a notice.
    const { children } = await asked.catch(() => ({ children: shown }));
    isAsking = false;
    if (signal.aborted || mustWait() || same(children, shown)) return;
    const hasOwnChanged = isCurrentGone(children) || !same(...[shown, children].map(ownLook));
    shown = children;
    if (hasOwnChanged) showAgain();
    else othersChanged(children);
  }

  if (signal.aborted) return;
  whenReturned(signal, () => catchUp(() => false));
  if (!platform.isShared) return;
  const whenIdle = () => catchUp(isInUse);
  const timer = setInterval(whenIdle, ASK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", whenIdle, { signal });
}

/** Without the id, which the first player changes unseen. @param {Child[]} children */
function ownLook(children) {
  return isCurrentGone(children) ? null : { ...currentAmong(children), id: "" };
}

function isInUse() {
  const isTouched = fingers.size > 0 || performance.now() - touchedAt < STILL_FOR_MS;
  return isTouched || document.hidden || !!document.querySelector("dialog[open]");
}

/** @param {Event} event */
function noteTouch(event) {
  touchedAt = performance.now();
  if (!(event instanceof PointerEvent)) return;
  // A first finger shows that none is left over from a touch whose end we missed.
  if (event.isPrimary && event.type === "pointerdown") fingers.clear();
  if (event.type === "pointerdown") fingers.add(event.pointerId);
  else fingers.delete(event.pointerId);
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "scroll"])
  addEventListener(type, noteTouch, { capture: true, passive: true });
