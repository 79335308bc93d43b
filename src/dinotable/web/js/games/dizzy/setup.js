/** Dizzy's part of the set-up screen. */

import { choices, toggle, wordButton } from "../../kit/controls.js";
import { say } from "../../kit/texts.js";

/** @type {import("../../table/types.js").Setup} */
export const setup = {
  fewestSeats: 2,
  seatsInARow: false,
  usualPlayers: (seats) => ({ [seats[0]]: "person", [seats[seats.length >> 1]]: "careful" }),
  optionsFor: (seats) => ({ colours: seats.map((seat) => seat.replace("mover-", "")) }),

  controls({ options, settings }, changed) {
    /** @param {Record<string, any>} where @param {string} key */
    const set = (where, key) => (/** @type {unknown} */ value) => {
      where[key] = value;
      changed();
    };
    const counts = [2, 3, 4, 5].map((value) => ({ value, label: String(value) }));
    const more = [
      choices(say("option.movers"), counts, options.movers ?? 5, set(options, "movers")),
      toggle("podium", say("option.play_on"), !!options.play_on, set(options, "play_on")),
      toggle("stack", say("option.relock"), !!options.relock, set(options, "relock")),
      toggle("gentle", say("option.gentle"), settings.gentle ?? true, set(settings, "gentle")),
      wordButton("key", say("stand_in.entry"), "#/stand-in"),
    ];
    return { main: [], more };
  },
};
