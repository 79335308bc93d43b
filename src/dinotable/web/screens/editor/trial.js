/** The dialog in which computer players try out a board, and their results are shown. */

import { post } from "../../kit/api.js";
import { openDialog, whileOpen } from "../../kit/dialog.js";
import { fill, h, picture } from "../../kit/dom.js";
import { houseRulesOf } from "../../kit/house-rules.js";
import { language, say } from "../../kit/texts.js";
import { variantsInWords } from "../../table/options.js";
import { awaitIn } from "./waiting.js";

/**
 * @typedef {{picture: string, label: string, share: number, words: string}} Bar
 * @typedef {{verdict: string, bars: Bar[], facts: {picture: string, words: string}[], map: string, map_words: string}} Trial
 */

/**
 * @param {string} board The board's address.
 * @param {string} game
 */
export async function openTrial(board, game) {
  const { offered, chosen } = await houseRulesOf(game);
  const query = new URLSearchParams({ language: language(), options: JSON.stringify(chosen) });
  const place = h("div", { class: "trial" });
  const dialog = openDialog("chart", say("edit.test"), place);
  const asked = post(`${board}/trial?${query}`, {}, whileOpen(dialog));
  /** @type {Trial | undefined} */
  const trial = await awaitIn(place, say("edit.testing"), asked);
  if (!trial || !dialog.open) return;
  const src = URL.createObjectURL(new Blob([trial.map], { type: "image/svg+xml" }));
  dialog.addEventListener("close", () => URL.revokeObjectURL(src));
  const variants = variantsInWords(offered, chosen);
  if (variants) trial.facts.push({ picture: "rules", words: say("variants.tested", { variants }) });
  const facts = trial.facts.map((fact) => h("p", {}, picture(fact.picture), fact.words));
  const verdict = h("div", { role: "status" }, h("h3", {}, trial.verdict));
  fill(
    place,
    h("div", { class: "figures" }, verdict, ...trial.bars.map(bar), ...facts),
    h(
      "figure",
      {},
      h("img", { src, alt: "" }),
      h("figcaption", { class: "quiet" }, trial.map_words),
    ),
  );
}

/** @param {Bar} bar */
function bar({ picture: sprite, label, share, words }) {
  const filling = h("i");
  filling.style.width = `${100 * share}%`;
  const gauge = h("span", { class: "gauge" }, filling);
  return h(
    "p",
    {},
    picture(sprite),
    h("span", {}, h("b", {}, label), " ", h("span", {}, words), gauge),
  );
}
