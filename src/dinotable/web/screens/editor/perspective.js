/** Between a board's millimetres and the slanted photo that its corners are marked on. */

/** @import { Point } from "../../platform/contract.js" */

/**
 * The projection that takes a board of that size to its corners, clockwise from the top left.
 * @param {Point} size
 * @param {Point[]} corners
 */
export function ontoPhoto([width, height], [[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  const columns = [
    [x1 - x0 + g * x1, y1 - y0 + g * y1, 0, g],
    [x3 - x0 + h * x3, y3 - y0 + h * y3, 0, h],
    [0, 0, 1, 0],
    [x0, y0, 0, 1],
  ];
  return new DOMMatrix(columns.flat()).scale(1 / width, 1 / height);
}

/** @param {DOMMatrix} projection @param {Point} point @returns {Point} */
export function project(projection, point) {
  const { x, y, w } = new DOMPoint(...point).matrixTransform(projection);
  return [x / w, y / w];
}

/** Whether the way round them turns right at each, as no crossed outline does. @param {Point[]} corners */
export function goClockwise(corners) {
  return corners.every(([x, y], i) => {
    const [[fromX, fromY], [toX, toY]] = [corners[(i + 3) % 4], corners[(i + 1) % 4]];
    return (x - fromX) * (toY - y) - (y - fromY) * (toX - x) > 0;
  });
}
