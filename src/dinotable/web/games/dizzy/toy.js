/** Dizzy himself, and the film of his run. */

import { h, picture, svg } from "../../kit/dom.js";
import { prefersStillness } from "../../table/motion.js";
import { spot } from "../../table/piece.js";
/** @import { DiscTrack, DizzyLayout, Film } from "../../platform/contract.js" */
/** @import { Tabletop } from "../../table/tabletop.js" */

/** His picture is to scale with the body and tail that the physics moves. */
const PICTURE_MM = 140;
const STEP_IN_MS = 250;
const WHIRR_MS = 240;
const TOPPLE_MS = 500;

export class Toy {
  key = h("div", { class: "key" }, picture("key"));
  degrees = 0;
  #table;
  #layout;

  /**
   * @param {Tabletop} table
   * @param {DizzyLayout} layout
   */
  constructor(table, layout) {
    this.#table = table;
    this.#layout = layout;
    this.piece = table.stage.add("toy", PICTURE_MM, "toy");
    this.piece.figure.append(this.key);
    this.leave();
  }

  /** Stand in the cave, looking that way. @param {number} degrees */
  aim(degrees) {
    this.degrees = degrees;
    this.piece.put(this.#layout.cave.at, 5000);
    this.piece.element.style.rotate = `${degrees}deg`;
    this.piece.element.hidden = false;
  }

  leave() {
    this.piece.element.hidden = true;
  }

  /** @param {number} degrees */
  async turnTo(degrees) {
    const turn = ((((degrees - this.degrees) % 360) + 540) % 360) - 180;
    const rotate = [`${degrees - turn}deg`, `${degrees}deg`];
    this.aim(degrees);
    if (Math.abs(turn) > 1) await this.#table.motion.animate(this.piece.element, { rotate }, 600);
  }

  /**
   * Everything moves exactly as the physics moved it, and the fallen stay lying where they came to rest.
   * @param {Film} film
   * @param {import("./movers.js").Movers} movers
   */
  async run(film, movers) {
    const { motion, stage } = this.#table;
    const { element } = this.piece;
    const frameMs = 1000 / film.fps;
    const ms = (film.toy.length - 1) * frameMs;
    const poses = film.toy.map(([x, y, angle]) => ({
      translate: spot([x, y]),
      rotate: `${angle}rad`,
    }));
    const wholeTurns = Math.round((film.toy[0][2] * 180) / Math.PI / 360 - this.degrees / 360);
    const inCave = {
      translate: spot(this.piece.at),
      rotate: `${this.degrees + wholeTurns * 360}deg`,
    };
    const trace = svg("polyline", {
      class: "trace",
      points: film.toy.map(([x, y]) => [x, y]).join(" "),
    });

    Object.assign(element.style, poses[0]);
    await motion.animate(element, [inCave, poses[0]], STEP_IN_MS);
    Object.assign(element.style, poses.at(-1));
    if (prefersStillness()) stage.ground.append(trace);
    await Promise.all([
      motion.animate(element, poses, ms, { easing: "linear" }),
      motion.animate(this.key, { rotate: ["0turn", "-9turn"] }, ms, { easing: "ease-out" }),
      this.#whirr(ms),
      ...film.discs.map((disc) => this.#push(disc, film, movers)),
    ]);
    await motion.animate(element, { opacity: [1, 1, 0] }, 450);
    trace.remove();
    this.leave();
  }

  /** @param {number} ms */
  async #whirr(ms) {
    const { motion } = this.#table;
    for (let step = 0; (step + 1) * WHIRR_MS < ms && !motion.hurried; step++) {
      motion.sound("whirr", Math.min(step, 28));
      await motion.wait(WHIRR_MS);
    }
  }

  /**
   * @param {DiscTrack} disc
   * @param {Film} film
   * @param {import("./movers.js").Movers} movers
   */
  async #push({ pile, level, fell_at: fellAt, track }, film, movers) {
    const { motion } = this.#table;
    const piece = film.piles[pile] && movers.on(...film.piles[pile])[level]?.piece;
    if (!piece) return;
    const frameMs = 1000 / film.fps;
    const lastFrame = Math.max(1, ...track.map(([frame]) => frame));
    /** @type {Keyframe[]} */
    const path = [{ offset: 0, translate: spot(piece.at) }];
    let previous = 0;
    for (const [frame, x, y] of track.filter(([frame]) => frame > 0).sort(([a], [b]) => a - b)) {
      // A track has only the frames in which the disc moved.
      if (frame > previous + 1) path.push({ ...path.at(-1), offset: (frame - 1) / lastFrame });
      piece.put(
        movers.above([x, y], fellAt !== null && frame >= fellAt ? 0 : level),
        y + level / 4,
      );
      path.push({ offset: frame / lastFrame, translate: spot(piece.at) });
      previous = frame;
    }
    const slide = motion.animate(piece.element, path, lastFrame * frameMs, { easing: "linear" });
    if (fellAt !== null) {
      await motion.wait(fellAt * frameMs);
      await topple(motion, piece);
    }
    await slide;
  }
}

/**
 * @param {import("../../table/motion.js").Motion} motion
 * @param {import("../../table/piece.js").Piece} piece
 */
export async function topple(motion, piece) {
  if (piece.element.classList.contains("fallen")) return;
  motion.sound("bonk");
  piece.element.classList.add("fallen");
  const stars = picture("stars", "stars");
  piece.element.append(stars);
  await motion.animate(piece.figure, { rotate: ["0deg", "480deg", "460deg"] }, TOPPLE_MS);
  motion.wait(900).then(() => stars.remove());
}
