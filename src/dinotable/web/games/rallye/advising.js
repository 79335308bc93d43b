/** While one of the team is to move, the others may point at a card or a field. */

import { fill } from "../../kit/dom.js";
import { say } from "../../kit/texts.js";
/** @import { RallyeLayout } from "../../platform/contract.js" */

/**
 * @param {import("../../table/stage.js").Stage} stage
 * @param {import("./gear.js").Gear} gear
 * @param {RallyeLayout} layout
 * @returns {import("../../table/types.js").Advice}
 */
export function advising(stage, gear, layout) {
  const fieldName = (/** @type {string} */ at) =>
    say(at === "station" ? "rallye.in_station" : "rallye.on_field", { at });

  return {
    offer(point) {
      gear.offer((card) => point(`card ${card}`), "");
      stage.offer(
        Object.entries(layout.fields).map(([field, at]) => ({
          at,
          name: field,
          label: say("room.point_here", { where: fieldName(field) }),
          kind: "unmarked",
          tap: () => point(`field ${field}`),
        })),
      );
    },

    mark(thing, finger) {
      const [kind, name] = thing.split(" ");
      if (kind === "card") {
        gear.cards[name].append(finger);
        return { name: say(`name.${name}`), remove: () => finger.remove() };
      }
      const piece = stage.add("hand", layout.piece, "advised").put(layout.fields[name], 1e4);
      fill(piece.figure, finger);
      stage.camera.reveal([layout.fields[name]]);
      return { name: fieldName(name), remove: () => piece.element.remove() };
    },
  };
}
