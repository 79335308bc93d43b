/** How many movers stand on the chosen print: a button for each height, so a second tap is idle. */

import { control } from "../../kit/controls.js";
import { h, picture } from "../../kit/dom.js";
import { say } from "../../kit/texts.js";
import { TALLEST_STACK } from "./lineup.js";
/** @import { Lineup, Print } from "./lineup.js" */

/**
 * @param {Lineup} lineup
 * @param {Print} print
 * @param {(height: number) => void} choose
 */
export function heightChoice(lineup, print, choose) {
  const buttons = Array.from({ length: TALLEST_STACK + 1 }, (_, count) => {
    const discs = Array.from({ length: count }, () => picture(`mover-${print.colour}`));
    return control(
      () => choose(count),
      {
        "aria-label": say("stand_in.height", { count }),
        "data-tap": `height ${count}`,
        "aria-pressed": count === lineup.heightAt(print),
        "aria-disabled": count > lineup.tallestAt(print),
      },
      h("span", { class: "pile" }, ...(count ? discs : [picture("eraser")])),
      String(count),
    );
  });
  const legend = h("legend", {}, say("stand_in.how_many", print));
  return h("fieldset", { class: "heights" }, legend, h("div", {}, ...buttons));
}
