/** Marking a board's four corners on a photo, so that the server can straighten it. */

import { post, request } from "../kit/api.js";
import { wordButton } from "../kit/controls.js";
import { openDialog } from "../kit/dialog.js";
import { fill, h, svg } from "../kit/dom.js";
import { say } from "../kit/texts.js";
import { distance } from "../table/piece.js";
import { BOARD_SIDES, lengthField } from "./fields.js";
import { lines, numeral } from "./shapes.js";
import { ARROWS, Viewport } from "./viewport.js";
import { awaitIn } from "./waiting.js";

/** @typedef {import("./types.js").Point} Point */

const HANDLE_PX = 24;
/** @type {Point[]} */
const FIRST_GUESS = [
  [0.15, 0.15],
  [0.85, 0.15],
  [0.85, 0.85],
  [0.15, 0.85],
];

/**
 * @param {string} game
 * @param {File} file
 */
export async function traceFrom(game, file) {
  const place = h("div");
  const dialog = openDialog("camera", say("edit.corners"), place);
  const asked = request("/api/photos", { method: "POST", body: file });
  const photo = await (await awaitIn(place, say("edit.reading_photo"), asked))?.blob();
  if (!photo) return;
  const image = new Image();
  image.src = URL.createObjectURL(photo);
  dialog.addEventListener("close", () => URL.revokeObjectURL(image.src));
  await image.decode();

  const { width, height } = image;
  const corners = FIRST_GUESS.map(([x, y]) => /** @type {Point} */ ([x * width, y * height]));
  const marker = cornerMarker(image, corners);
  const size = [400, 400];
  const sides = [say("edit.width"), say("edit.height")].map((label, axis) =>
    lengthField(label, size[axis], BOARD_SIDES, (length) => (size[axis] = length)),
  );

  async function straighten() {
    if (![...dialog.querySelectorAll("input")].every((input) => input.reportValidity())) return;
    const shares = corners.map(([x, y]) => [x / width, y / height]);
    const marks = new URLSearchParams({ marks: JSON.stringify({ game, corners: shares, size }) });
    const made = await awaitIn(
      place,
      say("edit.reading_photo"),
      post(`/api/tracings?${marks}`, photo),
    );
    if (made && dialog.open) location.hash = `#/edit/${made.id}`;
  }

  dialog.classList.add("cornering");
  place.before(
    h("p", {}, say("edit.corners_mean")),
    marker.element,
    h(
      "div",
      { class: "row" },
      marker.zooms,
      wordButton("turn-right", say("edit.turn"), marker.turn),
      h("div", { class: "sides" }, ...sides),
      wordButton("yes", say("edit.straighten"), straighten, { class: "main" }),
    ),
  );
}

/**
 * A tap brings the nearest corner there. A drag moves it finely, without the finger hiding it.
 * @param {HTMLImageElement} image
 * @param {Point[]} corners
 */
function cornerMarker({ src, width, height }, corners) {
  const outline = svg("g");
  const handles = corners.map((_, index) =>
    svg("g", {
      class: "corner",
      role: "button",
      tabindex: 0,
      "aria-label": say("edit.corner", { number: index + 1 }),
      keydown(event) {
        const [arrow, step] = [ARROWS[event.key], event.shiftKey ? 1 : width / 100];
        if (!arrow) return;
        event.preventDefault();
        shift(corners[index], [arrow[0] * step, arrow[1] * step]);
      },
    }),
  );
  const nearest = (/** @type {Point} */ point) =>
    [...corners].sort((one, other) => distance(one, point) - distance(other, point))[0];

  /** @param {Point} corner @param {Point} by */
  function shift(corner, by) {
    [width, height].forEach((side, axis) => {
      corner[axis] = Math.max(-side / 2, Math.min(1.5 * side, corner[axis] + by[axis]));
    });
    draw();
  }

  function draw() {
    const r = HANDLE_PX * viewport.millimetresAPixel;
    fill(outline, lines([[...corners, corners[0]]], r / 12, "outline"));
    corners.forEach(([cx, cy], index) =>
      fill(
        handles[index],
        svg("circle", { cx, cy, r, "stroke-width": r / 6 }),
        svg("circle", { class: "tag", cx: cx + r, cy: cy - r, r: r / 2 }),
        numeral([cx + r, cy - r], r * 0.8, index + 1),
      ),
    );
  }

  /** @type {Viewport} */
  const viewport = new Viewport({
    tap(point) {
      const corner = nearest(point);
      shift(corner, [point[0] - corner[0], point[1] - corner[1]]);
    },
    grab(point) {
      const corner = nearest(point);
      if (distance(corner, point) > 2 * HANDLE_PX * viewport.millimetresAPixel) return null;
      const [x, y] = corner;
      const putBack = () => shift(corner, [x - corner[0], y - corner[1]]);
      return { move: (by) => shift(corner, by), drop() {}, putBack };
    },
    zoomed: draw,
  });
  viewport.element.append(svg("image", { href: src, width, height }), outline, ...handles);
  viewport.fit([width, height]);
  return {
    element: h("div", { class: "sketchpad" }, viewport.element),
    zooms: viewport.zoomButtons(),
    turn: () => (corners.push(...corners.splice(0, 1)), draw()),
  };
}
