/**
 * Keeps the latest drawings of boards from one visit to the next, as a browser's cache would keep a
 * server's. Drawing one takes Python about as long as all the rest of opening a game.
 */

import { mayCache } from "./room.js";
import { emptyCache, versionedCache } from "./versioned-cache.js";

const MOST_PICTURES = 30;

const cache = versionedCache("pictures");

/** @param {string} route */
export const keptPicture = async (route) => (await cache)?.match(route);

/**
 * @param {string} route
 * @param {Response} response It is kept only if it says that it may be.
 */
export async function keepPicture(route, response) {
  const kept = await cache;
  if (!kept || !response.headers.get("Cache-Control")?.includes("max-age")) return;
  if (!(await mayCache((await response.clone().blob()).size))) return;
  await kept.put(route, response).catch(() => "There is no room.");
  for (const old of (await kept.keys()).slice(0, -MOST_PICTURES)) await kept.delete(old);
}

/** No drawing, which may show a photo, is to outlast its game or board. */
export const forgetPictures = async () => emptyCache(await cache);
