/** How each of Dizzy's events looks and sounds. */

import { listOf, say } from "../../kit/texts.js";
import { topple } from "./toy.js";
/** @import { Film } from "../../platform/contract.js" */

const HOP_MS = 400;
const FLIGHT_MS = 800;

/**
 * @param {import("../../table/tabletop.js").Tabletop} table
 * @param {import("./movers.js").Movers} movers
 * @param {import("./toy.js").Toy} toy
 * @returns {import("../../table/types.js").Animations}
 */
export function animations(table, movers, toy) {
  const { motion, stage } = table;

  /**
   * @param {import("./movers.js").Mover[]} group
   * @param {number} place
   * @param {number} ms
   * @param {number} [height]
   */
  function hopTo(group, place, ms, height) {
    const waiting = movers.on(group[0].colour, place).length;
    const hops = group.map((mover, i) => {
      Object.assign(mover, { place, level: waiting + i });
      const { at, depth } = movers.poseOf(mover);
      return mover.piece.hop(motion, at, ms, { depth: depth + 1000, height });
    });
    return Promise.all(hops);
  }

  /** @param {Film} film */
  function keepForEncore(film) {
    /** @type {Record<string, number[]>} */
    const before = {};
    for (const { colour, place } of movers.all) (before[colour] ??= []).push(place);
    for (const places of Object.values(before)) places.sort((one, other) => one - other);
    const { degrees } = toy;
    table.encore = async () => {
      stage.look();
      movers.show(before);
      toy.aim(degrees);
      await toy.run(film, movers);
    };
  }

  return {
    async tied({ seats }) {
      table.narrate(say("dizzy.tied", { who: listOf(seats.map(table.nameOf, table)) }));
      await motion.wait(1200);
    },

    async begins({ seat }) {
      table.panel.showTurn(seat);
      table.narrate(say("dizzy.begins", { who: table.nameOf(seat) }));
      motion.sound("safe");
      await motion.wait(1000);
    },

    async moved({ colour, origin, goal, movers: count, stacked }) {
      const group = movers.on(colour, origin).slice(-count);
      const isSafe = goal === movers.caveOf(colour);
      const values = { colour, count, steps: goal - origin, place: goal };
      table.panel.write(say("dizzy.hops", values));
      table.note(say(isSafe ? "dizzy.moved_home" : "dizzy.moved", values));
      stage.camera.reveal([origin, goal].map((place) => movers.pointOf(colour, place)));
      for (let place = origin + 1; place <= goal; place++) {
        await hopTo(group, place, HOP_MS);
        table.count(place - origin, group[count - 1].piece.at);
      }
      for (const mover of movers.on(colour, goal)) movers.settle(mover);
      if (stacked) table.note(say("dizzy.stacked", { count: movers.on(colour, goal).length }));
      if (stacked || isSafe) motion.sound(isSafe ? "safe" : "stack");
      await Promise.all(group.map(({ piece }) => piece.bounce(motion)));
    },

    async aimed({ degrees }) {
      stage.look();
      await toy.turnTo(degrees);
    },

    async ran({ fallen, film }) {
      table.narrate(say("dizzy.runs"));
      table.encore = null;
      if (film) {
        keepForEncore(film);
        await toy.run(film, movers);
      }
      toy.leave();
      table.narrate(say(fallen ? "dizzy.hit" : "dizzy.missed"));
      await motion.wait(fallen ? 300 : 700);
    },

    async fell({ colour, place, movers: count }) {
      const pile = movers.on(colour, place);
      const lying = pile.filter(({ piece }) => piece.element.classList.contains("fallen"));
      const group = lying.length === count ? lying : pile.slice(-count);
      table.note(say("dizzy.fell", { colour, place, count }));
      await Promise.all(group.map(({ piece }) => topple(motion, piece)));
      motion.sound("fly");
      for (const { piece } of group) {
        piece.element.classList.remove("fallen");
        motion.animate(piece.figure, { rotate: ["100deg", "720deg"] }, FLIGHT_MS);
      }
      await hopTo(group, 0, FLIGHT_MS, table.description.layout.piece * 2.5);
    },

    async finished({ colour, rank }) {
      table.narrate(say("dizzy.finished", { colour, rank }));
      const team = movers.all.filter((mover) => mover.colour === colour);
      for (const { piece } of team) await piece.hop(motion, piece.at, 200, { height: piece.size });
    },
  };
}
