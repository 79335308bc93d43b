/** Shown in place of a screen that could not be loaded. */

import { OFFLINE, Refusal } from "../kit/api.js";
import { heading, wordButton } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { explain, hasTexts, say } from "../kit/texts.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showTrouble(root, error) {
  if (!(error instanceof Refusal)) console.error(error);
  const reload = () => location.reload();
  if (!hasTexts()) return fill(root, h("button", { class: "button main", click: reload }, "↻"));
  const reason = error instanceof Refusal ? error.reason : OFFLINE;
  fill(
    root,
    h(
      "div",
      { class: "sheet" },
      heading(say("page.trouble")),
      h("p", { class: "box", role: "alert" }, explain(reason)),
      h("div", { class: "row" }, wordButton("again", say("page.try_again"), reload)),
    ),
  );
}
