/** Shows that the application is working on something, and why it failed. */

import { Refusal } from "../../kit/api.js";
import { fill, h, picture } from "../../kit/dom.js";
import { explain } from "../../kit/texts.js";

/**
 * Shows in `place` that it is going on, and why it failed if it does.
 * @template Result
 * @param {HTMLElement} place
 * @param {string} words
 * @param {Promise<Result>} work
 */
export async function awaitIn(place, words, work) {
  fill(place, h("p", { class: "working", role: "status" }, picture("dice"), words));
  try {
    const result = await work;
    fill(place);
    return result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(place, h("p", { class: "caution", role: "alert" }, explain(error.reason)));
    return undefined;
  }
}
