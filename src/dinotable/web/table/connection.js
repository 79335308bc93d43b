/** The connection to a game's room. It notices when it is broken, and connects again. */

import { isForWantOfRoom } from "../kit/api.js";
import { offerToEmptyBin } from "../kit/bin.js";
import { notify } from "../kit/notice.js";
import { pending } from "../kit/pending.js";
import { say } from "../kit/texts.js";
import { platform } from "../platform/platform.js";
import { HOST } from "./company.js";
/** @import { Command, Message, Reason } from "../platform/contract.js" */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;
/** A connection can die without closing. So we ask now and then, and wait only so long. */
const PING_EVERY_MS = 10_000;
const TIMEOUT_MS = 5000;
/** The page sends these by itself, so nobody is told if they are lost. */
const ROUTINE = ["seen", "ping"];
/** Refusals that pass by themselves. */
const PASSING = ["too_many_at_once", "server_full"];

export class Connection {
  /** @type {import("../platform/platform.js").Channel | undefined} */
  #channel;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #deadline = 0;
  #isHost = false;
  /** @type {((isDone: boolean) => void)[]} One for each command that awaits its answer. */
  #unanswered = [];
  #pingTimer;
  #gameId;
  #listener;

  /**
   * @param {string} gameId
   * @param {{heard(message: Message): void, lost(reason?: Reason): void}} listener
   * @param {AbortSignal} signal
   */
  constructor(gameId, listener, signal) {
    const ping = () => document.hidden || this.send({ type: "ping" });
    this.#gameId = gameId;
    this.#listener = listener;
    this.#pingTimer = setInterval(ping, PING_EVERY_MS);
    document.addEventListener("visibilitychange", ping, { signal });
    addEventListener("online", ping, { signal });
    addEventListener("offline", ping, { signal });
    signal.addEventListener("abort", () => this.#end());
    this.#connect();
  }

  /**
   * Nothing is kept to be sent later, when it might no longer be wanted. The user is told instead.
   * @param {Command} command
   * @returns {Promise<boolean>} False if it was refused, or may not have arrived.
   */
  async send(command) {
    const isRoutine = ROUTINE.includes(command.type);
    if (!this.#channel?.send(command)) {
      if (!isRoutine) notify(say("page.not_sent"), "offline");
      return false;
    }
    // A hint may take long, so a ping finds out whether the line is alive.
    if (command.type === "hint") this.send({ type: "ping" });
    if (command.type !== "seen") this.#expectAnswer(TIMEOUT_MS);
    return isRoutine || pending(new Promise((settle) => this.#unanswered.push(settle)));
  }

  #connect() {
    this.#channel = platform.connect(this.#gameId, {
      received: (message) => this.#receive(message),
      closed: () => this.#tryAgain(),
    });
    this.#expectAnswer(TIMEOUT_MS * 3);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopWaiting(!["refused", "closed"].includes(message.type));
    if (message.type === "closed" && PASSING.includes(message.reason.code))
      return this.#tryAgain(message.reason);
    this.#retryMs = FIRST_RETRY_MS;
    if (message.type === "closed") this.#end();
    if (message.type !== "pong") this.#listener.heard(message);
    if (message.type === "table") this.#isHost = message.company.you === HOST;
    // A guest's own bin is not where the room is missing.
    const needsRoom = message.type === "refused" && isForWantOfRoom(message.reason);
    if (needsRoom && this.#isHost) offerToEmptyBin();
  }

  /** @param {number} ms */
  #expectAnswer(ms) {
    this.#deadline ||= setTimeout(() => this.#tryAgain(), ms);
  }

  /** @param {boolean} isDone */
  #stopWaiting(isDone) {
    for (const settle of this.#unanswered.splice(0)) settle(isDone);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Reason} [reason] */
  #tryAgain(reason) {
    if (this.#unanswered.length) notify(say("page.not_confirmed"), "offline");
    this.#disconnect();
    this.#listener.lost(reason);
    // Spread out, so that a restarted server is not met by all its screens at once.
    this.#retry = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #disconnect() {
    this.#stopWaiting(false);
    this.#channel?.close();
  }

  #end() {
    clearTimeout(this.#retry);
    clearInterval(this.#pingTimer);
    this.#disconnect();
  }
}
