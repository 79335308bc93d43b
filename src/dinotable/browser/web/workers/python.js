/**
 * Starts Python in a worker, with our code and its libraries from the site's `python/` folder.
 *
 * Importing takes most of a start. So it is done once on each device, and Python's memory is kept
 * as a snapshot from which every later start goes on. Without one, Python starts the plain way.
 */

import { mayCache } from "../page/room.js";
import { emptyCache, versionedCache } from "../page/versioned-cache.js";
import { FOLDER, madeInWorker, pythonFile, release, unpacked } from "./python-files.js";
import { install, loadRuntime } from "./runtime.js";

/** @import { PyodideAPI } from "pyodide" */

/** Each is unpacked when Python first imports the package of that name. */
const ON_FIRST_USE = ["numpy", "babel"];
const SNAPSHOT = `${FOLDER}snapshot`;
const PACKED_SNAPSHOT_BYTES = 9e6;

const cache = versionedCache("python");

/** @returns {Promise<PyodideAPI>} */
export async function startPython() {
  const [pyodide, ...libraries] = await Promise.all([
    startFromSnapshot().catch(async (error) => {
      console.warn("Python starts without a snapshot.", error);
      await emptyCache(await cache);
      return startPlainly();
    }),
    ...ON_FIRST_USE.map((name) => pythonFile(`${name}.zip`)),
  ]);

  const packed = new Map(ON_FIRST_USE.map((name, i) => [name, libraries[i]]));
  /** @param {string} name */
  function unpack(name) {
    const archive = packed.get(name);
    if (archive)
      install(pyodide.FS, new Uint8Array(new FileReaderSync().readAsArrayBuffer(archive)));
    return packed.delete(name);
  }
  pyodide.pyimport("dinotable.browser.snapshot").resume(unpack);
  return pyodide;
}

async function startPlainly() {
  const pyodide = await loadRuntime({});
  pyodide.pyimport("dinotable.browser.snapshot").prepare();
  return pyodide;
}

async function startFromSnapshot() {
  const kept = keptSnapshot();
  const snapshot = kept.then((found) => found ?? madeInWorker("snapshot.js"));
  const pyodide = await loadRuntime(snapshot.then((_loadSnapshot) => ({ _loadSnapshot })));
  const content = await snapshot;
  if (!(await kept)) keepSnapshot(new Blob([content])).catch(() => "The next start makes another.");
  release(content.buffer); // Pyodide would hold on to it.
  return pyodide;
}

/** Fails if there is none and none could be kept, since making one would then be wasted time. */
async function keptSnapshot() {
  const opened = await cache;
  const response = await opened?.match(SNAPSHOT);
  if (response) return unpacked(await response.blob());
  if (!opened || !(await mayCache(PACKED_SNAPSHOT_BYTES))) throw new Error("There is no room.");
  return undefined;
}

/** Packed, it takes a quarter of the room, and has a checksum. @param {Blob} snapshot */
async function keepSnapshot(snapshot) {
  const packing = snapshot.stream().pipeThrough(new CompressionStream("gzip"));
  const packed = await new Response(packing).blob();
  if (await mayCache(packed.size)) await (await cache)?.put(SNAPSHOT, new Response(packed));
}
