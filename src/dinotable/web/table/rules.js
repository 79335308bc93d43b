/** A game's rules, to be read aloud. */

import { request } from "../kit/api.js";
import { iconButton } from "../kit/controls.js";
import { h, picture } from "../kit/dom.js";
import { language, say } from "../kit/texts.js";
/** @import { Section } from "../platform/contract.js" */

/**
 * The rules as one element, which fits a screen or a dialog.
 * @param {string} game
 * @returns {Promise<HTMLElement>}
 */
export async function rulesOf(game) {
  const sections = await request("GET /api/rules/{game}/{language}", {
    game,
    language: language(),
  });
  const chapters = sections.map(chapter);
  const jumps = sections.map((section, index) =>
    iconButton(section.picture, section.heading, () => turnTo(chapters[index])),
  );
  const contents = h("nav", { class: "row", "aria-label": say("rules.contents") }, ...jumps);
  const legend = h("p", { class: "quiet" }, rulingMark(), " ", say("rules.about_rulings"));
  const front = h("div", { class: "rules-front" }, picture(`cover-${game}`), contents, legend);
  return h("article", { class: "rules" }, front, ...chapters);
}

/** @param {Section} section */
function chapter(section) {
  const paragraphs = section.paragraphs.map(({ text, ruling }) =>
    ruling ? h("p", { class: "rules-ruling" }, rulingMark(), " ", text) : h("p", {}, text),
  );
  return h(
    "section",
    { class: "box", tabindex: -1 },
    h("div", { class: "rules-picture" }, picture(section.picture)),
    h("h2", {}, section.heading),
    h("div", { class: "rules-text" }, ...paragraphs),
  );
}

function rulingMark() {
  return h("strong", { class: "rules-mark" }, say("rules.ruling"));
}

/** @param {HTMLElement} part */
function turnTo(part) {
  part.focus({ preventScroll: true });
  part.scrollIntoView();
}
