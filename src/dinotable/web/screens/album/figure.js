/** A jointed drawing from the folder `dinosaurs`, and how it is moved. */

import { OFFLINE, Refusal } from "../../kit/api.js";
import { pending } from "../../kit/pending.js";
import { prefersStillness } from "../../table/motion.js";

/**
 * The poses between rest and rest, evenly spaced in time: for each `data-part` its turns, in
 * degrees clockwise, and under `forward` and `up` the whole body's shifts.
 * @typedef {Record<string, number[]>} Moves
 */

export const MOVE_MS = 2000;
const POSE_MS = 1000;
const TIMEOUT_MS = 30_000;

/** @param {string} name */
export const addressOfFigure = (name) => new URL(`dinosaurs/${name}.svg`, document.baseURI).href;

/** @param {string} name @returns {Promise<SVGSVGElement>} */
export async function loadFigure(name) {
  const text = await pending(
    // eslint-disable-next-line no-restricted-globals -- A file of the page, not the application.
    fetch(addressOfFigure(name), { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => ""),
  );
  const figure = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (!(figure instanceof SVGSVGElement)) throw new Refusal(OFFLINE);
  figure.classList.add("jointed");
  figure.setAttribute("aria-hidden", "true");
  for (const part of figure.querySelectorAll("g"))
    part.style.transformOrigin = part.dataset.pivot?.replace(/\S+/g, "$&px") ?? "";
  return document.adoptNode(figure);
}

/**
 * With reduced motion, the figure holds one of its poses for a moment.
 * @param {SVGSVGElement} figure
 * @param {Moves} moves
 * @returns {boolean} False if it is still busy with the last move.
 */
export function move(figure, moves) {
  if (figure.getAnimations({ subtree: true }).some(({ id }) => id === "move")) return false;
  for (const [name, amounts] of Object.entries(moves)) {
    const isShift = name === "forward" || name === "up";
    const held = amounts[amounts.length - 1];
    const poses = prefersStillness() ? [held, held] : [0, ...amounts, 0];
    const keyframes = poses.map((by) => ({ ...poseOf(name, by), easing: "ease-in-out" }));
    const timing = { id: "move", duration: prefersStillness() ? POSE_MS : MOVE_MS };
    // A part stands once in each layer of the drawing, so that no outline crosses a joint.
    for (const part of figure.querySelectorAll(`[data-part="${isShift ? "body" : name}"]`))
      part.animate(keyframes, timing);
  }
  return true;
}

/** @param {string} name @param {number} by */
function poseOf(name, by) {
  if (name === "forward") return { translate: `${by}px 0` };
  return name === "up" ? { transform: `translateY(${-by}px)` } : { rotate: `${by}deg` };
}
