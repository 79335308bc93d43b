/** The WebSocket to a game's room. It comes back by itself. */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #ended = false;
  #address;
  #listener;

  /**
   * @param {string} gameId
   * @param {{heard(message: any): void, lost(): void}} listener
   * @param {AbortSignal} signal
   */
  constructor(gameId, listener, signal) {
    this.#address = `${location.origin.replace("http", "ws")}/api/games/${gameId}/socket`;
    this.#listener = listener;
    signal.addEventListener("abort", () => this.#end());
    this.#connect();
  }

  /** @param {object} command */
  send(command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.#address));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#retryMs = FIRST_RETRY_MS;
      if (message.type === "closed") this.#end();
      this.#listener.heard(message);
    };
    socket.onclose = () => {
      if (this.#ended) return;
      this.#listener.lost();
      this.#timer = setTimeout(() => this.#connect(), this.#retryMs);
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  #end() {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#socket?.close();
  }
}
