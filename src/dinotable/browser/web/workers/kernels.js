/** Gives Python the kernels and tables from the site's `kernels/` folder. */

import { download } from "./download.js";
import { release } from "./python-files.js";
/** @import { PyodideAPI } from "pyodide" */

const SOURCE = new URL("../kernels/", import.meta.url).href;
const TARGET = "/kernels";

/** @param {PyodideAPI} pyodide */
export async function loadKernels(pyodide) {
  /** @param {string} name */
  async function add(name) {
    const content = new Uint8Array(await (await download(SOURCE, name)).arrayBuffer());
    const path = `${TARGET}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, /** @type {any} */ ({ canOwn: true }));
  }
  /** @type {string[]} */
  const names = await (await download(SOURCE, "files.json")).json();
  await Promise.all(names.map(add));
  pyodide.pyimport("dinotable.browser.kernels").use_kernels_in(TARGET);
  dropImportedFiles(pyodide);
}

/**
 * Python's files lie in memory, and it never reads one again that it has imported. With NumPy's,
 * they take as much as the expert needs.
 * @param {PyodideAPI} pyodide
 */
function dropImportedFiles(pyodide) {
  /** @type {string[]} */
  const paths = pyodide.pyimport("dinotable.browser.archives").imported_files().toJs();
  /** @type {any[]} */
  const nodes = paths.map((path) => pyodide.FS.lookupPath(path, {}).node);
  for (const path of paths) pyodide.FS.unlink(path);
  release(...nodes.map((node) => node.contents.buffer));
}
