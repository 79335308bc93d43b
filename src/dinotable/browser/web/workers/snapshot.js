/** A worker that makes the snapshot of Python's memory. Ending it frees all that this took. */

import { loadRuntime } from "./runtime.js";

try {
  /** @type {any} Snapshots are missing from Pyodide's types. */
  const pyodide = await loadRuntime({ _makeSnapshot: true });
  pyodide.pyimport("dinotable.browser.snapshot").prepare();
  const snapshot = pyodide.makeMemorySnapshot();
  postMessage({ content: snapshot }, [snapshot.buffer]);
} catch (error) {
  postMessage({ failure: String(error) });
}
