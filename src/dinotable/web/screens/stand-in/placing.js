/** Copying the real board: movers are tapped onto prints, dragged, or moved with keys. */

import { iconButton } from "../../kit/controls.js";
import { ask } from "../../kit/dialog.js";
import { fill, h, picture } from "../../kit/dom.js";
import { playSound } from "../../kit/sound.js";
import { say } from "../../kit/texts.js";
import { allowDragging } from "./dragging.js";
import { heightChoice } from "./heights.js";
import { TALLEST_STACK } from "./lineup.js";
import { chosenRing } from "./prints.js";
/** @import { Lineup, Print } from "./lineup.js" */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/**
 * @param {import("../../table/tabletop.js").Tabletop} table
 * @param {import("../../games/dizzy/movers.js").Movers} movers
 * @param {Lineup} lineup
 * @param {() => void} cleared
 * @param {AbortSignal} signal Ends it.
 * @returns {{guide: HTMLElement, buttons: HTMLElement[]}} What belongs beside the board.
 */
export function offerPrints(table, movers, lineup, cleared, signal) {
  const { stage } = table;
  const prints = Object.keys(lineup.places).flatMap((colour) =>
    Array.from({ length: movers.caveOf(colour) - 1 }, (_, i) => ({ colour, place: i + 1 })),
  );
  /** For each colour, the one print at which Tab stops. */
  const stops = Object.fromEntries(Object.keys(lineup.places).map((colour) => [colour, 1]));
  /** @type {HTMLElement[]} */
  let buttons = [];
  /** @type {Print | undefined} */
  let chosen;
  /** @type {Element | undefined} */
  let ring;
  const guide = h("div", { class: "guide" });
  const undo = iconButton("undo", say("stand_in.undo"), () => step("undo"));
  const redo = iconButton("redo", say("stand_in.redo"), () => step("redo"));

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
        tap: () => stack(print, lineup.heightAt(print) || 1),
      })),
    );
    buttons = /** @type {HTMLElement[]} */ ([...stage.world.querySelectorAll(".target")]);
    if (before) focus(before);
    else markStops();
    showChosen();
    undo.ariaDisabled = String(!lineup.canUndo);
    redo.ariaDisabled = String(!lineup.canRedo);
  }

  function showChosen() {
    const [print, hadFocus] = [chosen, guide.contains(document.activeElement)];
    ring?.remove();
    if (!print) return fill(guide, tips(), keys());
    ring = chosenRing(movers.pointOf(print.colour, print.place), table.description.layout.piece);
    stage.ground.prepend(ring);
    const heights = heightChoice(lineup, print, (height) => stack(print, height));
    fill(guide, heights, keys());
    if (hadFocus) heights.querySelectorAll("button")[lineup.heightAt(print)].focus();
  }

  /** @param {Print} print @param {number} height */
  function stack(print, height) {
    const { colour, place } = print;
    if (height > lineup.tallestAt(print))
      return table.refuse({ code: "stand_in_all_out", values: { colour } }, `mover-${colour}`);
    lineup.stack(print, height);
    chosen = print;
    playSound(height > 1 ? "stack" : "tap");
    show();
    table.note(describe(print));
    movers.on(colour, place).at(-1)?.piece.bounce(table.motion);
  }

  /** @param {Print} from @param {number} place */
  function move(from, place) {
    const hasMoved = lineup.move(from, place);
    chosen = hasMoved && lineup.has({ ...from, place }) ? { ...from, place } : undefined;
    if (hasMoved) playSound("hop");
    else table.refuse({ code: "stand_in_stack", values: { limit: TALLEST_STACK } }, "stack");
    show();
    return hasMoved;
  }

  /** @param {"undo" | "redo"} way */
  function step(way) {
    const before = prints.map(describe);
    lineup[way]();
    const changed = prints.filter((print, i) => describe(print) !== before[i]);
    if (!changed.length) return;
    chosen = changed.find((print) => lineup.heightAt(print)) ?? changed[0];
    playSound("hop");
    show();
    table.note(changed.map(describe).join(" "));
  }

  async function clear() {
    if (!(await ask("delete", say("stand_in.clear_question")))) return;
    lineup.clear();
    chosen = undefined;
    show();
    cleared();
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const print = focused();
    if (!print || event.ctrlKey || event.altKey || event.metaKey) return;
    const pips = /^[1-9]$/.test(event.key) ? Number(event.key) : 0;
    const goal = { ...print, place: print.place + (KEY_STEPS[event.key] ?? pips) };
    if (event.key === "Delete" || event.key === "Backspace") move(print, 0);
    else if (event.key === "Enter") stack(print, (lineup.heightAt(print) % TALLEST_STACK) + 1);
    else if (goal.place === print.place) return;
    else if ((!pips || move(print, goal.place)) && lineup.has(goal)) focus(goal);
    event.preventDefault();
  }

  stage.element.addEventListener("keydown", keydown, { signal });
  allowDragging(stage, movers, move, signal);
  signal.addEventListener("abort", () => ring?.remove());
  show();
  return { guide, buttons: [undo, redo, iconButton("delete", say("stand_in.clear"), clear)] };
}

const keys = () => h("p", { class: "tips by-key" }, say("stand_in.keys"));

const tips = () =>
  h(
    "ul",
    { class: "tips" },
    h("li", {}, picture("stack"), say("stand_in.how_to_stack")),
    h("li", {}, picture("hand"), say("stand_in.how_to_move")),
  );
