/** A board as a PDF for the kitchen table. */

import { request } from "../kit/api.js";
import { choices, wordButton } from "../kit/controls.js";
import { openDialog } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { recall, remember } from "../kit/preferences.js";
import { language, LANGUAGES, say } from "../kit/texts.js";
import { awaitIn } from "./waiting.js";

const PAPERS = [
  { value: "a4", label: "A4" },
  { value: "letter", label: "US Letter" },
];

/**
 * @param {string} board The board's address.
 * @param {string} title
 */
export function openPrinting(board, title) {
  const usualPaper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
  const wish = { paper: recall("paper", usualPaper), language: language() };
  const languages = Object.entries(LANGUAGES).map(([lang, label]) => ({
    value: lang,
    label,
    lang,
  }));
  const place = h("div");
  const closed = new AbortController();

  async function make() {
    remember("paper", wish.paper);
    const asked = request(`${board}/print.pdf?${new URLSearchParams(wish)}`);
    const pdf = await (await awaitIn(place, say("edit.printing"), asked))?.blob();
    if (!pdf) return;
    const address = URL.createObjectURL(pdf);
    closed.signal.addEventListener("abort", () => URL.revokeObjectURL(address));
    // It stays, for browsers that allow a download only straight after a tap.
    const link = wordButton("export", say("edit.save_pdf"), address, { download: `${title}.pdf` });
    fill(place, link);
    link.click();
  }

  const dialog = openDialog(
    "print",
    say("edit.print"),
    h("p", {}, say("edit.print_means")),
    choices(say("edit.paper"), PAPERS, wish.paper, (paper) => (wish.paper = paper)),
    choices(say("settings.language"), languages, wish.language, (code) => (wish.language = code)),
    wordButton("print", say("edit.make_pdf"), make, { class: "main" }),
    place,
  );
  dialog.addEventListener("close", () => closed.abort());
}
