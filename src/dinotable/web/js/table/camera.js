/** Which part of the board is seen. Where the whole of it is large enough, it never moves. */

import { prefersStillness } from "./motion.js";

/** @typedef {import("./types.js").Point} Point */

const CRAMPED_PIECE_PX = 27;
const SMALLEST_PIECE_PX = 22;
const CLOSE_PIECE_PX = 38;
/** In pieces. What stands in the top row reaches beyond the board. */
const HEADROOM = 0.9;
/** A vast board with tiny pieces would be more than a browser can paint. */
const WIDEST_PAINTING_PX = 8000;
/** Buttons lie along the top. A close look keeps its subject below them. */
const BUTTON_ROW_PX = 56;
const GLIDE_MS = 450;

export class Camera {
  /** Pixels a millimetre. */
  scale = 1;
  /** @type {Point} Where the board's corner is, in pixels. */
  #corner = [0, 0];
  /** @type {Point} */
  #window = [1, 1];
  /** @type {Point[]} */
  #subject = [];
  #world;
  #layout;

  /**
   * @param {HTMLElement} world
   * @param {import("./types.js").Layout} layout
   */
  constructor(world, layout) {
    this.#world = world;
    this.#layout = layout;
  }

  get isCramped() {
    return this.#wholeScale * this.#layout.piece < CRAMPED_PIECE_PX;
  }

  get isClose() {
    return this.scale > this.#wholeScale * 1.01;
  }

  /** @param {Point} size */
  resize(size) {
    this.#window = size;
    // A glide that began for another size, or for none yet, would come from a wrong place.
    for (const glide of this.#world.getAnimations()) glide.cancel();
    this.#frame(false);
  }

  /**
   * Come as close to these as is useful. With none, show the whole board.
   * @param {Point[]} [points]
   */
  look(points = []) {
    this.#subject = points;
    this.#frame(true);
  }

  /** @param {Point[]} points */
  reveal(points) {
    const margin = (this.#layout.piece * this.scale) / 2;
    const isSeen = (/** @type {Point} */ point) =>
      this.toPixels(point).every((px, axis) => px >= margin && px <= this.#window[axis] - margin);
    if (this.isClose && !points.every(isSeen)) this.look(points);
  }

  /** @param {Point} pixels */
  pan([dx, dy]) {
    this.#move(this.scale, [this.#corner[0] + dx, this.#corner[1] + dy]);
  }

  /** @param {Point} point @returns {Point} */
  toPixels(point) {
    return each((axis) => this.#corner[axis] + point[axis] * this.scale);
  }

  /** @param {Point} pixels @returns {Point} */
  toBoard(pixels) {
    return each((axis) => (pixels[axis] - this.#corner[axis]) / this.scale);
  }

  get #wholeScale() {
    const { size, piece } = this.#layout;
    return Math.min(this.#window[0] / size[0], this.#window[1] / (size[1] + HEADROOM * piece));
  }

  /** @param {boolean} glides */
  #frame(glides) {
    const { size, piece } = this.#layout;
    const isWhole = !this.isCramped || !this.#subject.length;
    const points = isWhole ? [[0, 0], size] : this.#subject;
    const low = each((axis) => Math.min(...points.map((point) => point[axis])));
    const high = each((axis) => Math.max(...points.map((point) => point[axis])));
    const covered = [0, isWhole ? 0 : BUTTON_ROW_PX];
    const fitting = each(
      (axis) => (this.#window[axis] - covered[axis]) / (high[axis] - low[axis] + 3 * piece),
    );
    const close = clamp(Math.min(...fitting), SMALLEST_PIECE_PX / piece, CLOSE_PIECE_PX / piece);
    const scale = isWhole ? this.#wholeScale : Math.max(close, this.#wholeScale);
    const [[x, y], oldScale] = [this.#corner, this.scale];
    this.#move(
      scale,
      each((axis) => (this.#window[axis] + covered[axis] - (low[axis] + high[axis]) * scale) / 2),
    );
    const before = `translate(${x}px, ${y}px) scale(${oldScale / scale})`;
    const moved = x !== this.#corner[0] || y !== this.#corner[1] || scale !== oldScale;
    if (glides && moved && !prefersStillness())
      this.#world.animate([{ transform: before, offset: 0 }], {
        duration: GLIDE_MS,
        easing: "ease-in-out",
      });
  }

  /**
   * @param {number} scale
   * @param {Point} corner
   */
  #move(scale, corner) {
    const { size, piece } = this.#layout;
    const slack = scale > this.#wholeScale ? (piece * scale) / 2 : 0;
    this.scale = scale;
    this.#corner = each((axis) => {
      const above = axis * HEADROOM * piece * scale;
      const spare = this.#window[axis] - size[axis] * scale;
      const centred = (spare + above) / 2;
      const farthest = Math.max(above + slack, slack && axis * BUTTON_ROW_PX);
      return Math.round(
        spare >= farthest - 1 ? centred : clamp(corner[axis], spare - slack, farthest),
      );
    });
    // The landscape is painted once, as large as it ever gets, and only shrunk from then on.
    const closest = Math.min(CLOSE_PIECE_PX / piece, WIDEST_PAINTING_PX / Math.max(...size));
    const painted = this.isCramped ? closest : scale;
    this.#world.style.setProperty("--painted-mm", `${painted}px`);
    this.#world.style.setProperty("--shrunk", String(scale / painted));
    this.#world.style.setProperty("--mm", `${scale}px`);
    this.#world.style.transform = `translate(${this.#corner[0]}px, ${this.#corner[1]}px) scale(1)`;
  }
}

/** @param {(axis: number) => number} value @returns {Point} */
const each = (value) => [value(0), value(1)];

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
