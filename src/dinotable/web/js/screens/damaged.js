/** The card of a saved game or board that cannot be read. It can only be deleted. */

import { wordButton } from "../kit/controls.js";
import { h, picture } from "../kit/dom.js";
import { say } from "../kit/texts.js";

/**
 * Its picture and its words.
 * @param {string} id
 * @param {string} title
 * @param {string[]} facts Whatever is still known of it.
 */
export function damagedSummary(id, title, facts) {
  return [
    h("div", { class: "shelf-cover unreadable" }, picture("warning")),
    h(
      "div",
      { class: "shelf-about", id: `about-${id}` },
      h("h2", {}, title),
      h("p", {}, say("shelf.damaged_means")),
      ...facts.map((fact) => h("p", { class: "quiet" }, fact)),
    ),
  ];
}

/**
 * @param {string} id
 * @param {HTMLElement[]} summary
 * @param {() => unknown} discard
 */
export function damagedCard(id, summary, discard) {
  const about = { "aria-describedby": `about-${id}` };
  return h(
    "li",
    { class: "box damaged", tabindex: -1 },
    ...summary,
    h("div", { class: "shelf-actions" }, wordButton("delete", say("shelf.delete"), discard, about)),
  );
}
