/** Rallye's researchers and cards, and its part of a result. */

/** @import { RallyeView, Result } from "../../platform/contract.js" */

/** @typedef {"maxx" | "luis" | "flynn"} Name */
/** @typedef {RallyeView["danger"]} Danger */

/** @type {Name[]} */
export const RESEARCHERS = ["maxx", "luis", "flynn"];
export const CARDS = [...RESEARCHERS, "joker", "spino"];

/** How the game ended, unless it goes on or was given up. @param {Result | null} result */
export const outcomeOf = (result) => (result && "won" in result ? result : null);
