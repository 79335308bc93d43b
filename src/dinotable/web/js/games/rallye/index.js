/** Dino-Rallye on the table. */

import { listOf, say } from "../../kit/texts.js";
import { advising } from "./advising.js";
import { offerCards } from "./choosing.js";
import { animations } from "./events.js";
import { Gear, loadInWords } from "./gear.js";
import { nextTap, topics } from "./guidance.js";
import { Jungle } from "./jungle.js";
import { RESEARCHERS } from "./types.js";

export { setup } from "./setup.js";

/** @typedef {import("./types.js").View} View */

/**
 * @param {import("../../table/tabletop.js").Tabletop} table
 * @returns {import("../../table/types.js").Display}
 */
export function lay(table) {
  const layout = /** @type {import("./types.js").Layout} */ (table.description.layout);
  const jungle = new Jungle(table.stage, layout);
  const gear = new Gear(table.panel.things);
  const animate = animations(table, jungle, gear);
  /** @type {(() => void) | undefined} */
  let withdraw;

  return {
    /** @param {View} view */
    show(view) {
      jungle.show(view);
      gear.show(view);
      table.panel.tray.show([{ face: view.next === "roll" ? "" : (view.faces[0] ?? "") }]);
    },

    animate: async (event) => animate[event.type]?.(event),

    advice: advising(table.stage, gear, layout),
    topics,
    nextTap: (move) => nextTap(table.element, move),

    offer(view, prompt, play, begun) {
      withdraw = offerCards({ table, jungle, gear, view, prompt, play }, begun);
    },

    withdraw() {
      withdraw?.();
      withdraw = undefined;
      gear.offer(null);
    },

    /** @param {View} view */
    describe(view) {
      const team = RESEARCHERS.map((name) => {
        const { at, load } = view[name];
        const where = say(at === "station" ? "rallye.in_station" : "rallye.on_field", { at });
        return say("rallye.standing", { name, where, load: loadInWords(load) });
      });
      const tokens = Object.entries(view.tokens).map(([nest, species]) =>
        say("rallye.token_on", { species, nest }),
      );
      const threatened = jungle
        .threatened(view.danger)
        .map((field) =>
          say(field === "station" ? "rallye.in_station" : "rallye.on_field", { at: field }),
        );
      const sentences = [
        view.number && say("table.to_play", { numbers: view.number }),
        say("rallye.open_cards", { cards: listOf(view.open.map((card) => say(`name.${card}`))) }),
        ...team,
        say("rallye.spino_standing", { left: layout.trail.length + 1 - view.spino }),
        threatened.length && say("rallye.danger", { fields: listOf(threatened) }),
        say("rallye.waiting", { tokens: listOf(tokens) || say("rallye.nothing") }),
      ];
      return sentences.filter(Boolean).join(" ");
    },

    /** @param {View} view */
    verdict({ result: { won, cause } }) {
      return {
        happy: won,
        pictures: won ? ["triceratops", "trophy", "stegosaurus"] : ["spino", "heart"],
        title: say(won ? "rallye.won" : "rallye.lost"),
        reason: won ? say("rallye.all_safe") : `${say(`loss.${cause}`)} ${say("rallye.try_again")}`,
      };
    },
  };
}
