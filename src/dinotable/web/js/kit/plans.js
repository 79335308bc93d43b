/** How this device last left a game's set-up, apart from the family's house rules. */

import { recall, remember } from "./preferences.js";

/** @typedef {import("../table/types.js").Plan} Plan */

/** @type {(game: string) => Plan} */
export const planOf = (game) => ({
  board: "",
  players: {},
  options: {},
  settings: {},
  ...recall(`plan.${game}`, {}),
});

/** @type {(game: string, plan: Plan) => void} */
export const keepPlan = (game, plan) => remember(`plan.${game}`, plan);
