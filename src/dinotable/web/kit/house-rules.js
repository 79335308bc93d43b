/**
 * A game's house rules, which are the family's on all its devices. They are the rules under "More
 * options". The level, the board and the seats are one child's last choice, which `plans.js` keeps.
 */

import { request } from "./api.js";
import { recall, remember } from "./preferences.js";
/** @import { OptionOnOffer } from "../platform/contract.js" */
/** @import { Chosen } from "../table/options.js" */

/** @type {Promise<unknown>} Changes are sent in their order, and reading waits for them. */
let lastChange = Promise.resolve();

/** @param {OptionOnOffer} option */
export const isHouseRule = ({ place }) => place === "more";

/** @typedef {import("../table/types.js").Plan} Plan */

/**
 * Those on offer, and what the family has chosen.
 * @param {string} game
 * @param {OptionOnOffer[]} [options] All of the game's, if they are at hand.
 * @returns {Promise<{offered: OptionOnOffer[], chosen: Chosen}>}
 */
export async function houseRulesOf(game, options) {
  await lastChange;
  const [stored, all] = await Promise.all([load(game), options ?? optionsOf(game)]);
  const offered = all.filter(isHouseRule);
  return { offered, chosen: stored ?? (await takeOver(game, offered)) };
}

/**
 * Those of `games` that the family does not play as usual.
 * @param {string[]} games
 */
export async function gamesWithHouseRules(games) {
  const differ = await Promise.all(
    games.map(async (game) => {
      // Most families have none, and the list of options takes a tablet a while.
      if (!Object.keys((await load(game)) ?? planOf(game).options).length) return false;
      const { offered, chosen } = await houseRulesOf(game);
      return offered.some((option) => (chosen[option.name] ?? option.default) !== option.default);
    }),
  );
  return games.filter((_, i) => differ[i]);
}

/**
 * The others stay as they are stored, since another device may have changed them meanwhile.
 * @param {string} game
 * @param {Chosen} changes
 */
export async function changeHouseRules(game, changes) {
  const change = lastChange.then(async () => store(game, { ...(await load(game)), ...changes }));
  lastChange = change.catch(() => "The caller is told.");
  await change;
}

/**
 * So that backups and other devices have what this device kept, before any game is set up here.
 * @param {string[]} games
 */
export async function takeOverHouseRules(games) {
  const planned = games.filter((game) => Object.keys(planOf(game).options).length);
  await Promise.allSettled(planned.map(async (game) => (await load(game)) ?? houseRulesOf(game)));
}

/**
 * Release 0.2 kept house rules in the device's plan. They leave it once the family has them.
 * @param {string} game
 * @param {OptionOnOffer[]} offered
 * @returns {Promise<Chosen>}
 */
async function takeOver(game, offered) {
  const { options } = planOf(game);
  const kept = offered.filter((each) => (options[each.name] ?? each.default) !== each.default);
  const rules = Object.fromEntries(kept.map(({ name }) => [name, options[name]]));
  if (!kept.length) return rules;
  try {
    await store(game, rules);
    for (const { name } of kept) delete options[name];
    keepPlan(game, { ...planOf(game), options });
  } catch {
    // They still count on this device, and the next screen tries again.
  }
  return rules;
}

/** @param {string} game */
const optionsOf = async (game) => (await request("GET /api/offer/{name}", { name: game })).options;

/** @param {string} game */
const load = async (game) => (await request("GET /api/house-rules/{game}", { game })).options;

/** @param {string} game @param {Chosen} options */
const store = (game, options) =>
  request("PUT /api/house-rules/{game}", { game, body: { options } });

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
