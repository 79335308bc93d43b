/** A game's rules on a screen of their own. */

import { heading, wordButton } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { say } from "../../kit/texts.js";
import { rulesOf } from "../../table/rules.js";

/**
 * @param {HTMLElement} root
 * @param {string[]} parts
 */
export async function show(root, [game]) {
  const rules = await rulesOf(game);
  // Only set-up leads here. At the table the rules are a dialog.
  const setUp = `#/new/${game}`;
  const title = heading(say("rules.of", { game }), setUp);
  const foot = h("div", { class: "row answers" }, wordButton("back", say("setup.back"), setUp));
  fill(root, h("div", { class: "sheet rules-sheet" }, title, rules, foot));
}
