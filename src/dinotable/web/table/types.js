/** What the server sends, and what each game gives the table. */

/**
 * @typedef {[number, number]} Point Millimetres on the board.
 * @typedef {import("../kit/api.js").Reason} Reason
 * @typedef {{picture: string, role: "player" | "grown-up" | "guest" | "robot", child?: import("../kit/children.js").Child | null}} Face
 * @typedef {Face & {player: string}} Seat
 * @typedef {{type: string} & Record<string, any>} GameEvent
 * @typedef {{type: string} & Record<string, unknown>} Command
 * @typedef {{next: string, seat: number | null, faces: string[], result: any, tally?: Record<string, number>[]}} View
 * @typedef {{undo: number | null, hint?: string}} Prompt
 * @typedef {{key: string, pictures: string[]}} Topic
 * @typedef {{seq: number, view: View, prompt: Prompt, events: GameEvent[]}} Update
 * @typedef {{size: Point, piece: number, overhang?: number, beyond?: string}} Layout `overhang` is how far pieces reach below the board, and `beyond` is the colour round its picture.
 */

/**
 * What does not change with a move.
 * @typedef {object} Description
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {Record<string, any>} settings
 * @property {Seat[]} seats
 * @property {Layout} layout
 * @property {string} [drawing] The route of the board's picture, where there is no saved game.
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} happy
 * @property {string[]} pictures
 * @property {string} title
 * @property {string} reason
 * @property {HTMLElement} [more]
 */

/**
 * For a game whose rules let the others advise.
 * @typedef {object} Advice
 * @property {(point: (thing: string) => void) => void} offer Let things be pointed at.
 * @property {(thing: string, finger: HTMLElement) => {name: string, remove(): void}} mark
 */

/**
 * One game's things on the table. The shapes of its views and prompts are its own affair.
 * @typedef {object} Display
 * @property {(view: any) => void} show Put everything where it truly is, at once.
 * @property {(event: GameEvent) => Promise<unknown>} animate
 * @property {(view: any, prompt: any, play: (move: string) => void, begun?: string) => void} offer
 * With `begun`, all of that move is chosen already but for its last tap.
 * @property {() => void} withdraw Take back whatever `offer` put out.
 * @property {(view: any) => string} describe The position in words.
 * @property {(view: any) => Verdict} verdict
 * @property {(view: any, prompt: any) => Topic[]} topics What a lesson could explain here.
 * @property {(move: string) => Element | null} nextTap What to tap now, on the way to that move.
 * @property {Advice} [advice]
 */

/**
 * @typedef {object} Plan What set-up has chosen so far.
 * @property {string} board
 * @property {Record<string, string>} players For each seat's picture: who plays it, if anybody.
 * @property {{of: string, placed: Record<string, string>}} [sitters] Whom that child has seated where.
 * @property {Record<string, any>} options
 * @property {Record<string, any>} settings
 */

/** @typedef {{sprite: string, label: string, pictures?: string[]}} Variant `pictures` say it without words. */

/**
 * @typedef {object} Setup
 * @property {number} fewestSeats
 * @property {(faces: Face[]) => string} [whoBegins] In words, where the seats decide it.
 * @property {(settings: Plan["settings"]) => Variant[]} [variants] Badges for unusual settings.
 * @property {(seats: string[]) => Record<string, string>} usualPlayers
 * @property {(settings: Plan["settings"], changed: () => void) => HTMLElement[]} [controls] Beyond the options.
 * @property {string[]} [measuredOptions] Those that the figures of difficulty cover.
 * @property {(seats: string[]) => Record<string, any>} optionsFor
 */

/**
 * @typedef {object} Game
 * @property {string} emblem The sprite that stands for it where there is little room.
 * @property {Setup} setup
 * @property {(table: import("./tabletop.js").Tabletop) => Display} lay
 */

export {};
