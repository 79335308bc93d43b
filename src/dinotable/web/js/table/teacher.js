/** Explains a hint, and in a lesson each thing when it first comes up. */

import { h, picture } from "../kit/dom.js";
import { speak } from "../kit/speech.js";
import { say } from "../kit/texts.js";

export class Teacher {
  /** @type {Set<string>} */
  #told = new Set();
  /** @type {HTMLElement | undefined} */
  #bubble;
  #table;

  /** @param {import("./tabletop.js").Tabletop} table */
  constructor(table) {
    this.#table = table;
    table.element.addEventListener("pointerdown", () => this.withdraw());
  }

  /**
   * @param {import("./types.js").View} view
   * @param {import("./types.js").Prompt} prompt
   */
  explain(view, prompt) {
    const table = this.#table;
    const topic = table.display.topics(view, prompt).find(({ key }) => !this.#told.has(key));
    if (!topic) return;
    this.#told.add(topic.key);
    this.tell(topic.pictures, say(topic.key));
  }

  /**
   * Words and pictures over the board. Taps go through them.
   * @param {string[]} pictures
   * @param {string} text
   * @param {string} [aside] Written, but not spoken.
   */
  tell(pictures, text, aside) {
    const strip = h("div", { class: "strip" }, ...pictures.map((sprite) => picture(sprite)));
    const words = h("p", {}, text, aside && h("small", { class: "quiet" }, ` ${aside}`));
    this.withdraw();
    this.#bubble = h("div", { class: "bubble box" }, strip, words);
    this.#table.note(text);
    speak(text);
    queueMicrotask(() => this.#bubble && placeBubble(this.#table, this.#bubble));
  }

  withdraw() {
    this.#bubble?.remove();
    this.#bubble = undefined;
  }
}

/**
 * At the top or at the bottom, wherever it hides less. The move being shown outweighs all else.
 * @param {import("./tabletop.js").Tabletop} table
 * @param {HTMLElement} bubble
 */
function placeBubble({ stage }, bubble) {
  const things = [...stage.element.querySelectorAll(".target, .piece:not([hidden])")];
  const weight = (/** @type {Element} */ thing) =>
    thing.matches(".chosen, :has(.pointer)") ? things.length : 1;
  const hidden = () => {
    const { top, bottom } = bubble.getBoundingClientRect();
    return things.reduce((sum, thing) => {
      const box = thing.getBoundingClientRect();
      return box.bottom > top && box.top < bottom ? sum + weight(thing) : sum;
    }, 0);
  };
  stage.element.append(bubble);
  const above = hidden();
  bubble.classList.add("low");
  bubble.classList.toggle("low", hidden() < above);
}
