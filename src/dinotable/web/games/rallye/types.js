/** Rallye's part of what the server sends. */

/**
 * @typedef {import("../../table/types.js").Point} Point
 * @typedef {import("../../kit/api.js").Reason} Reason
 * @typedef {{width: number, sprites: Record<string, string>, places: Record<string, Point[]>}} Paddock For each species, in the order of arrival.
 * @typedef {{at: Point, radius: number, parking: Point[], herd: Paddock}} Station
 * @typedef {import("../../table/types.js").Layout & Offsets & {fields: Record<string, Point>, trail: string[], lair: Point, station: Station}} Layout
 * @typedef {"maxx" | "luis" | "flynn"} Name
 * @typedef {[step: number, chance: number][]} Danger
 */

/**
 * @typedef {object} Offsets Sizes and distances, in pieces.
 * @property {{token: number, jeep: number, spino: number}} scale
 * @property {{trail: number, lair: number}} rise Of the Spinosaurus above its spot.
 * @property {{alone: Point, sharing: Point[]}} jeeps From the middle of a field.
 * @property {{radius: number, gap: number}} alarm
 */

/**
 * @typedef {object} RallyeView
 * @property {number} spino
 * @property {Record<string, string>} tokens
 * @property {string[]} open
 * @property {Record<Name, string>} trailers Each one's slots.
 * @property {number | null} number
 * @property {Danger} danger
 * @property {Record<string, number[]>} distances To the station and each dinosaur, by researcher.
 * @property {string} herd The species of each dinosaur that stands in the station.
 * @typedef {import("../../table/types.js").View & RallyeView & Record<Name, {at: string, load: string}>} View
 */

/**
 * @typedef {{drivers?: Name[], stomps?: number, warning?: Reason, danger?: Danger, refused?: Reason}} Card
 * @typedef {{fields: string[], routes: string[], fits: string[], refused: Record<string, Reason>}} Driver
 * A route gives its steps as indices into `fields`, with a star where a token may be taken.
 * @typedef {{cards: Record<string, Card>, drivers: Record<string, Driver>}} Prompt
 */

/** @type {Name[]} */
export const RESEARCHERS = ["maxx", "luis", "flynn"];
export const CARDS = [...RESEARCHERS, "joker", "spino"];
