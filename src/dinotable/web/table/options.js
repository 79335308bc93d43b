/** The controls and badges of a game's options, made from the declarations that the app sends. */

import { choices, wordButton, yesOrNo } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { say } from "../kit/texts.js";
import { dieSprite, faceName } from "./tray.js";
/** @import { OptionOnOffer } from "../platform/contract.js" */

/** @typedef {OptionOnOffer["values"][number]} Value */
/** @typedef {Record<string, Value>} Chosen By name. An option that is missing has its default. */

/** @type {(option: OptionOnOffer, chosen: Chosen) => Value} */
const valueOf = (option, chosen) => chosen[option.name] ?? option.default;

/** @type {(options: OptionOnOffer[], chosen: Chosen) => OptionOnOffer[]} */
const changedOf = (options, chosen) =>
  options.filter((option) => valueOf(option, chosen) !== option.default);

/**
 * @param {OptionOnOffer} option
 * @param {Chosen} chosen Takes the new value.
 * @param {() => void} changed
 */
export function optionControl(option, chosen, changed) {
  const [legend, now] = [say(`option.${option.name}`), valueOf(option, chosen)];
  const set = (/** @type {Value} */ value) => {
    chosen[option.name] = value;
    changed();
  };
  if (typeof option.default === "boolean") return yesOrNo(option.picture, legend, !!now, set);
  if (option.least_numbers) return dieControl(option, legend, String(now), set);
  const values = option.values.map((value, i) => ({
    value,
    label: typeof value === "string" ? say(`${option.name}.${value}`) : String(value),
    sprite: option.value_pictures[i],
  }));
  return choices(legend, values, now, set);
}

/**
 * A badge for each option under "More options" that is not at its default.
 * @param {OptionOnOffer[]} options
 * @param {Chosen} chosen
 */
export function variantsOf(options, chosen) {
  return changedOf(options, chosen)
    .filter(({ place }) => place === "more")
    .map(({ name, picture, least_numbers }) => {
      const faces = least_numbers ? [...String(chosen[name])] : undefined;
      const value = faces?.map(faceName).join(", ") ?? chosen[name];
      const label = say(`variant.${name}`, { value });
      return { sprite: picture, label, pictures: faces?.map(dieSprite) };
    });
}

/**
 * The same in a line of words, which is empty if there are none.
 * @param {OptionOnOffer[]} options
 * @param {Chosen} chosen
 */
export const variantsInWords = (options, chosen) =>
  variantsOf(options, chosen)
    .map(({ label }) => label)
    .join("; ");

/**
 * The name of these choices among the measured figures, such as "future/0/2". There is none if
 * an option was changed that the figures do not cover.
 * @param {OptionOnOffer[]} options
 * @param {Chosen} chosen
 * @param {string[]} covered
 */
export function difficultyKey(options, chosen, covered) {
  if (changedOf(options, chosen).some(({ name }) => !covered.includes(name))) return "";
  return options
    .filter(({ name }) => covered.includes(name))
    .map((option) => valueOf(option, chosen))
    .map((value) => (typeof value === "boolean" ? Number(value) : value))
    .join("/");
}

/**
 * @param {OptionOnOffer} option
 * @param {string} legend
 * @param {string} die
 * @param {(die: string) => void} changed Hears the faces in ascending order.
 */
function dieControl(option, legend, die, changed) {
  const element = h("div", { class: "die-control" });
  const allowed = option.values.map(String);
  let faces = [...die];
  let side = faces.length - 1;

  const withFace = (/** @type {string} */ face) => faces.map((old, i) => (i === side ? face : old));
  const isPlayable = (/** @type {string[]} */ six) =>
    new Set(six.filter(Number)).size >= option.least_numbers;

  /** @param {string[]} six */
  function set(six) {
    faces = six;
    changed([...faces].sort().join(""));
    show();
  }

  function show() {
    const controls = () => [...element.querySelectorAll("input, button")];
    const focused = controls().findIndex((each) => each === document.activeElement);
    const sides = faces.map((face, value) => ({
      value,
      label: say("die.side", { side: value + 1, face: faceName(face) }),
      sprite: dieSprite(face),
    }));
    const offered = allowed.map((value) => ({
      value,
      label: faceName(value),
      sprite: dieSprite(value),
    }));
    const palette = choices(say("die.shows"), offered, faces[side], (face) => set(withFace(face)));
    const inputs = [...palette.querySelectorAll("input")];
    inputs.forEach((input, i) => (input.disabled = !isPlayable(withFace(allowed[i]))));
    const needs = say("die.needs", { least: option.least_numbers });
    const dinosaurs = faces.filter((face) => !Number(face));
    fill(
      element,
      choices(legend, sides, side, (chosen) => ((side = chosen), show())),
      palette,
      wordButton("rules", say("die.usual"), () => set([...String(option.default)])),
      h("p", { class: "quiet" }, inputs.some(({ disabled }) => disabled) && needs),
      dinosaurs.length > 1 && h("p", { class: "caution" }, say(`die.many_${dinosaurs[0]}`)),
    );
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus();
  }

  show();
  return element;
}
