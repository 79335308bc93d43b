/** Copying the real board: movers are tapped onto prints, dragged, or moved with keys. */

import { playSound } from "../../../kit/sound.js";
import { say } from "../../../kit/texts.js";
import { allowDragging } from "./dragging.js";
import { TALLEST_STACK } from "./lineup.js";

/** @typedef {import("./lineup.js").Print} Print */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/**
 * @param {import("../../../table/tabletop.js").Tabletop} table
 * @param {import("../movers.js").Movers} movers
 * @param {import("./lineup.js").Lineup} lineup
 * @param {AbortSignal} signal Ends it.
 * @returns {() => void} Shows the line-up afresh.
 */
export function offerPrints(table, movers, lineup, signal) {
  const { stage } = table;
  const prints = Object.keys(lineup.places).flatMap((colour) =>
    Array.from({ length: movers.caveOf(colour) - 1 }, (_, i) => ({ colour, place: i + 1 })),
  );
  /** For each colour, the one print at which Tab stops. */
  const stops = Object.fromEntries(Object.keys(lineup.places).map((colour) => [colour, 1]));
  /** @type {HTMLElement[]} */
  let buttons = [];

  /** @param {Print} print */
  const describe = (print) => say("stand_in.print", { ...print, count: lineup.heightAt(print) });
  const focused = () => prints[buttons.findIndex((button) => button === document.activeElement)];

  /** @param {Print} print */
  function focus({ colour, place }) {
    stops[colour] = place;
    markStops();
    const index = prints.findIndex((each) => each.colour === colour && each.place === place);
    buttons[index].focus({ preventScroll: true });
  }

  function markStops() {
    prints.forEach(({ colour, place }, i) => (buttons[i].tabIndex = stops[colour] - place && -1));
  }

  function show() {
    const before = focused();
    movers.show(lineup.everybody);
    stage.offer(
      prints.map((print) => ({
        at: movers.pointOf(print.colour, print.place),
        parts: movers.on(print.colour, print.place).map(({ piece }) => piece.at),
        name: `${print.colour} ${print.place}`,
        kind: "unmarked",
        label: describe(print),
        tap: () => tap(print),
      })),
    );
    buttons = /** @type {HTMLElement[]} */ ([...stage.world.querySelectorAll(".target")]);
    if (before) focus(before);
    else markStops();
  }

  /** @param {Print} print */
  function tap(print) {
    const { colour, place } = print;
    if (!lineup.cycle(print))
      return table.refuse({ code: "stand_in_all_out", values: { colour } }, `mover-${colour}`);
    playSound(lineup.heightAt(print) > 1 ? "stack" : "tap");
    show();
    table.note(describe(print));
    movers.on(colour, place).at(-1)?.piece.bounce(table.motion);
  }

  /** @param {Print} from @param {number} place */
  function move(from, place) {
    const hasMoved = lineup.move(from, place);
    if (hasMoved) playSound("hop");
    else table.refuse({ code: "stand_in_stack", values: { limit: TALLEST_STACK } }, "stack");
    show();
    return hasMoved;
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const print = focused();
    if (!print || event.ctrlKey || event.altKey || event.metaKey) return;
    const pips = /^[1-9]$/.test(event.key) ? Number(event.key) : 0;
    const goal = { ...print, place: print.place + (KEY_STEPS[event.key] ?? pips) };
    if (event.key === "Delete" || event.key === "Backspace") move(print, 0);
    else if (goal.place === print.place) return;
    else if ((!pips || move(print, goal.place)) && lineup.has(goal)) focus(goal);
    event.preventDefault();
  }

  stage.element.addEventListener("keydown", keydown, { signal });
  allowDragging(stage, movers, move, signal);
  show();
  return show;
}
