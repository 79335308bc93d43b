/** Where the real movers stand. This device remembers it for each board. */

import { recall, remember } from "../../kit/preferences.js";
/** @import { DizzyLayout, ToyFall } from "../../platform/contract.js" */

/** @typedef {{colour: string, place: number}} Print */
/** @typedef {Record<string, number[]>} Places */

const MOVERS = 5;
export const TALLEST_STACK = 3;
const MOST_UNDOS = 100;

export class Lineup {
  /** @type {Places} The print of each mover that is on its way. */
  places = {};
  /** @type {ToyFall[]} Those who fell in the last run, and have not been put back yet. */
  falls = [];
  /** @type {ToyFall[] | null} Who fell in the last run, put back or not. Null before any run. */
  lastRun = null;
  /** @type {Places[]} */
  #past = [];
  /** @type {Places[]} */
  #future = [];
  #name;
  #paths;

  /**
   * @param {string} boardId
   * @param {DizzyLayout} layout
   */
  constructor(boardId, { paths }) {
    this.#name = `stand-in.${boardId}`;
    this.#paths = paths;
    /** @type {{places?: Places, falls?: ToyFall[], lastRun?: ToyFall[] | null}} */
    const {
      places = {},
      falls = [],
      lastRun = falls.length ? falls : null,
    } = recall(this.#name, {});
    // The board may have lost prints since.
    for (const colour of Object.keys(paths))
      this.places[colour] = (places[colour] ?? []).filter((place) => this.has({ colour, place }));
    this.falls = falls.filter((fall) => this.has(fall));
    this.lastRun = lastRun?.filter((fall) => this.has(fall)) ?? null;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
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

  /** How tall a stack there could be, with the movers that are left. @param {Print} print */
  tallestAt(print) {
    const left = MOVERS - this.places[print.colour].length;
    return Math.min(TALLEST_STACK, this.heightAt(print) + left);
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
    if (place === from.place) return true;
    this.#enter(() => {
      this.#put(from, 0);
      if (this.has(goal)) this.#put(goal, height);
    });
    return true;
  }

  /** @param {Print} print @param {number} height */
  stack(print, height) {
    if (height !== this.heightAt(print)) this.#enter(() => this.#put(print, height));
  }

  /** @param {ToyFall[]} falls */
  knockOver(falls) {
    this.falls = this.lastRun = falls;
    this.#keep();
  }

  takeOffFallen() {
    const { falls } = this;
    if (!falls.length) return;
    this.falls = [];
    this.#enter(() => {
      for (const fall of falls) this.#put(fall, Math.max(0, this.heightAt(fall) - fall.movers));
    });
  }

  clear() {
    this.lastRun = null;
    this.#enter(() => Object.keys(this.places).forEach((colour) => (this.places[colour] = [])));
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  /** @param {Print} print @param {number} height */
  #put({ colour, place }, height) {
    const others = this.places[colour].filter((each) => each !== place);
    this.places[colour] = [...others, ...Array(height).fill(place)];
  }

  /** Whatever `change` does is taken back as one. @param {() => void} change */
  #enter(change) {
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), { ...this.places }];
    this.#future = [];
    change();
    this.#keep();
  }

  /** @param {Places[]} from @param {Places[]} to */
  #step(from, to) {
    const places = from.pop();
    if (!places) return;
    to.push(this.places);
    this.places = places;
    this.#keep();
  }

  #keep() {
    remember(this.#name, { places: this.places, falls: this.falls, lastRun: this.lastRun });
  }
}
