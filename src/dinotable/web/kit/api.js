/** Requests to the application, with a time limit, and with every failure as a `Refusal`. */

import { platform } from "../platform/platform.js";
import { pending } from "./pending.js";

/** @import { Question } from "../platform/platform.js" */

/** @typedef {{code: string, values: Record<string, any>}} Reason `explain` puts it into words. */

export class Refusal extends Error {
  /** @param {Reason} reason */
  constructor(reason) {
    super(reason.code);
    this.reason = reason;
  }
}

/** @type {Reason} */
export const OFFLINE = { code: "offline", values: {} };

const TIMEOUT_MS = 30_000;
const NO_ROOM = ["disk_full", "own_storage_full", "server_storage_full"];

/** @type {() => Promise<boolean>} */
let makeRoom = async () => false;

/** @param {Reason} reason */
export const isForWantOfRoom = ({ code }) => NO_ROOM.includes(code);

/**
 * A request that finds no room waits for `offer`, and is sent again if that has made some.
 * @param {typeof makeRoom} offer
 */
export function whenOutOfRoom(offer) {
  makeRoom = offer;
}

/** For a file, which may be large and the line slow. */
export const transferLimit = () => AbortSignal.timeout(10 * TIMEOUT_MS);

/**
 * Throws a Refusal unless a success arrives whole. The page shows that it waits, and gives up in
 * the end. A caller that passes a `signal` sees to both itself.
 * @param {string} route
 * @param {Question} [options]
 * @returns {Promise<Response>}
 */
export async function request(route, options = {}) {
  try {
    return await attempt(route, options);
  } catch (error) {
    // Emptying the bin is no help to a request that is about something in it.
    const needsRoom = error instanceof Refusal && isForWantOfRoom(error.reason);
    if (!needsRoom || route.startsWith("/api/bin") || !(await makeRoom())) throw error;
    return attempt(route, options);
  }
}

/**
 * @param {string} route
 * @param {Question} options
 */
async function attempt(route, options) {
  await platform.ready(route, options);
  if (options.signal) return succeed(route, options);
  const signal = options.body instanceof Blob ? transferLimit() : AbortSignal.timeout(TIMEOUT_MS);
  return pending(succeed(route, { ...options, signal }));
}

/**
 * @param {string} route
 * @param {Question} options
 */
async function succeed(route, options) {
  const response = await platform.exchange(route, options).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw new Refusal(answer?.reason ?? OFFLINE);
}

/**
 * @param {string} route
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(route, signal) {
  return (await request(route, { signal })).json();
}

/**
 * @param {string} route
 * @param {object} [content] A file goes as it is, anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(route, content = {}, signal) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  return (await request(route, { method: "POST", body, signal })).json();
}

/**
 * @param {string} route
 * @param {object} content
 * @returns {Promise<any>}
 */
export async function put(route, content) {
  return (await request(route, { method: "PUT", body: JSON.stringify(content) })).json();
}

/** @param {string} route */
export async function remove(route) {
  await request(route, { method: "DELETE" });
}
