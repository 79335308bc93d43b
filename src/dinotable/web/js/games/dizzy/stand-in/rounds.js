/** The stand-in's round: place the movers, aim and wind, watch the run, put back the fallen. */

import { post } from "../../../kit/api.js";
import { iconButton, wordButton } from "../../../kit/controls.js";
import { ask } from "../../../kit/dialog.js";
import { fill, h, picture } from "../../../kit/dom.js";
import { speak } from "../../../kit/speech.js";
import { say } from "../../../kit/texts.js";
import { offerPrints } from "./placing.js";
import { inWords, listFalls, markFalls } from "./verdict.js";

/**
 * @param {import("../../../table/tabletop.js").Tabletop} table
 * @param {import("./lineup.js").Lineup} lineup
 * @param {string} runs The address at which the toy runs.
 * @param {AbortSignal} signal
 */
export function playRounds(table, lineup, runs, signal) {
  const { panel, stage, motion } = table;
  const display = /** @type {import("../types.js").Display} */ (table.display);
  const { cave } = /** @type {import("../types.js").Layout} */ (table.description.layout);
  const { movers } = display;
  let leaving = new AbortController();

  /** @param {string} phase @param {HTMLElement[]} tools */
  function enter(phase, ...tools) {
    leaving.abort();
    leaving = new AbortController();
    table.withdraw();
    motion.resume();
    fill(panel.things);
    fill(panel.tools, ...tools);
    table.element.dataset.phase = phase;
  }

  function place() {
    if (signal.aborted) return;
    enter("place");
    display.toy.leave();
    const refresh = offerPrints(table, movers, lineup, leaving.signal);
    async function clear() {
      if (!(await ask("delete", say("stand_in.clear_question")))) return;
      lineup.clear();
      refresh();
    }
    stage.survey([cave.at]);
    fill(panel.things, tips());
    table.instruct(
      say("stand_in.place"),
      iconButton("delete", say("stand_in.clear"), clear),
      wordButton("dizzy", say("stand_in.fetch"), aim, { class: "fetch lure" }),
    );
  }

  function aim() {
    enter("aim", iconButton("back", say("stand_in.to_movers"), place));
    display.offer({ next: "aim" }, {}, run);
  }

  async function run() {
    const { degrees } = display.toy;
    enter(
      "showing",
      iconButton("skip", say("table.skip"), () => motion.skip()),
    );
    const { falls, film } = await post(runs, { places: lineup.places, degrees }).catch((error) => {
      if (!signal.aborted) aim();
      throw error;
    });
    lineup.knockOver(falls);
    table.narrate(say("dizzy.runs"));
    await display.toy.run(film, movers);
    if (!signal.aborted) judge();
  }

  function judge() {
    const { falls } = lineup;
    enter("verdict");
    movers.show(lineup.everybody);
    const marks = markFalls(table, movers, falls);
    leaving.signal.addEventListener("abort", () => marks.remove());
    const headline = say(falls.length ? "stand_in.go_back" : "dizzy.missed");
    const details = falls.map(inWords).join(" ");
    if (!falls.length) motion.sound("safe");
    fill(panel.things, falls.length ? listFalls(falls) : picture("cheer", "unhurt"));
    table.instruct(headline, wordButton("yes", say("stand_in.done"), putBack, { class: "lure" }));
    table.note(details);
    speak(`${headline} ${details}`);
  }

  async function putBack() {
    const falls = [...lineup.falls];
    enter("showing");
    lineup.takeOffFallen();
    await Promise.all(falls.map((fall) => display.animate({ type: "fell", ...fall })));
    place();
  }

  addEventListener("keydown", ({ key }) => key === "Escape" && motion.skip(), { signal });
  signal.addEventListener("abort", () => leaving.abort());
  if (lineup.falls.length) judge();
  else place();
}

const tips = () =>
  h(
    "ul",
    { class: "tips" },
    h("li", {}, picture("stack"), say("stand_in.how_to_stack")),
    h("li", {}, picture("hand"), say("stand_in.how_to_move")),
    h("li", { class: "keys" }, say("stand_in.keys")),
  );
