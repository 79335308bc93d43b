/** A position of Rallye in words, a line for each thing, the most pressing first. */

import { recall } from "../../kit/preferences.js";
import { listOf, say } from "../../kit/texts.js";
import { loadInWords } from "./gear.js";
import { outcomeOf, RESEARCHERS } from "./types.js";
/** @import { RallyePrompt, RallyeView } from "../../platform/contract.js" */
/** @import { Danger, Name } from "./types.js" */

/**
 * @param {RallyeView} view
 * @param {string[]} trail
 * @param {RallyePrompt} [prompt] While this screen chooses a card.
 */
export function describe(view, trail, prompt) {
  const ahead = trail.slice(view.spino);
  const nests = Object.keys(view.tokens);
  const lines = [
    view.number && say("table.to_play", { numbers: view.number }),
    say("rallye.open_cards", { cards: listOf(view.open.map((card) => say(`name.${card}`))) }),
    aboutSpino(view, ahead),
    ...(recall("danger", true) && !view.result ? aboutDanger(view, trail, prompt) : []),
    ...RESEARCHERS.map((name) => aboutResearcher(view, name, ahead)),
    say("position.waiting", { count: nests.length }),
    ...nests
      .sort((one, other) => Math.min(...view.distances[one]) - Math.min(...view.distances[other]))
      .map((nest) => aboutDinosaur(view, nest, ahead)),
  ];
  return lines.filter(Boolean).join("\n");
}

/**
 * @param {RallyeView} view
 * @param {string[]} ahead
 */
function aboutSpino(view, ahead) {
  const prey = ahead.map(
    (field) => RESEARCHERS.find((name) => view[name].at === field) ?? view.tokens[field],
  );
  const first = prey.findIndex(Boolean);
  const way =
    first < 0
      ? say("position.way_clear")
      : say("position.first_in_way", { name: prey[first], at: ahead[first], steps: first + 1 });
  const left = outcomeOf(view.result)?.cause === "station" ? 0 : ahead.length + 1;
  return `${say("rallye.spino_standing", { left })} ${way}`;
}

/**
 * @param {RallyeView} view
 * @param {string[]} trail
 * @param {RallyePrompt} [prompt]
 */
function aboutDanger(view, trail, prompt) {
  const fieldsOf = (/** @type {Danger} */ danger) =>
    danger.map(([step]) => trail[step - 1]).filter(Boolean);
  const reach = view.danger.length && say("position.reach", { steps: view.danger.length });
  if (!prompt) return [reach];
  const risks = Object.entries(prompt.cards).flatMap(([card, { drivers = [], danger = [] }]) =>
    drivers.flatMap((name) => {
      const goals = fieldsOf(danger).filter((at) => prompt.drivers[name].fields.includes(at));
      return goals.length ? say("position.risky_goals", { card, name, goals: listOf(goals) }) : [];
    }),
  );
  return [reach, ...(risks.length ? risks : [say("position.safe_goals")])];
}

/**
 * @param {RallyeView} view
 * @param {Name} name
 * @param {string[]} ahead
 */
function aboutResearcher(view, name, ahead) {
  const { at, load } = view[name];
  const steps = view.distances.station[RESEARCHERS.indexOf(name)];
  const where = say(at === "station" ? "position.at_home" : "position.away", { name, at, steps });
  const room = view.trailers[name].length - load.length;
  const trailer = say("position.trailer", { load: loadInWords(load), room });
  return `${where}${inHisWay(at, ahead)} ${trailer}`;
}

/**
 * @param {RallyeView} view
 * @param {string} nest
 * @param {string[]} ahead
 */
function aboutDinosaur(view, nest, ahead) {
  const steps = RESEARCHERS.map((name, i) => `${say(`name.${name}`)} ${view.distances[nest][i]}`);
  const values = { species: view.tokens[nest], nest, steps: steps.join(", ") };
  return say("position.dinosaur", values) + inHisWay(nest, ahead);
}

/**
 * @param {string} field
 * @param {string[]} ahead
 */
function inHisWay(field, ahead) {
  const steps = ahead.indexOf(field) + 1;
  return steps ? ` ${say("position.in_his_way", { steps })}` : "";
}
