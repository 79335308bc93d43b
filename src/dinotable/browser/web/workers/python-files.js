/** The files of the site's `python/` folder. They stay packed on the device, to take little room. */

import { download } from "./download.js";

export const FOLDER = new URL("../python/", import.meta.url).href;

/** @param {string} name */
export const pythonFile = async (name) => (await download(FOLDER, name)).blob();

/**
 * The browser checks the checksum. One buffer is filled, since joining pieces takes twice the memory.
 * @param {Blob} packed In gzip's format, whose last four bytes tell the size.
 */
export async function unpacked(packed) {
  const size = new DataView(await packed.slice(-4).arrayBuffer()).getUint32(0, true);
  const content = new Uint8Array(size);
  const pieces = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let filled = 0; ;) {
    const { done, value } = await pieces.read();
    if (done) return content;
    content.set(value, filled);
    filled += value.length;
    if (value.length === value.buffer.byteLength) release(value.buffer);
  }
}

/**
 * Frees a buffer that something may still refer to. Where a browser cannot do so at once, as Safari
 * before 17.4, it is left to the garbage collector.
 * @param {ArrayBuffer & {transfer?(length: number): unknown}} buffer
 */
export const release = (buffer) =>
  void (buffer.transfer?.(0) ?? structuredClone(buffer, { transfer: [buffer] }));
