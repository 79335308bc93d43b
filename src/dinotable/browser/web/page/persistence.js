/** Asks the browser never to delete the games by itself, and points a grown-up to it if it may. */

import { h, picture } from "../../../web/kit/dom.js";
import { recall, remember } from "../../../web/kit/preferences.js";
import { loadTexts, say } from "../../../web/kit/texts.js";

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** Resolves to whether the browser agrees. Firefox asks the user, who may never answer. */
export const askToKeep = async () => (await navigator.storage?.persist()) ?? false;

/** Asks once in the browser, where a child should meet no question, and always when installed. */
export async function keepGames() {
  if (!navigator.storage || (await navigator.storage.persisted())) return;
  if (!isInstalled() && !recall("deletion_warning_read", false)) await pointToWarning();
  if (!isInstalled() && recall("asked_to_keep", false)) return;
  remember("asked_to_keep", true);
  if (await askToKeep()) removePointer();
}

export function noteWarningRead() {
  remember("deletion_warning_read", true);
  removePointer();
}

/** It shows on the home screen only, and leads to the settings, which keep small children out. */
async function pointToWarning() {
  await loadTexts();
  const words = h("span", {}, say("offline.at_risk"));
  const link = h("a", { href: "#/settings", draggable: "false" }, picture("warning"), words);
  document.body.append(h("aside", { class: "at-risk" }, link));
}

const removePointer = () => document.querySelector(".at-risk")?.remove();
