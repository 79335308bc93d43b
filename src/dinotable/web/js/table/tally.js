/** For those who suspect the dice: how often each player rolled each face. */

import { h, picture } from "../kit/dom.js";
import { say } from "../kit/texts.js";
import { faceSprite } from "./faces.js";
import { dieSprite, faceName } from "./tray.js";

/**
 * @param {import("./tabletop.js").Tabletop} table
 * @param {Record<string, number>[]} tally For each seat.
 */
export function tallyOf(table, tally) {
  /** @param {string} scope @param {string} sprite @param {string} name */
  const head = (scope, sprite, name) =>
    h("th", { scope }, picture(sprite), h("span", { class: "for-readers" }, name));
  const faces = Object.keys(tally[0] ?? {});
  const rows = tally.map((counts, seat) =>
    h(
      "tr",
      {},
      head("row", faceSprite(table.description.seats[seat]), table.nameOf(seat)),
      ...faces.map((face) => h("td", {}, String(counts[face]))),
    ),
  );
  const heads = faces.map((face) => head("col", dieSprite(face), faceName(face)));
  return h(
    "table",
    { class: "tally" },
    h("caption", {}, say("room.tally")),
    h("thead", {}, h("tr", {}, h("td"), ...heads)),
    h("tbody", {}, ...rows),
  );
}
