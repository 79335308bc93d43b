/** Making elements. Strings always become text, never markup. */

import { platform } from "../platform/platform.js";
import { requestFile } from "./api.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function listens to the event of that name.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * Replaces an element's children, leaving out the falsy ones.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(
    ...children.filter((child) => !!child).map((c) => /** @type {Node} */ (c)),
  );
}

/**
 * One of the sprites, as decoration: whatever holds it carries the words.
 * @param {string} name
 * @param {string} [classes]
 */
export function picture(name, classes = "") {
  const attributes = { class: `picture ${classes}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${name}` }));
}

/**
 * An `<img>` of a picture that the application draws, as decoration.
 * @param {string} route
 * @param {Attributes} [attributes]
 */
export function image(route, attributes = {}) {
  const element = h("img", { alt: "", draggable: "false", ...attributes });
  platform.pictureAddress(route).then((address) => (element.src = address));
  return element;
}

/** Puts the sheet of all sprites into the page, once, for `picture` to refer to. */
export async function loadSprites() {
  if (document.querySelector(".sprites")) return;
  const text = await (await requestFile("GET /sprites.svg")).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  // Hidden, it costs nothing when styles are worked out. Clip paths and gradients would not work.
  document.body.append(h("div", { class: "sprites", hidden: true }, sheet));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === undefined || value === null) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  fill(element, ...children);
  return element;
}
