/** Speaking, with the device's own voices only: the others send the words to their maker. */

import { recall } from "./preferences.js";
import { isMuted } from "./sound.js";
import { language } from "./texts.js";

const synthesis = "speechSynthesis" in window ? speechSynthesis : null;

export function localVoice() {
  const wanted = navigator.language.toLowerCase();
  const tag = (/** @type {SpeechSynthesisVoice} */ voice) =>
    voice.lang.toLowerCase().replace("_", "-");
  const voices = (synthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && tag(voice).startsWith(language()),
  );
  const regional = voices.filter((voice) => tag(voice) === wanted);
  return voices.find((voice) => voice.default) ?? regional[0] ?? voices[0];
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
