/** The page's end of `workers/app.js`: requests and connections as messages to that worker. */

/** @import { Reason } from "../../../web/platform/contract.js" */
/** @import { Channel, Listener, Question } from "../../../web/platform/platform.js" */

export const STOPPED = { code: "offline", values: {} };

/**
 * @param {Uint8Array<ArrayBuffer> | Blob} content
 * @param {ResponseInit} head
 */
function responseOf(content, head) {
  if (!(content instanceof Blob)) return new Response(content.length ? content : null, head);
  // A browser's own `blob()` is free to read the whole file into memory.
  return Object.assign(new Response(content, head), { blob: async () => content });
}

export class Application {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<void>} */
  #started = Promise.resolve();
  /** @type {(outcome: Promise<void>) => void} */
  #settleStart = () => {};
  /** @type {Reason | undefined} Why everything is refused, such as forbidden storage. */
  #refusal;
  /** @type {Map<number, (message: any) => void>} Each hears an empty message if the worker ends. */
  #listeners = new Map();
  #lastId = 0;
  #isHoldingFiles = false;
  /** Called when the worker refuses everything from now on. */
  onRefusal = () => {};
  /** @type {(method?: string) => unknown} Called after whatever may have changed the data. */
  onChange = () => {};
  #becomeReady = () => {};
  /** @type {Promise<void>} Resolves once it can be asked, if only to refuse. */
  ready = new Promise((resolve) => (this.#becomeReady = resolve));
  #storageName;

  /** @param {string} storageName */
  constructor(storageName) {
    this.#storageName = storageName;
    document.addEventListener("visibilitychange", () => this.#tellIfHidden());
    document.addEventListener("freeze", () => this.#isHoldingFiles && this.#endUntilShown());
  }

  /** Rejects if Python does not start. A worker that fails later is started again. */
  start() {
    const script = new URL("workers/app.js", document.baseURI);
    const worker = (this.#worker = new Worker(script, { type: "module", name: this.#storageName }));
    let isRunning = false;
    this.#tellIfHidden();
    return (this.#started = new Promise((resolve, reject) => {
      this.#settleStart = resolve;
      /** @param {string} cause */
      const fail = (cause) => {
        this.#end();
        if (isRunning) this.start().catch(() => this.refuse(STOPPED));
        else reject(new Error(cause));
      };
      worker.onerror = (event) => isRunning || fail(event.message || "The worker did not load.");
      worker.onmessage = ({ data }) => {
        if (data.id) return this.#listeners.get(data.id)?.(data);
        if (data.type === "holding") return (this.#isHoldingFiles = data.isHolding);
        if (data.type === "failed") return fail(data.cause);
        if (data.type === "refused") {
          this.refuse(data.reason);
          this.onRefusal();
        }
        isRunning = true;
        this.#becomeReady();
        resolve();
      };
    }));
  }

  /** Ends the worker, and answers everything with this reason from now on. @param {Reason} reason */
  refuse(reason) {
    this.#refusal = reason;
    this.#started = Promise.resolve();
    this.#becomeReady();
    this.#end();
  }

  get refusal() {
    return this.#refusal;
  }

  /**
   * @param {string} route
   * @param {Question} question
   * @returns {Promise<Response>}
   */
  async request(route, { method = "GET", body: sent = "", signal }) {
    const body = sent instanceof Blob ? sent : new TextEncoder().encode(sent).buffer;
    await this.#started;
    signal?.throwIfAborted();
    if (this.#refusal)
      return new Response(JSON.stringify({ reason: this.#refusal }), { status: 507 });
    const response = await new Promise((resolve, reject) => {
      const abandon = () => (this.#worker?.postMessage({ type: "abandon", id }), reject());
      const id = this.#listen(({ status, headers, content }) => {
        this.#listeners.delete(id);
        signal?.removeEventListener("abort", abandon);
        if (status) resolve(responseOf(content, { status, headers }));
        else reject(new Error("The worker has ended."));
      });
      signal?.addEventListener("abort", abandon);
      const moved = body instanceof Blob ? [] : [body];
      this.#worker?.postMessage({ type: "request", id, method, route, body }, moved);
    });
    if (method !== "GET") await this.onChange(method);
    return response;
  }

  /**
   * @param {string} gameId
   * @param {Listener} listener
   * @returns {Channel}
   */
  connect(gameId, { received, closed }) {
    let isOpen = false;
    const id = this.#listen(({ text }) => {
      if (text === undefined) {
        this.#listeners.delete(id);
        return closed();
      }
      const message = JSON.parse(text);
      if (!["pong", "table"].includes(message.type)) this.onChange();
      received(message);
    });
    this.#started.then(() => {
      if (!this.#listeners.has(id)) return;
      if (this.#refusal) return received({ type: "closed", reason: this.#refusal });
      this.#worker?.postMessage({ type: "connect", id, gameId });
      isOpen = true;
    });
    /** @param {string} [text] */
    const post = (text) => {
      const goes = isOpen && this.#listeners.has(id);
      if (goes) this.#worker?.postMessage({ type: "text", id, text });
      return goes;
    };
    return {
      send: (message) => post(JSON.stringify(message)),
      close: () => void (post(), this.#listeners.delete(id)),
    };
  }

  /** @param {(message: any) => void} listener */
  #listen(listener) {
    this.#listeners.set(++this.#lastId, listener);
    return this.#lastId;
  }

  #tellIfHidden() {
    this.#worker?.postMessage({ type: "hidden", hidden: document.hidden });
  }

  /** A worker that is frozen before it has let go of the files would keep them from every tab. */
  #endUntilShown() {
    const shown = new Promise((resolve) => {
      const look = () => document.hidden || resolve(undefined);
      for (const type of ["resume", "visibilitychange"]) document.addEventListener(type, look);
    });
    this.#started = shown.then(() => this.start()).catch(() => this.refuse(STOPPED));
    this.#settleStart(this.#started);
    this.#end();
  }

  #end() {
    this.#isHoldingFiles = false;
    this.#worker?.terminate();
    for (const listener of [...this.#listeners.values()]) listener({});
  }
}
