/**
 * Holds the database's files in the origin's private file system, and gets them back.
 *
 * The browser lends each file to one worker at a time. WebKit takes them away when a tablet sleeps,
 * and a hidden page gives them up, since it may be frozen. They are then opened again beneath
 * SQLite, which is sound only if no other tab has had them meanwhile. A Web Lock tells that.
 */

import { giveWay } from "../page/room.js";

const DATABASE = "dinotable.sqlite3";
export const RESERVE = "dinotable.reserve";
const NAMES = [DATABASE, `${DATABASE}-wal`, `${DATABASE}-journal`, RESERVE];
const SITE = new URL("../", import.meta.url);
/** How long the worker of another tab may take to end. */
const PATIENCE_MS = 8000;
const RETRY_MS = 50;
/** A hidden page holds the files for this long, when it has work to do. */
const WHILE_HIDDEN_MS = 200;

export class StorageRefusal extends Error {}

/**
 * @typedef {object} Listener
 * @property {(isHolding: boolean) => void} holding
 * @property {(error: unknown) => void} lost The files cannot be had again, and the worker must end.
 */

export class StoredFiles {
  /** @type {FileSystemDirectoryHandle | undefined} */
  folder;
  /** @type {Map<string, FileSystemSyncAccessHandle>} Those that are open. */
  handles = new Map();
  /** How many operations have failed, and how many of those not for lack of room. */
  faults = 0;
  interruptions = 0;
  /** @type {number | undefined} Known only once room has run out, since estimates mislead. */
  freeBytes;
  #lacksRoom = false;
  #isHidden = false;
  /** @type {Promise<void> | undefined} */
  #opening;
  /** @type {string | undefined} This worker, as the lock's holder. */
  #clientId;
  #name;
  #listener;

  /**
   * @param {string} name Sites in different folders of one origin keep their games apart.
   * @param {Listener} listener
   */
  constructor(name, listener) {
    this.#name = name;
    this.#listener = listener;
  }

  /** Takes the files from whichever tab has them. */
  async takeOver() {
    if (!navigator.storage?.getDirectory) throw new StorageRefusal("storage_missing");
    try {
      await this.#takeLock();
      await this.#createFiles();
    } catch (error) {
      if (error instanceof StorageRefusal) throw error;
      if (hasName(error, "NotSupportedError")) throw new StorageRefusal("storage_missing");
      throw new StorageRefusal(isFull(error) ? "disk_full" : "storage_forbidden");
    }
  }

  isOpen() {
    try {
      for (const handle of this.handles.values()) handle.getSize();
    } catch {
      this.#close();
    }
    return this.handles.size === NAMES.length;
  }

  /** Never settles if the files are lost. */
  open() {
    return (this.#opening ??= this.#borrowAll({ create: false }).then(
      () => void (this.#opening = undefined),
      (error) => new Promise(() => this.#listener.lost(error)),
    ));
  }

  /** @param {boolean} isHidden */
  setHidden(isHidden) {
    this.#isHidden = isHidden;
    this.#closeIfHidden();
  }

  /** Python's next operations fail too, unless it was only room that lacked. @param {unknown} error */
  noteFault(error) {
    this.faults++;
    this.#lacksRoom = isFull(error);
    if (this.#lacksRoom) return;
    this.interruptions++;
    this.#close();
  }

  /** Resolves to whether what has just failed is worth another try. */
  async recover() {
    if (!this.#lacksRoom || (await giveWay(SITE))) return true;
    // Once the store knows, it saves room, and draws on its reserve for deleting.
    const isNews = this.freeBytes === undefined;
    this.freeBytes ??= 0;
    return isNews;
  }

  /** Room may come back at any time, and only a write can tell. */
  expectRoom() {
    this.freeBytes = undefined;
  }

  /** @param {string} name */
  closeFile(name) {
    this.handles.get(name)?.close();
    this.handles.delete(name);
  }

  async #takeLock() {
    await new Promise((granted, refused) => {
      const holdForEver = () => new Promise(() => granted(undefined));
      navigator.locks.request(this.#name, { steal: true }, holdForEver).catch((error) => {
        if (!hasName(error, "AbortError")) return refused(error);
        this.#close();
        this.#listener.lost(new StorageRefusal("open_elsewhere"));
      });
    });
    this.#clientId = await this.#lockHolder();
  }

  async #lockHolder() {
    const { held = [] } = await navigator.locks.query();
    return held.find(({ name }) => name === this.#name)?.clientId;
  }

  /** @returns {Promise<void>} */
  async #createFiles() {
    try {
      await this.#borrowAll({ create: true });
    } catch (error) {
      if (!isFull(error) || !(await giveWay(SITE))) throw error;
      await this.#createFiles();
    }
  }

  /** @param {{create: boolean}} options */
  async #borrowAll(options) {
    this.#listener.holding(true);
    // The handles of folders do not outlast WebKit's storage process either.
    const root = await navigator.storage.getDirectory();
    this.folder = await root.getDirectoryHandle(this.#name, options);
    const borrowed = new Map();
    try {
      for (const name of NAMES.filter((each) => !this.handles.has(each)))
        borrowed.set(name, await borrow(await this.folder.getFileHandle(name, options)));
      // A tab that has just been woken may not have heard of its loss yet.
      if ((await this.#lockHolder()) !== this.#clientId) throw new StorageRefusal("open_elsewhere");
    } catch (error) {
      for (const handle of borrowed.values()) handle.close();
      throw error;
    }
    for (const [name, handle] of borrowed) this.handles.set(name, handle);
    this.#listener.holding(true);
    if (this.#isHidden) setTimeout(() => this.#closeIfHidden(), WHILE_HIDDEN_MS);
  }

  #closeIfHidden() {
    if (this.#isHidden && this.handles.size) this.#close();
  }

  #close() {
    for (const name of NAMES) this.closeFile(name);
    if (!this.#opening) this.#listener.holding(false);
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
  throw new StorageRefusal("held_elsewhere");
}

/**
 * @param {unknown} error
 * @param {string[]} names
 */
const hasName = (error, ...names) => error instanceof DOMException && names.includes(error.name);
/** @param {unknown} error */
export const isFull = (error) => hasName(error, "QuotaExceededError");
