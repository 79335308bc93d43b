/** Loads Pyodide with our files in place, and mends what it does not do for us. */

import { FOLDER, pythonFile, release, unpacked } from "./python-files.js";

/** @import { PyodideAPI } from "pyodide" */

const PACKAGES = "/lib/python3.14/site-packages";

/** Compiled while the other files are read. */
const interpreter = fetch(`${FOLDER}pyodide.asm.wasm`).then((response) =>
  WebAssembly.compileStreaming(typedAsWasm(response)),
);
/** @type {Promise<typeof import("fflate")>} */
const fflate = import(`${FOLDER}fflate.js`);
/** @type {typeof import("fflate").unzipSync} */
let unzip;

/**
 * @param {object | Promise<object>} snapshotOption
 * @returns {Promise<PyodideAPI>}
 */
export async function loadRuntime(snapshotOption) {
  const [option, standard, start, loader, runtime, compiled, lockFileContents] = await Promise.all([
    snapshotOption,
    pythonFile("standard.zip"),
    pythonFile("start.bin").then(unpacked),
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
    interpreter,
    fetch(`${FOLDER}pyodide-lock.json`).then((response) => response.json()),
    fflate.then(({ unzipSync }) => (unzip = unzipSync)),
  ]);
  const stdLibURL = URL.createObjectURL(standard);
  try {
    return await new Promise((resolve, reject) => {
      /** @param {any} settings Emscripten's */
      function createPyodideModule(settings) {
        settings.preRun.push((/** @type {any} */ module) => addOurs(module, start).catch(reject));
        return runtime.default(settings);
      }
      instantiateFrom(compiled, reject);
      const loading = loader.loadPyodide({
        indexURL: "data:,", // It is handed all that it would download from there.
        packageBaseUrl: FOLDER,
        stdLibURL,
        lockFileContents,
        createPyodideModule,
        // The first is how the archives were compiled. The second spares a search for plug-ins.
        env: { PYTHONOPTIMIZE: "2", PYDANTIC_DISABLE_PLUGINS: "__all__" },
        ...option,
      });
      loading.then(resolve, reject);
    });
  } finally {
    URL.revokeObjectURL(stdLibURL);
  }
}

/**
 * A snapshot holds the addresses of the libraries that were imported. Linked before Python starts,
 * each lies at the same address every time.
 * @param {any} module Emscripten's
 * @param {Uint8Array<ArrayBuffer>} archive
 */
async function addOurs(module, archive) {
  module.addRunDependency("ours");
  // Pyodide asks for the snapshot's size in this setting, which its own build does not heed.
  if (module.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(module.INITIAL_MEMORY);
  for (const path of install(module.FS, archive).filter((each) => each.endsWith(".so"))) {
    const binary = module.FS.readFile(path);
    const exports = await module.loadWebAssemblyModule(binary, { loadAsync: true }, path);
    module.newDSO(path, undefined, exports);
    release(binary.buffer);
  }
  module.removeRunDependency("ours");
}

/**
 * Unpacks a ZIP archive into `site-packages`, and lists its files. That uses it up.
 * @param {PyodideAPI["FS"]} fileSystem
 * @param {Uint8Array<ArrayBuffer>} archive
 */
export function install(fileSystem, archive) {
  const files = new Map(
    Object.entries(unzip(archive)).map(([name, content]) => [`${PACKAGES}/${name}`, content]),
  );
  release(archive.buffer);
  const paths = [...files.keys()];
  for (const folder of new Set(paths.map((path) => path.replace(/[^/]*$/, ""))))
    fileSystem.mkdirTree(folder);
  for (const [path, content] of files)
    fileSystem.writeFile(path, content, /** @type {any} */ ({ canOwn: true }));
  return paths;
}

/**
 * Pyodide takes neither a compiled module nor other imports, and after a failure it waits for ever.
 * @param {WebAssembly.Module} module
 * @param {(error: unknown) => void} fail
 */
function instantiateFrom(module, fail) {
  WebAssembly.instantiateStreaming = (_, /** @type {any} */ imports) => {
    // SQLite makes a commit durable with fdatasync, which does nothing in Emscripten.
    imports.env.__syscall_fdatasync = (/** @type {number} */ file) =>
      -(imports.wasi_snapshot_preview1.fd_sync(file) ?? 0);
    const instantiating = WebAssembly.instantiate(module, imports);
    instantiating.catch(fail);
    return instantiating.then((instance) => ({ instance, module }));
  };
}

/** A plain file server may know no type for .wasm. @param {Response} response */
function typedAsWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return isTyped ? response : new Response(response.body, { headers });
}
