/** An SVG in millimetres that can be zoomed and panned, and tells taps from drags. */

import { iconButton } from "../../kit/controls.js";
import { h, svg } from "../../kit/dom.js";
import { spotOf } from "../../kit/taps.js";
import { say } from "../../kit/texts.js";
import { distance } from "../../table/piece.js";
/** @import { Point } from "../../platform/contract.js" */

/**
 * @typedef {object} Hands
 * @property {(point: Point) => void} tap
 * @property {(point: Point) => {move(by: Point): void, drop(): void, putBack(): void} | null} grab
 * @property {() => void} zoomed
 */

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @typedef {{at: Point, since: number, hasMoved: boolean}} Finger In pixels and milliseconds. */

const DRAG_PX = { touch: 16, other: 6 };
/** A finger that lies still for so long is resting on the glass, and means nothing. */
const RESTING_MS = 700;
const SAME_SPOT_PX = 24;
const MOST_ZOOM = 16;
const MARGIN = 1.06;

/** @type {Point | null} The last press on a button, which may have uncovered the board there. */
let pressed = null;
addEventListener(
  "click",
  (event) => {
    const isButton = event.target instanceof Element && event.target.closest(".button");
    if (isButton && event.detail) pressed = spotOf(event);
  },
  { capture: true },
);

export class Viewport {
  element = svg("svg");
  #zoom = 1;
  /** @type {Point} */
  #middle = [0, 0];
  /** @type {Point} */
  #size = [1, 1];
  /** @type {Map<number, Finger>} */
  #fingers = new Map();
  /** @type {Finger | null} The finger that may yet turn out to be tapping. */
  #tapping = null;
  /** @type {ReturnType<Hands["grab"]>} */
  #held = null;
  #hands;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    const { element } = this;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#slide(event));
    element.addEventListener("pointerup", (event) => this.#lift(event));
    element.addEventListener("pointercancel", (event) => this.#lift(event));
    element.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    new ResizeObserver(hands.zoomed).observe(element);
  }

  get millimetresAPixel() {
    return 1 / (this.element.getScreenCTM()?.a || 1);
  }

  zoomButtons() {
    return h(
      "div",
      { class: "zooms" },
      iconButton("zoom-in", say("edit.zoom_in"), () => this.zoom(1.6)),
      iconButton("zoom-out", say("edit.zoom_out"), () =>
        this.#zoom < 1.7 ? this.fit() : this.zoom(1 / 1.6),
      ),
    );
  }

  /** Show all of a board of that size. @param {Point} size */
  fit(size = this.#size) {
    this.#size = [...size];
    this.#look([size[0] / 2, size[1] / 2], 1);
  }

  /** @param {number} factor @param {Point} still The point that stays where it is. */
  zoom(factor, still = this.#middle) {
    const zoom = Math.max(0.5, Math.min(MOST_ZOOM, this.#zoom * factor));
    const [x, y] = still.map((at, axis) => at + ((this.#middle[axis] - at) * this.#zoom) / zoom);
    this.#look([x, y], zoom);
  }

  /** @param {Point} point */
  reveal(point) {
    const isSeen = point.every(
      (at, axis) => Math.abs(at - this.#middle[axis]) <= this.#size[axis] / this.#zoom / 2,
    );
    if (!isSeen) this.#look(point, this.#zoom);
  }

  /** @param {Point} middle @param {number} zoom */
  #look(middle, zoom) {
    const [x, y] = middle.map((at, i) => Math.max(-this.#size[i], Math.min(2 * this.#size[i], at)));
    const [width, height] = this.#size.map((side) => (side * MARGIN) / zoom);
    const hasZoomed = zoom !== this.#zoom;
    [this.#middle, this.#zoom] = [[x, y], zoom];
    this.element.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    if (hasZoomed) this.#hands.zoomed();
  }

  /** @param {Point} pixels @returns {Point} */
  #pointAt([left, top]) {
    const { x, y } = new DOMPoint(left, top).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button > 0) return;
    this.element.setPointerCapture(event.pointerId);
    const finger = { at: spotOf(event), since: event.timeStamp, hasMoved: false };
    const isAlone = [...this.#fingers.values()].every((other) => isResting(other, event));
    this.#fingers.set(event.pointerId, finger);
    this.#tapping = finger;
    if (isAlone) return;
    // A second finger means a pinch, whatever the first one happened to land on.
    for (const each of this.#fingers.values()) each.hasMoved ||= !isResting(each, event);
    this.#letBe();
  }

  #letBe() {
    this.#held?.putBack();
    this.#tapping = this.#held = null;
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const [finger, now] = [this.#fingers.get(event.pointerId), spotOf(event)];
    if (!finger) return;
    const before = finger.at;
    if (!finger.hasMoved) {
      if (distance(before, now) < DRAG_PX[event.pointerType === "touch" ? "touch" : "other"])
        return;
      if (finger === this.#tapping) this.#held = this.#hands.grab(this.#pointAt(before));
      else this.#letBe();
      this.#tapping = null;
    }
    Object.assign(finger, { at: now, hasMoved: true });
    const other = [...this.#fingers.values()].find((each) => each !== finger && each.hasMoved)?.at;
    const [dx, dy] = now.map((px, axis) => (px - before[axis]) * this.millimetresAPixel);
    if (this.#held) return this.#held.move([dx, dy]);
    const share = other ? 0.5 : 1;
    this.#look([this.#middle[0] - share * dx, this.#middle[1] - share * dy], this.#zoom);
    if (!other) return;
    const between = this.#pointAt([(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    this.zoom(distance(now, other) / (distance(before, other) || 1), between);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const finger = this.#fingers.get(event.pointerId);
    this.#fingers.delete(event.pointerId);
    if (finger?.hasMoved) {
      this.#held?.drop();
      this.#held = null;
    }
    if (finger !== this.#tapping) return;
    this.#tapping = null;
    if (event.type !== "pointerup" || isResting(finger, event)) return;
    const isEcho = pressed && distance(pressed, finger.at) < SAME_SPOT_PX;
    pressed = null;
    if (!isEcho) this.#hands.tap(this.#pointAt(finger.at));
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    event.preventDefault();
    const turn = Math.max(-40, Math.min(40, event.deltaY));
    this.zoom(Math.exp(-turn / 200), this.#pointAt(spotOf(event)));
  }
}

/** @param {Finger} finger @param {PointerEvent} event */
const isResting = ({ hasMoved, since }, { pointerType, timeStamp }) =>
  pointerType === "touch" && !hasMoved && timeStamp - since > RESTING_MS;
