/**
 * The worker that runs the application. `js/tablet/application.js` is its other end.
 *
 * It first says `started` or `failed`. After that, each message has the `id` of one request or one
 * connection to a room.
 */

import { startJobWorker } from "./job-worker.js";
import { startPython } from "./python.js";
import { ScratchFolders } from "./scratch.js";
import { mountStorage, openStorage, StorageRefusal } from "./storage.js";

const DATA = "/data";
const CHUNK_BYTES = 1 << 20;

/** @type {Map<number, () => void>} Gives a request up. */
const requests = new Map();
/** @type {Map<number, any>} */
const connections = new Map();

async function start() {
  const [pyodide, storage] = await Promise.all([startPython(), openStorage(self.name)]);
  const scratch = new ScratchFolders(pyodide, storage.folder, mountStorage(pyodide, DATA, storage));
  const endpoints = pyodide.pyimport("dinotable.browser.main").start(DATA, startJobWorker, scratch);
  if (typeof endpoints === "string")
    return postMessage({ type: "refused", reason: JSON.parse(endpoints) });
  self.onmessage = ({ data }) => receive(endpoints, data);
  postMessage({ type: "started" });
}

/**
 * @param {any} endpoints
 * @param {any} message
 */
function receive(endpoints, { type, id, ...message }) {
  switch (type) {
    case "request":
      return answer(endpoints, id, message);
    case "abandon":
      return requests.get(id)?.();
    case "connect":
      return connections.set(
        id,
        endpoints.connect(message.gameId, (/** @type {string=} */ text) => forward(id, text)),
      );
    case "text":
      return connections.get(id)?.deliver(message.text);
  }
}

/**
 * @param {any} endpoints
 * @param {number} id
 * @param {{method: string, route: string, body: ArrayBuffer | Blob}} request
 */
async function answer(endpoints, id, { method, route, body }) {
  const abandoned = new Promise((resolve) => requests.set(id, () => resolve(undefined)));
  const parts = await endpoints.answer(method, route, inChunks(body), () => abandoned);
  const [status, headers, content] = parts.toJs();
  parts.destroy();
  requests.delete(id);
  const moved = content instanceof Blob ? [] : [content.buffer];
  postMessage({ type: "answer", id, status, headers, content }, moved);
}

/** A file stays on the disk, and only the chunk in hand is in memory. @param {ArrayBuffer | Blob} body */
function inChunks(body) {
  /** @type {any} */
  let chunk;
  return {
    size: body instanceof Blob ? body.size : body.byteLength,
    /** Resolves to nothing if the file cannot be read any more. @param {number} start */
    async chunkAt(start) {
      if (!(body instanceof Blob)) return body;
      chunk?.transfer?.(0); // Frees it now. The garbage collector would let dozens pile up.
      const reading = body.slice(start, start + CHUNK_BYTES).arrayBuffer();
      return (chunk = await reading.catch(() => undefined));
    },
  };
}

/**
 * @param {number} id
 * @param {string} [text] Without one, the connection has ended.
 */
function forward(id, text) {
  postMessage({ type: "text", id, text });
  if (text !== undefined) return;
  connections.get(id).destroy();
  connections.delete(id);
}

// After such an error Python is unusable, and the page starts a new worker.
const reportIfFatal = (/** @type {any} */ error) =>
  error?.pyodide_fatal_error && postMessage({ type: "failed", cause: String(error) });
addEventListener("error", ({ error }) => reportIfFatal(error));
addEventListener("unhandledrejection", ({ reason }) => reportIfFatal(reason));

start().catch((error) => {
  if (error instanceof StorageRefusal)
    postMessage({ type: "refused", reason: { code: error.message, values: {} } });
  else postMessage({ type: "failed", cause: String(error) });
});
