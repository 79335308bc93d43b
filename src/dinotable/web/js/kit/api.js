/** Requests to our server. */

/** @typedef {{code: string, values: Record<string, any>}} Reason */

export class Refusal extends Error {
  /** @param {Reason} reason */
  constructor(reason) {
    super(reason.code);
    this.reason = reason;
  }
}

/** @type {Reason} */
export const OFFLINE = { code: "offline", values: {} };

/**
 * Throws a Refusal unless the answer is a success.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw new Refusal(answer?.reason ?? OFFLINE);
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function get(path) {
  return (await request(path)).json();
}

/**
 * @param {string} path
 * @param {object} [content] A file goes as it is, anything else as JSON.
 * @returns {Promise<any>}
 */
export async function post(path, content = {}) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  return (await request(path, { method: "POST", body })).json();
}

/**
 * @param {string} path
 * @param {object} content
 * @returns {Promise<any>}
 */
export async function put(path, content) {
  return (await request(path, { method: "PUT", body: JSON.stringify(content) })).json();
}

/** @param {string} path */
export async function remove(path) {
  await request(path, { method: "DELETE" });
}
