/** Where the real movers stand. This device remembers it for each board. */

import { recall, remember } from "../../../kit/preferences.js";

/** @typedef {{colour: string, place: number}} Print */
/** @typedef {Print & {movers: number}} Fall */

const MOVERS = 5;
export const TALLEST_STACK = 3;

export class Lineup {
  /** @type {Record<string, number[]>} The print of each mover that is on its way. */
  places = {};
  /** @type {Fall[]} Those who fell in the last run, and have not been put back yet. */
  falls = [];
  #name;
  #paths;

  /**
   * @param {string} boardId
   * @param {import("../types.js").Layout} layout
   */
  constructor(boardId, { paths }) {
    this.#name = `stand-in.${boardId}`;
    this.#paths = paths;
    /** @type {{places?: Record<string, number[]>, falls?: Fall[]}} */
    const { places = {}, falls = [] } = recall(this.#name, {});
    // The board may have lost prints since.
    for (const colour of Object.keys(paths))
      this.places[colour] = (places[colour] ?? []).filter((place) => this.has({ colour, place }));
    this.falls = falls.filter((fall) => this.has(fall));
  }

  /** With the other movers of each colour in START, as the table shows them. */
  get everybody() {
    const rows = Object.entries(this.places).map(([colour, places]) => [
      colour,
      [...Array(MOVERS - places.length).fill(0), ...places].sort((one, other) => one - other),
    ]);
    return Object.fromEntries(rows);
  }

  /** @param {Print} print */
  has({ colour, place }) {
    return place >= 1 && place <= this.#paths[colour]?.prints.length;
  }

  /** @param {Print} print */
  heightAt({ colour, place }) {
    return this.places[colour].filter((each) => each === place).length;
  }

  /**
   * One mover more, or none where there can be no more.
   * @param {Print} print
   * @returns {boolean} Whether anything changed.
   */
  cycle(print) {
    const height = this.heightAt(print);
    const canGrow = height < TALLEST_STACK && this.places[print.colour].length < MOVERS;
    this.stack(print, canGrow ? height + 1 : 0);
    return canGrow || height > 0;
  }

  /**
   * A stack moves as one. In START or in the cave, it is out of Dizzy's way.
   * @param {Print} from
   * @param {number} place
   * @returns {boolean} Whether there was room.
   */
  move(from, place) {
    const goal = { colour: from.colour, place };
    const height = this.heightAt(from) + (place === from.place ? 0 : this.heightAt(goal));
    if (height > TALLEST_STACK) return false;
    this.stack(from, 0);
    if (this.has(goal)) this.stack(goal, height);
    return true;
  }

  /** @param {Print} print @param {number} height */
  stack({ colour, place }, height) {
    const others = this.places[colour].filter((each) => each !== place);
    this.places[colour] = [...others, ...Array(height).fill(place)];
    this.#keep();
  }

  /** @param {Fall[]} falls */
  knockOver(falls) {
    this.falls = falls;
    this.#keep();
  }

  takeOffFallen() {
    for (const fall of this.falls.splice(0))
      this.stack(fall, Math.max(0, this.heightAt(fall) - fall.movers));
  }

  clear() {
    for (const colour of Object.keys(this.places)) this.places[colour] = [];
    this.#keep();
  }

  #keep() {
    remember(this.#name, { places: this.places, falls: this.falls });
  }
}
