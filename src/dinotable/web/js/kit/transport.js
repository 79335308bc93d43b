/**
 * The page's only way to the application, here over HTTP and WebSocket. Another transport needs
 * to export these four functions, and no other module has to change.
 *
 * A `route` is a path as the application knows it, such as "/api/games?skip=20". Only this module
 * turns routes into addresses, and it does so relative to the page, which may lie in any folder.
 */

/**
 * @typedef {object} Question
 * @property {"GET" | "POST" | "PUT" | "DELETE"} [method]
 * @property {string | Blob} [body]
 * @property {AbortSignal} [signal] Gives the request up.
 * @property {"no-store"} [cache] Forbids an answer that was kept from earlier.
 * @property {object} [meanwhile] Allows an earlier answer, or else this one, while the application
 *   is still starting. If the true answer then differs, the screen is shown again.
 */

/**
 * @typedef {object} Channel
 * @property {(message: object) => boolean} send False if the channel is not open.
 * @property {() => void} close Its listener hears nothing after this.
 */

/** @param {string} route */
const addressOf = (route) => new URL(`.${route}`, document.baseURI).href;

/**
 * Resolves once the application can be asked. Time limits begin only then. A server always can.
 * @type {(route?: string, question?: Question) => Promise<void>}
 */
export const ready = async () => {};

/**
 * Sends a request. Resolves to the answer, whatever its status, once all of it has arrived, and
 * rejects if it does not arrive.
 * @param {string} route
 * @param {Question} question
 */
export async function exchange(route, question) {
  const response = await fetch(addressOf(route), question);
  // As a blob, a large file is held once, and where the browser sees fit.
  if (response.headers.has("Content-Disposition"))
    return new Response(await response.blob(), response);
  await response.clone().arrayBuffer(); // The line can break in the middle of an answer too.
  return response;
}

/**
 * Opens a channel to a game's room. The room speaks first.
 * @param {string} gameId
 * @param {{received(message: any): void, closed(): void}} listener
 * @returns {Channel}
 */
export function connect(gameId, listener) {
  const socket = new WebSocket(addressOf(`/api/games/${gameId}/socket`).replace("http", "ws"));
  socket.onmessage = ({ data }) => listener.received(JSON.parse(data));
  socket.onclose = () => listener.closed();
  return {
    send(message) {
      const isOpen = socket.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
    close() {
      socket.onclose = socket.onmessage = null;
      socket.close();
    },
  };
}

/**
 * An address from which an element can load a picture that the application makes. It is promised,
 * because a transport without HTTP has to get the picture first.
 * @param {string} route
 */
export async function pictureAddress(route) {
  return addressOf(route);
}
