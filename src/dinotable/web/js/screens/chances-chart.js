/** The chance of winning over a game, as a line. It stretches to any width. */

import { h, picture, svg } from "../kit/dom.js";
import { percent, say } from "../kit/texts.js";

/** @typedef {{chances: number[], face: string}} Line A face that has a colour gives it to the line. */

/**
 * @param {Line} ours
 * @param {Line[]} rivals
 * @param {{ply: number, sprite: string}[]} landmarks Each stands where its move left the line.
 * @param {(ply: number) => void} pointed
 */
export function drawChances({ chances, face }, rivals, landmarks, pointed) {
  const last = Math.max(1, chances.length - 1);
  // A game that was given up before its first move has one estimate, which runs right across.
  const pointsOf = (/** @type {number[]} */ line) =>
    (line.length > 1 ? line : [line[0], line[0]])
      .map((chance, ply) => `${ply},${1 - chance}`)
      .join(" ");
  const cursor = svg("line", { class: "cursor", y1: 0, y2: 1 });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("polygon", { class: "area", points: `0,1 ${pointsOf(chances)} ${last},1` }),
    svg("line", { class: "half", x2: last, y1: 0.5, y2: 0.5 }),
    ...rivals.map((rival) =>
      svg("polyline", { class: "rival", "data-face": rival.face, points: pointsOf(rival.chances) }),
    ),
    svg("polyline", { class: "ours", points: pointsOf(chances) }),
    cursor,
  );
  const plot = h("div", { class: "plot", "data-face": face }, drawing);
  for (const { ply, sprite } of landmarks) {
    const { style } = plot.appendChild(picture(sprite));
    style.left = `${(chances.length > 1 ? ply / last : 1) * 100}%`;
    style.top = `${(1 - chances[ply]) * 100}%`;
  }
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    pointed(Math.round(((clientX - left) / width) * last));
  });
  const axis = h(
    "div",
    { class: "axis" },
    ...[1, 0.5, 0].map((chance) => h("span", {}, percent(chance))),
  );
  const label = say("review.chart", {
    first: percent(chances[0]),
    least: percent(Math.min(...chances)),
    most: percent(Math.max(...chances)),
  });
  return {
    element: h("div", { class: "chart", role: "img", "aria-label": label }, axis, plot),
    /** @param {number} ply */
    mark: (ply) => cursor.setAttribute("transform", `translate(${ply})`),
  };
}
