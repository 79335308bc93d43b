/**
 * Lets Python's SQLite write straight to the origin's private file system.
 *
 * The browser opens its files only asynchronously, and Python cannot wait. So the few files that
 * the database ever has are opened in advance, and an empty one counts as not being there.
 */

/**
 * @typedef {object} Storage
 * @property {FileSystemDirectoryHandle} folder
 * @property {Map<string, FileSystemSyncAccessHandle>} files
 * @property {number} freeBytes
 */

/**
 * @typedef {object} Mounted
 * @property {(node: any, file: FileSystemSyncAccessHandle) => void} attachWhileRoom Stores a
 *   scratch file, which moves into memory as soon as any write lacks room.
 * @property {(file: FileSystemSyncAccessHandle) => boolean} detach False if it has moved.
 */

const DATABASE = "dinotable.sqlite3";
const NAMES = [DATABASE, `${DATABASE}-wal`, `${DATABASE}-journal`, "dinotable.reserve"];
/** How long the worker of another tab may take to end. */
const PATIENCE_MS = 8000;
const RETRY_MS = 50;
const BLOCK_BYTES = 4096;

export class StorageRefusal extends Error {}

/**
 * The browser lends each file to one worker at a time, so two can never write at once.
 * @param {string} name Sites in different folders of one origin keep their games apart.
 * @returns {Promise<Storage>}
 */
export async function openStorage(name) {
  if (!navigator.storage?.getDirectory) throw new StorageRefusal("storage_missing");
  try {
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle(name, { create: true });
    const files = new Map();
    for (const file of NAMES)
      files.set(file, await borrow(await folder.getFileHandle(file, { create: true })));
    return { folder, files, freeBytes: await estimateFreeBytes() };
  } catch (error) {
    if (error instanceof StorageRefusal) throw error;
    if (hasName(error, "NotSupportedError")) throw new StorageRefusal("storage_missing");
    throw new StorageRefusal(isFull(error) ? "disk_full" : "storage_forbidden");
  }
}

/** @param {FileSystemFileHandle} file */
async function borrow(file) {
  for (const until = Date.now() + PATIENCE_MS; Date.now() < until;) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      // Safari uses the second name.
      if (!hasName(error, "NoModificationAllowedError", "InvalidStateError")) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  throw new StorageRefusal("open_elsewhere");
}

async function estimateFreeBytes() {
  // Safari has no estimate before version 17.
  const { quota = 2 ** 32, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
  return Math.max(0, quota - usage);
}

/**
 * @param {unknown} error
 * @param {string[]} names
 */
const hasName = (error, ...names) => error instanceof DOMException && names.includes(error.name);
/** @param {unknown} error */
const isFull = (error) => hasName(error, "QuotaExceededError");

/**
 * Makes the folder `path`, in which the database's files are the stored ones.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string} path
 * @param {Storage} storage
 * @returns {Mounted}
 */
export function mountStorage(pyodide, path, storage) {
  /** @type {any} Emscripten's file system, whose nodes carry their operations. */
  const FS = pyodide.FS;
  const { ENOSPC, EIO } = pyodide.ERRNO_CODES;

  /** @type {Map<FileSystemSyncAccessHandle, () => void>} How each scratch file frees its room. */
  const movable = new Map();

  /**
   * SQLite understands only the C library's errors.
   * @template Result
   * @param {() => Result} operation
   */
  function withErrno(operation) {
    try {
      return operation();
    } catch (error) {
      if (isFull(error) && !movable.size) storage.freeBytes = 0;
      throw new FS.ErrnoError(isFull(error) ? ENOSPC : EIO);
    }
  }

  /**
   * Lets one of a node's operations try again, once the scratch files have made room.
   * @param {Record<string, Function>} operations
   * @param {string} name
   */
  function retryWithRoom(operations, name) {
    const operation = operations[name];
    operations[name] = (/** @type {unknown[]} */ ...given) => {
      try {
        return operation(...given);
      } catch (/** @type {any} */ error) {
        if (error.errno !== ENOSPC || !movable.size) throw error;
        for (const moveToMemory of movable.values()) withErrno(moveToMemory);
        return operations[name](...given);
      }
    };
  }

  /**
   * @param {any} node
   * @param {FileSystemSyncAccessHandle} file
   */
  function attach(node, file) {
    const { node_ops: inMemory, stream_ops: streams } = node;
    /** @param {number} size */
    function resized(size) {
      if (!movable.has(file))
        storage.freeBytes = Math.max(0, storage.freeBytes + node.usedBytes - size);
      node.usedBytes = size;
    }
    node.usedBytes = file.getSize();
    node.node_ops = {
      ...inMemory,
      /** @type {(node: any, changes: {size?: number}) => void} */
      setattr(_, { size, ...others }) {
        inMemory.setattr(node, others);
        if (size === undefined) return;
        withErrno(() => (file.truncate(size), file.flush()));
        resized(size);
      },
    };
    node.stream_ops = {
      llseek: streams.llseek,
      /** @type {(stream: any, heap: Int8Array, start: number, length: number, at: number) => number} */
      read: (_, heap, start, length, at) =>
        withErrno(() => file.read(heap.subarray(start, start + length), { at })),
      /** @type {(stream: any, heap: Int8Array, start: number, length: number, at: number) => number} */
      write(_, heap, start, length, at) {
        const written = withErrno(() => file.write(heap.subarray(start, start + length), { at }));
        // Firefox and Safari report a lack of room by writing less.
        if (written !== length) withErrno(fail);
        resized(Math.max(node.usedBytes, at + length));
        return length;
      },
      fsync: () => withErrno(() => (file.flush(), 0)),
    };
    retryWithRoom(node.node_ops, "setattr");
    retryWithRoom(node.stream_ops, "write");
  }

  /** @type {Mounted["attachWhileRoom"]} */
  function attachWhileRoom(node, file) {
    const { node_ops: inMemory, stream_ops: streams } = node;
    attach(node, file);
    movable.set(file, () => {
      node.contents = new Uint8Array(node.usedBytes);
      file.read(node.contents, { at: 0 });
      // Open streams hold on to these very objects.
      Object.assign(node.node_ops, inMemory);
      Object.assign(node.stream_ops, streams, { fsync: undefined });
      movable.delete(file);
      file.truncate(0);
      file.close(); // Chromium gives the room back only now.
    });
  }

  const folder = FS.mkdir(path);
  const inMemory = folder.node_ops;
  folder.node_ops = {
    ...inMemory,
    /** @type {(parent: any, name: string, mode: number, device: number) => any} */
    mknod(parent, name, mode, device) {
      const node = inMemory.mknod(parent, name, mode, device);
      const file = storage.files.get(name);
      if (file) attach(node, file);
      return node;
    },
    /** @type {(parent: any, name: string) => void} */
    unlink(parent, name) {
      FS.truncate(`${path}/${name}`, 0);
      inMemory.unlink(parent, name);
    },
    statfs() {
      const free = Math.floor(storage.freeBytes / BLOCK_BYTES);
      return { bsize: BLOCK_BYTES, frsize: BLOCK_BYTES, blocks: free, bfree: free, bavail: free };
    },
  };
  for (const [name, file] of storage.files) if (file.getSize()) FS.create(`${path}/${name}`);
  return { attachWhileRoom, detach: (file) => movable.delete(file) };
}

function fail() {
  throw new DOMException("Not all was written.", "QuotaExceededError");
}
