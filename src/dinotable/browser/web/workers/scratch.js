/**
 * Short-lived files in the origin's private file system, so that a backup need not fit in memory.
 * If the storage is full they are in memory after all, because a backup is then most wanted.
 */

/** A restore works on a copy of the backup, and on one more file beside it. */
const STORED_FILES = 2;
/** The page offers a file for five minutes, and the browser may still be reading it after that. */
const HANDED_OVER_MS = 600_000;

/** @typedef {{file: FileSystemFileHandle, access: FileSystemSyncAccessHandle}} Stored */

export class ScratchFolders {
  /** @type {any} Emscripten's file system. */
  #FS;
  #mounted;
  #storage;
  /** What an earlier worker has left is gone once this resolves. */
  #cleared;
  /** @type {Map<string, {spare: Stored[], used: Map<string, Stored>, keepMs: number}>} */
  #folders = new Map();

  /**
   * @param {import("pyodide").PyodideAPI} pyodide
   * @param {import("./stored-files.js").StoredFiles} storage
   * @param {import("./storage.js").Mounted} mounted
   */
  constructor(pyodide, storage, mounted) {
    this.#FS = pyodide.FS;
    this.#storage = storage;
    this.#mounted = mounted;
    this.#cleared = this.#parent.removeEntry("scratch", { recursive: true }).catch(() => {});
  }

  get #parent() {
    return /** @type {FileSystemDirectoryHandle} */ (this.#storage.folder);
  }

  /** Resolves to the path of a new folder. Python cannot wait, so its files are opened now. */
  async open() {
    const path = `/scratch-${crypto.randomUUID()}`;
    const [spare, used] = [await this.#openFiles(path.slice(1)), new Map()];
    this.#folders.set(path, { spare, used, keepMs: 0 });
    const folder = this.#FS.mkdir(path);
    const inMemory = folder.node_ops;
    folder.node_ops = {
      ...inMemory,
      /** @type {(parent: any, name: string, mode: number, device: number) => any} */
      mknod: (parent, name, mode, device) => {
        const node = inMemory.mknod(parent, name, mode, device);
        const stored = name.endsWith("-journal") ? undefined : spare.pop();
        if (!stored) return node;
        used.set(`${path}/${name}`, stored);
        this.#mounted.attachWhileRoom(node, stored.access);
        return node;
      },
    };
    return path;
  }

  /**
   * A finished file as the page can take it, without a copy in memory.
   * @param {string} path
   * @returns {Promise<Blob>}
   */
  async handOver(path) {
    const folder = this.#folders.get(path.slice(0, path.lastIndexOf("/")));
    const stored = folder?.used.get(path);
    if (!folder || !stored || !this.#mounted.detach(stored.access))
      return new Blob([this.#FS.readFile(path)]);
    stored.access.close();
    folder.keepMs = HANDED_OVER_MS;
    return stored.file.getFile();
  }

  /** @param {string} path */
  async remove(path) {
    const folder = this.#folders.get(path);
    if (!folder) return;
    this.#folders.delete(path);
    for (const { access } of [...folder.spare, ...folder.used.values()]) {
      this.#mounted.detach(access);
      access.close();
    }
    for (const name of this.#FS.readdir(path))
      if (name !== "." && name !== "..") this.#FS.unlink(`${path}/${name}`);
    this.#FS.rmdir(path);
    // If this fails, or the worker ends first, the next start sees to it.
    const discard = () =>
      this.#parent
        .getDirectoryHandle("scratch")
        .then((all) => all.removeEntry(path.slice(1), { recursive: true }))
        .catch(() => {});
    if (folder.keepMs) setTimeout(discard, folder.keepMs);
    else await discard();
  }

  /** As many as the browser grants. @param {string} name */
  async #openFiles(name) {
    /** @type {Stored[]} */
    const opened = [];
    try {
      await this.#cleared;
      const all = await this.#parent.getDirectoryHandle("scratch", { create: true });
      const folder = await all.getDirectoryHandle(name, { create: true });
      while (opened.length < STORED_FILES) {
        const file = await folder.getFileHandle(String(opened.length), { create: true });
        opened.push({ file, access: await file.createSyncAccessHandle() });
      }
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
    return opened;
  }
}
