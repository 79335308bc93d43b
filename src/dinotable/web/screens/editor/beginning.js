/** The ways to begin a board: from nothing, from a photo, or from a surprise. */

import { request } from "../../kit/api.js";
import { choices, wordButton } from "../../kit/controls.js";
import { openDialog, whileOpen } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { fileButton } from "../../kit/files.js";
import { goTo } from "../../kit/navigation.js";
import { say } from "../../kit/texts.js";
import { traceFrom } from "./corners.js";
import { SKETCHERS } from "./games/index.js";
import { awaitIn } from "./waiting.js";
/** @import { Surprise } from "../../platform/contract.js" */

/** @type {{value: Surprise["length"], sprite: string}[]} */
const LENGTHS = [
  { value: "short", sprite: "speed-fast" },
  { value: "medium", sprite: "speed-normal" },
  { value: "long", sprite: "speed-slow" },
];

/** @param {{id: string}} board */
export const edit = ({ id }) => goTo(`#/edit/${id}`);

/** @param {string} game */
export function waysToBegin(game) {
  const trace = (/** @type {File} */ file) => traceFrom(game, file);
  return [
    wordButton("pencil", say("boards.draw"), () => edit({ id: `new/${game}` })),
    ...fileButton("camera", say("boards.photo"), trace, "image/*,.heic,.heif"),
    wordButton("dice", say("boards.surprise"), () => openSurprise(game)),
  ];
}

/** @param {string} game */
function openSurprise(game) {
  const rates = Object.entries(SKETCHERS[game].winRates ?? {}).map(([name, value], i) => ({
    value,
    label: say(`boards.${name}`),
    sprite: `level-${i + 1}`,
  }));
  const lengths = LENGTHS.map(({ value, sprite }) => ({
    value,
    label: say(`boards.${value}`),
    sprite,
  }));
  /** @type {Surprise} */
  const wanted = { game, length: "medium", win_rate: rates[1]?.value };
  const place = h("div");

  async function invent() {
    const asked = request("POST /api/surprises", { body: wanted, signal: whileOpen(dialog) });
    const made = await awaitIn(place, say("boards.inventing"), asked);
    if (made && dialog.open) goTo(`#/edit/${made.id}/look`);
  }

  const dialog = openDialog(
    "dice",
    say("boards.surprise"),
    choices(say("boards.length"), lengths, wanted.length, (length) => (wanted.length = length)),
    rates.length > 0 &&
      choices(say("boards.difficulty"), rates, wanted.win_rate, (rate) => (wanted.win_rate = rate)),
    wordButton("star", say("boards.invent"), invent, { class: "main" }),
    place,
  );
  dialog.classList.add("surprise");
}
