/** Speaking, with the device's own voices only: the others send the words to their maker. */

import { recall } from "./preferences.js";
import { isMuted } from "./sound.js";
import { language } from "./texts.js";

const synthesis = "speechSynthesis" in window ? speechSynthesis : null;
/** Apple's robot and joke voices, which may stand first in the list. */
const ODD_VOICE = /com\.apple\.(eloquence|speech\.synthesis)/;

export function localVoice() {
  const wanted = navigator.language.toLowerCase();
  const tag = (/** @type {SpeechSynthesisVoice} */ voice) =>
    voice.lang.toLowerCase().replace("_", "-");
  const voices = (synthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && tag(voice).startsWith(language()),
  );
  // Safari calls every voice the default, so that alone cannot decide.
  const rank = (/** @type {SpeechSynthesisVoice} */ voice) =>
    (ODD_VOICE.test(voice.voiceURI) ? 0 : 4) +
    (voice.default ? 2 : 0) +
    (tag(voice) === wanted ? 1 : 0);
  return voices.sort((one, other) => rank(other) - rank(one))[0];
}

/**
 * @param {string} text
 * @param {{patient?: boolean}} [manner] A patient text lets the one before it finish.
 */
export function speak(text, { patient = false } = {}) {
  const voice = !isMuted() && recall("speech", true) && !document.hidden && localVoice();
  if (!synthesis || !voice) return;
  if (!patient || synthesis.pending) hush();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  synthesis.speak(utterance);
}

export function hush() {
  if (synthesis?.speaking || synthesis?.pending) synthesis.cancel();
}

// Chromium starts loading its voices when they are first asked for.
synthesis?.getVoices();
// Safari speaks only once something has been spoken during a tap.
addEventListener("click", () => speak(" ", { patient: true }), { once: true });
