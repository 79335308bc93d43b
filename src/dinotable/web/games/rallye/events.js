/** How each of Rallye's events looks and sounds. */

import { picture } from "../../kit/dom.js";
import { say } from "../../kit/texts.js";
import { centreOf } from "../../table/tabletop.js";
import { loadInWords } from "./gear.js";
import { CARDS, outcomeOf } from "./types.js";
/** @import { Animations, Display } from "../../table/types.js" */

const DRIVE_MS = 400;
const STOMP_MS = 520;

/**
 * @param {import("../../table/tabletop.js").Tabletop} table
 * @param {import("./pieces.js").Pieces} pieces
 * @param {import("./gear.js").Gear} gear
 * @returns {Animations & Pick<Display, "celebrate">}
 */
export function animations(table, pieces, gear) {
  const { motion, stage } = table;
  const { fields, station, piece } = pieces.layout;
  let reached = 0;

  /** What the level takes away waits in the house. @param {string} nest @param {number} delay */
  async function goIndoors(nest, delay) {
    await pieces.tokens.get(nest)?.hop(motion, pieces.herd.door, 900, { delay, depth: 5000 });
    pieces.takeToken(nest);
  }

  return {
    async dealt({ tokens, spared }) {
      table.narrate(say("rallye.dealt", { count: Object.keys(tokens).length - spared.length }));
      const gap = Math.min(70, 1400 / Object.keys(tokens).length);
      const landings = Object.entries(tokens).map(([nest, [species, eggs]], i) => {
        const token = pieces.layToken(nest, species);
        if (spared.includes(nest))
          for (let egg = 0; egg < Number(eggs); egg++) token.figure.append(picture("egg", "egg"));
        return motion.animate(token.figure, { scale: [0, 1.4, 1] }, 350, { delay: i * gap });
      });
      await Promise.all(landings);
      if (spared.length) motion.sound("safe");
      const rescues = spared.map((nest, i) => goIndoors(nest, 300 + i * gap));
      await Promise.all(rescues);
    },

    async card_used({ card }) {
      table.panel.write(say("rallye.uses", { card }));
      table.note(say("rallye.uses", { card }));
      pieces.showDanger([]);
      motion.sound("card");
      await gear.flip(motion, card, false);
    },

    async cards_opened() {
      table.narrate(say("rallye.cards_opened"));
      motion.sound("card");
      await Promise.all(CARDS.map((card, i) => gear.flip(motion, card, true, i * 90)));
    },

    async stayed() {
      table.narrate(say("rallye.stayed"));
      await motion.wait(500);
    },

    async drove({ researcher, field, count }) {
      const jeep = pieces.jeeps[researcher];
      const goal = pieces.park(researcher, field);
      table.note(
        say(field === "station" ? "rallye.drove_home" : "rallye.drove", { researcher, field }),
      );
      stage.camera.reveal([goal]);
      jeep.face(goal);
      await jeep.hop(motion, goal, DRIVE_MS, { height: piece * 0.3, depth: 4000 });
      table.count(count, goal);
    },

    async collected({ researcher, field, species }) {
      table.narrate(say("rallye.collected", { researcher, species }));
      motion.sound("collect");
      pieces.takeToken(field);
      const slot = centreOf(gear.freeSlot(researcher, species));
      await table.fly(`token-${species}`, stage.onScreen(fields[field]), slot);
      gear.load(researcher, gear.loads[researcher] + species);
    },

    async unloaded({ researcher, load }) {
      table.note(say("rallye.unloaded", { researcher, load: loadInWords(load) }));
      table.narrate(say("rallye.safe"));
      motion.sound("safe");
      const from = centreOf(gear.trailers[researcher]);
      gear.load(researcher, "");
      const arrivals = [...load].map(async (species, i) => {
        const dinosaur = pieces.herd.add(species);
        dinosaur.element.hidden = true;
        await table.fly(`token-${species}`, from, stage.onScreen(dinosaur.at), i * 220);
        dinosaur.element.hidden = false;
        motion.sound("hop", i);
        await motion.animate(dinosaur.figure, { scale: [0.5, 2.2, 1] }, 450);
      });
      await Promise.all(arrivals);
      await pieces.herd.cheer(motion);
    },

    async stomped({ origin, goal }) {
      const { spino } = pieces;
      table.panel.write(say("rallye.stomps"));
      table.note(
        say("rallye.stomped", { step: goal, left: pieces.layout.trail.length + 1 - goal }),
      );
      pieces.showDanger([]);
      stage.camera.reveal([origin, goal].map((step) => pieces.footprint(step)));
      spino.wear("spino");
      reached = goal;
      for (let step = origin + 1; step <= goal; step++) {
        spino.face(pieces.footprint(step));
        await spino.hop(motion, pieces.spinoAt(step), STOMP_MS, {
          height: piece * 0.5,
          depth: 4500,
        });
        motion.sound("stomp");
        table.count(step - origin, spino.at);
        await motion.animate(stage.world, { translate: ["0 0", "0 3px", "0 -2px", "0 0"] }, 160);
      }
    },

    async celebrate(result) {
      const { won, cause } = outcomeOf(result) ?? {};
      if (cause) {
        pieces.showCatch(reached);
        await motion.animate(pieces.alarm.ring.figure, { scale: [3, 0.9, 1] }, 500);
        await motion.wait(700);
      }
      if (!won) return;
      const { element, figure } = pieces.fence;
      stage.look([station.at]);
      element.hidden = false;
      table.narrate(say("rallye.fence"));
      motion.sound("wind", 0);
      await motion.animate(figure, { scale: ["1.5", "0.95", "1"], opacity: [0, 1, 1] }, 1100);
      await pieces.herd.comeOutside(motion);
      await pieces.herd.cheer(motion);
    },
  };
}
