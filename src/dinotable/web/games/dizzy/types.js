/** Dizzy's part of what the server sends. */

/**
 * @typedef {import("../../table/types.js").Point} Point
 * @typedef {{start: Point, camp: Point[], prints: Point[], home: Point[]}} Path
 * @typedef {{rise: {foot: number, level: number}, scale: {print: number, cave: number}}} Offsets In mover widths.
 * @typedef {import("../../table/types.js").Layout & Offsets & {cave: {at: Point, radius: number}, paths: Record<string, Path>}} Layout
 */

/**
 * @typedef {object} DizzyView
 * @property {Record<string, number[]>} places
 * @property {number[]} numbers Those that are still to be played.
 * @property {number} runs
 * @property {number} dice How many are rolled next.
 * @property {string[]} ranking
 * @property {Record<string, number> | null} rollOff
 * @typedef {import("../../table/types.js").View & DizzyView} View
 */

/**
 * @typedef {{origin: number, goal: number, pips: number, move?: string, refused?: import("../../kit/api.js").Reason}} Advance
 * @typedef {{colour: string, advances: Advance[]}} Prompt
 * @typedef {{pile: number, level: number, fell_at: number | null, track: [number, number, number][]}} Disc
 * @typedef {{fps: number, toy: [number, number, number][], discs: Disc[], piles: [string, number][]}} Film
 */

/** @typedef {import("../../table/types.js").Display & {movers: import("./movers.js").Movers, toy: import("./toy.js").Toy}} Display */

export {};
