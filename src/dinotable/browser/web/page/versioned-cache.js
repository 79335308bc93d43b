/** Caches for what the site's code has made, which no other version of it may use. */

/** This module is bundled into scripts that lie one folder down. */
const SITE = new URL("../", import.meta.url);

/**
 * Opens this version's cache, and deletes those of other versions.
 * @param {string} purpose
 * @returns {Promise<Cache | undefined>} There is none where storage is forbidden.
 */
export async function versionedCache(purpose) {
  const prefix = `${purpose} ${SITE.pathname} `;
  try {
    const name = prefix + (await (await fetch(new URL("python/version.txt", SITE))).text());
    for (const other of await caches.keys())
      if (other.startsWith(prefix) && other !== name) await caches.delete(other);
    return await caches.open(name);
  } catch {
    return undefined;
  }
}

/** @param {Cache | undefined} cache */
export async function emptyCache(cache) {
  for (const request of (await cache?.keys()) ?? []) await cache?.delete(request);
}
