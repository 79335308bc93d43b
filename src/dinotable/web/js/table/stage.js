/** The board, what stands on it, and the spots on it that can be tapped. */

import { iconButton } from "../kit/controls.js";
import { fill, h, picture, svg } from "../kit/dom.js";
import { say } from "../kit/texts.js";
import { Camera } from "./camera.js";
import { distance, mm, Piece, spot } from "./piece.js";

/** @typedef {import("./types.js").Point} Point */

/**
 * @typedef {object} Target
 * @property {Point} at
 * @property {string} label
 * @property {"movable" | "goal" | "chosen" | "barred" | "unmarked"} kind
 * @property {() => unknown} tap
 * @property {string} [sprite]
 * @property {string} [name] What it stands for, as the notation has it.
 * @property {boolean} [risky]
 * @property {boolean} [faint]
 * @property {Point[]} [parts] More spots that belong to it, such as the top of a stack.
 * @property {number} [width] In millimetres, where it is wider than a piece.
 */

const BLEED = 0.35;
const REACH_PX = 30;
const DRAG_PX = 12;

export class Stage {
  /** @type {((point: Point) => void) | null} While this is set, the finger points and does not tap. */
  onPointing = null;
  /** @type {((point: Point) => void) | null} A tap that was near no target. */
  onMiss = null;
  /** @type {Target[]} */
  #targets = [];
  /** @type {Point[]} */
  #subject = [];
  #buttons = h("div", { class: "targets" });
  #pieces = h("div", { class: "pieces" });
  #dragged = false;
  #zoom;
  #piece;

  /**
   * @param {string} drawing The address of the board's picture.
   * @param {import("./types.js").Layout} layout
   * @param {AbortSignal} signal
   */
  constructor(drawing, layout, signal) {
    const [width, height] = layout.size;
    this.#piece = layout.piece;
    const bleed = BLEED * Math.max(width, height);
    const image = h("img", { class: "landscape", src: drawing, alt: "", draggable: "false" });
    image.style.translate = spot([-bleed, -bleed]);
    image.style.width = `calc(var(--painted-mm) * ${width + 2 * bleed})`;
    image.style.height = `calc(var(--painted-mm) * ${height + 2 * bleed})`;
    /** Lines and marks on the ground, in millimetres. */
    this.ground = svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
    this.ground.classList.add("ground");
    this.world = h("div", { class: "world" }, image, this.ground, this.#pieces, this.#buttons);
    this.world.style.width = mm(width);
    this.world.style.height = mm(height);
    this.world.style.setProperty("--piece", mm(layout.piece));
    this.camera = new Camera(this.world, layout);
    this.#zoom = iconButton("zoom-in", say("table.zoom"), () => this.#toggleZoom(), {
      class: "zoom",
    });
    const attributes = { class: "stage", "aria-label": say("table.board") };
    this.element = h("section", attributes, this.world, this.#zoom);
    this.#listen();
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.camera.resize([contentRect.width, contentRect.height]);
      this.#showZoom();
    });
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {string} sprite
   * @param {number} size
   * @param {string} [classes]
   */
  add(sprite, size, classes) {
    const piece = new Piece(sprite, size, classes);
    this.#pieces.append(piece.element);
    return piece;
  }

  /** @param {Point[]} [points] */
  look(points = []) {
    this.#subject = points;
    this.camera.look(points);
    this.#showZoom();
  }

  /** Show the whole board, and let the zoom button come close to these. @param {Point[]} points */
  survey(points) {
    this.#subject = points;
    this.camera.look();
    this.#showZoom();
  }

  /** @param {Target[]} targets */
  offer(targets) {
    this.#targets = targets;
    const buttons = targets.map((target) => {
      const button = h(
        "button",
        {
          type: "button",
          class: `target ${target.kind} ${target.faint ? "faint" : ""}`,
          "aria-label": target.label,
          "data-name": target.name,
          focus: (event) =>
            event.target.matches(":focus-visible") && this.camera.reveal([target.at]),
        },
        h("span", { class: "ring" }, target.sprite && picture(target.sprite)),
        target.risky && picture("warning", "risk"),
      );
      button.style.translate = spot(target.at);
      if (target.width) button.style.setProperty("--piece", mm(target.width));
      return button;
    });
    fill(this.#buttons, ...buttons);
  }

  withdraw() {
    this.offer([]);
    this.onPointing = this.onMiss = null;
  }

  /** Where a point of the board is in the browser's window. @param {Point} point @returns {Point} */
  onScreen(point) {
    const [{ left, top }, [x, y]] = [
      this.element.getBoundingClientRect(),
      this.camera.toPixels(point),
    ];
    return [left + x, top + y];
  }

  #toggleZoom() {
    this.camera.look(this.camera.isClose ? [] : this.#subject);
    this.#showZoom();
  }

  #showZoom() {
    this.#zoom.hidden = !this.camera.isCramped || !this.#subject.length;
    fill(this.#zoom, picture(this.camera.isClose ? "zoom-out" : "zoom-in"));
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return this.camera.toBoard([event.clientX - left, event.clientY - top]);
  }

  #listen() {
    /** @type {Point | null} */
    let last = null;
    this.element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || !this.#isOnBoard(event)) return;
      last = [event.clientX, event.clientY];
      this.#dragged = false;
      this.onPointing?.(this.pointOf(event));
    });
    this.element.addEventListener("pointermove", (event) => {
      if (!event.buttons) last = null;
      if (!last || !event.isPrimary) return;
      if (this.onPointing) return this.onPointing(this.pointOf(event));
      /** @type {Point} */
      const now = [event.clientX, event.clientY];
      this.#dragged ||= this.camera.isClose && distance(last, now) > DRAG_PX;
      if (!this.#dragged) return;
      this.camera.pan([now[0] - last[0], now[1] - last[1]]);
      last = now;
    });
    this.element.addEventListener("click", (event) => this.#isOnBoard(event) && this.#tap(event));
  }

  /** @param {Event} event */
  #isOnBoard(event) {
    return event.target === this.element || event.composedPath().includes(this.world);
  }

  /**
   * Targets may overlap, so a finger means the nearest. A key means the one that has the focus.
   * @param {MouseEvent} event
   */
  #tap(event) {
    if (!event.detail) {
      const index = [...this.#buttons.children].indexOf(/** @type {Element} */ (event.target));
      return this.#targets[index]?.tap();
    }
    if (this.#dragged) return;
    const point = this.pointOf(event);
    const away = (/** @type {Target} */ { at, parts = [], width = this.#piece }) => {
      const toMiddle = Math.min(...[at, ...parts].map((part) => distance(part, point)));
      return (toMiddle - (width - this.#piece) / 2) * this.camera.scale;
    };
    const [nearest] = [...this.#targets].sort((one, other) => away(one) - away(other));
    const onButton = this.#buttons.contains(/** @type {Node} */ (event.target));
    if (nearest && (onButton || away(nearest) < REACH_PX)) return nearest.tap();
    return this.onMiss?.(point);
  }
}
