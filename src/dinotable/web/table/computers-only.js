/** A game that would play itself asks before it starts. */

import { ask } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { speak } from "../kit/speech.js";
import { say } from "../kit/texts.js";

/** @param {string[]} players For each seat, `person` or a computer player's name. */
export async function mayStartWith(players) {
  if (players.includes("person")) return true;
  const [question, reason] = [say("setup.computers_only"), say("setup.only_watching")];
  speak(`${question} ${reason}`);
  return ask("computer", question, h("p", {}, reason));
}
