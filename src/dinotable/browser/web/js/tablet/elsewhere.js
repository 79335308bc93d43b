/** Says that another tab has the games, and offers to take them back. */

import { wordButton } from "../kit/controls.js";
import { h, loadSprites } from "../kit/dom.js";
import { explain, loadTexts, say } from "../kit/texts.js";
import { replaceScreens } from "./progress.js";

/** @param {import("../kit/api.js").Reason} reason */
export async function showElsewhere(reason) {
  await Promise.all([loadTexts(), loadSprites()]);
  const takeBack = () => location.reload();
  const here = wordButton("play", say("elsewhere.play_here"), takeBack, { class: "main" });
  const words = h("p", {}, explain(reason));
  replaceScreens(say("elsewhere.title"), words, h("div", { class: "row" }, here));
}
