/** The files of the site's `python/` folder. They stay packed on the device, to take little room. */

import { download } from "./download.js";

export const FOLDER = new URL("../python/", import.meta.url).href;

/** @param {string} name */
export const pythonFile = async (name) => (await download(FOLDER, name)).blob();

/** @param {Blob} packed In gzip's format. */
export const unpacked = (packed) => madeInWorker("unpacking.js", packed);

/**
 * What a worker of its own answers. Ending it frees all else that the work took.
 * @param {string} script
 * @param {Blob} [given]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export function madeInWorker(script, given) {
  const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
  worker.postMessage(given);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.failure ? reject(data.failure) : resolve(data.content));
    worker.onerror = (event) => (event.preventDefault(), reject(event.message));
  }).finally(() => worker.terminate());
}

/**
 * Frees buffers at once, by sending them where nobody listens. After `transfer` or
 * `structuredClone`, Chromium may keep them until a garbage collection, which seldom comes here.
 * @param {ArrayBuffer[]} buffers
 */
export function release(...buffers) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, buffers);
  port1.close();
}
