/** A game being played. */

import { OFFLINE, Refusal } from "../kit/api.js";
import { stayAwake } from "../kit/awake.js";
import { iconButton } from "../kit/controls.js";
import { h, picture } from "../kit/dom.js";
import { notifyOf } from "../kit/notice.js";
import { remember } from "../kit/preferences.js";
import { explain, say } from "../kit/texts.js";
import { Connection } from "../table/connection.js";
import { Director } from "../table/director.js";
import { openMenu, positionInWords } from "../table/menu.js";
import { Tabletop } from "../table/tabletop.js";
import { showTrouble } from "./trouble.js";

/**
 * @param {HTMLElement} root
 * @param {string[]} parts
 * @param {AbortSignal} signal
 */
export async function show(root, [gameId], signal) {
  /** @type {Director | undefined} */
  let director;
  const offline = h("div", { class: "offline", role: "status" });
  root.append(offline);

  /** @param {any} message */
  function heard(message) {
    offline.replaceChildren();
    if (message.type === "closed") return showTrouble(root, new Refusal(message.reason));
    if (message.type === "hint") return director?.showHint(message);
    if (message.type === "refused") {
      if (message.reason.code !== "stale") notifyOf(message.reason);
      return director?.refused();
    }
    director ??= layTable(root, message, (command) => connection.send(command), signal);
    return director.receive(message);
  }

  function lost() {
    director?.lost();
    if (!offline.firstChild)
      offline.append(h("p", { class: "notice box" }, picture("offline"), explain(OFFLINE)));
  }

  const connection = new Connection(encodeURIComponent(gameId), { heard, lost }, signal);
}

/**
 * @param {HTMLElement} root
 * @param {import("../table/types.js").Description & import("../table/types.js").Update} first
 * @param {(command: import("../table/types.js").Command) => void} send
 * @param {AbortSignal} signal
 */
function layTable(root, first, send, signal) {
  const view = () => (director.shown ?? first).view;
  const menu = iconButton("menu", say("table.menu"), () => openMenu(table, view(), send));
  /** @type {Tabletop} */
  const table = new Tabletop(first, menu, signal);
  const director = new Director(table, send);
  root.append(table.element);
  stayAwake(signal);
  remember(`known.${first.game}`, true);
  document.title = `${say(`name.${first.game}`)} – dinotable`;
  table.show(first.view);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (document.querySelector("dialog")) return;
    if (event.key === "Escape") table.motion.skip();
    if (event.code === "KeyP" && event.altKey) table.note(positionInWords(table, view()));
  }
  addEventListener("keydown", onKey, { signal });
  return director;
}
