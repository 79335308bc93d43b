/** The one look-up from a game's name to its part of the editor. */

import { dizzy } from "./dizzy.js";
import { rallye } from "./rallye.js";

/** @type {Record<string, import("../types.js").Sketcher<any>>} */
export const SKETCHERS = { dizzy, rallye };
