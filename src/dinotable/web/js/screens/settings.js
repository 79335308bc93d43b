/** The grown-ups' settings for this device. */

import { GAME_NAMES } from "../games/index.js";
import { binLink } from "../kit/bin.js";
import { choices, heading, toggle } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { grownUpAgrees } from "../kit/grown-up.js";
import { takeOverHouseRules } from "../kit/house-rules.js";
import { nameTab, replaceScreen } from "../kit/navigation.js";
import { recall, remember } from "../kit/preferences.js";
import { localVoice } from "../kit/speech.js";
import { language, LANGUAGES, loadTexts, say } from "../kit/texts.js";
import { speedChoices } from "../table/menu.js";
import { backups } from "./backups.js";
import { deviceSettings } from "./device-settings.js";

/** @type {import("../main.js").Screen["show"]} */
export async function show(root, _parts, signal) {
  const agrees = await grownUpAgrees();
  if (signal.aborted) return;
  if (!agrees) return replaceScreen("#/");
  takeOverHouseRules(GAME_NAMES); // A backup is to hold them.
  root.className = "sheet setup";
  return draw(root);
}

/** @param {HTMLElement} root */
function draw(root) {
  /** @param {string} chosen */
  async function changeLanguage(chosen) {
    remember("language", chosen);
    await loadTexts();
    nameTab(say("settings.title"));
    draw(root);
    root.querySelector("input:checked")?.closest("input")?.focus();
  }

  /** @param {string} name @param {string} sprite */
  const setting = (name, sprite) =>
    toggle(sprite, say(`settings.${name}`), recall(name, true), (on) => remember(name, on));

  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({
    value,
    label,
    lang: value,
    sprite: "language",
  }));
  fill(
    root,
    heading(say("settings.title")),
    h(
      "div",
      { class: "box options" },
      choices(say("settings.language"), languages, language(), changeLanguage),
      speedChoices(),
      setting("danger", "warning"),
      setting("speech", "speak"),
      !localVoice() && h("p", { class: "quiet" }, say("settings.no_voice")),
    ),
    backups(),
    binLink(),
    deviceSettings(),
    h("p", { class: "quiet" }, say("settings.about")),
  );
}
