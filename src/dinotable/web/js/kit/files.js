/** Choosing a file, and being told why it was refused. */

import { wordButton } from "./controls.js";
import { h, picture } from "./dom.js";
import { explain, say } from "./texts.js";

/**
 * @param {string} sprite
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} chosen
 * @param {string} [accept] Best left out: tablets grey out the files of an ending that they do not know.
 */
export function fileButton(sprite, label, chosen, accept) {
  const input = h("input", { type: "file", hidden: true, accept });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    input.value = ""; // so that the same file, once mended, can be chosen again
    if (file) await chosen(file);
  });
  return [wordButton(sprite, label, () => input.click(), { class: "file" }), input];
}

/**
 * It stays, unlike a notice: the reason names a line that someone may want to look up.
 * @param {File} file
 * @param {import("./api.js").Refusal} refusal
 */
export function refusedFile(file, { reason }) {
  const what = h("strong", {}, say("shelf.not_imported", { file: file.name }));
  return h("div", { class: "box" }, picture("warning"), h("p", {}, what, " ", explain(reason)));
}
