/** Speaking, with the device's own voices only: the others send the words to their maker. */

import { recall } from "./preferences.js";
import { isMuted, onActivation } from "./sound.js";
import { language } from "./texts.js";

const synthesis = "speechSynthesis" in window ? speechSynthesis : null;
/** Robot and joke voices, where `voiceURI` tells them. They may stand first in the list. */
const ODD_VOICE = /com\.apple\.(eloquence|speech\.synthesis)|espeak/i;
/**
 * In Chromium `voiceURI` is only the name, and a Mac translates the names of its joke voices.
 * So Apple's ordinary voices are named here instead.
 */
const ORDINARY_VOICE = /^(Samantha|Daniel|Karen|Moira|Rishi|Tessa|Anna|Thomas|Am[eé]lie|Alice)\b/;
const VOICE_ERRORS = ["synthesis-failed", "language-unavailable", "voice-unavailable"];
/**
 * Safari learns late that speech was cancelled, and then drops whatever has begun since:
 * https://bugs.webkit.org/show_bug.cgi?id=191745. No event tells when that danger is over.
 */
const PAUSE_AFTER_CANCEL_MS = 150;

/** @type {SpeechSynthesisUtterance[] | null} What waits for the end of that pause, while it lasts. */
let held = null;
let isUnlocked = false;
/** @type {Set<string>} The names of the voices that were listed, but did not speak. */
const failed = new Set();

export function localVoice() {
  const tag = (/** @type {SpeechSynthesisVoice} */ voice) =>
    voice.lang.toLowerCase().replace("_", "-");
  const voices = (synthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && tag(voice).startsWith(language()),
  );
  // Android lists every region, installed or not. These are the likeliest to be there.
  const ownRegions = navigator.languages.map((each) => each.toLowerCase());
  const mainRegion = `${language()}-${new Intl.Locale(language()).maximize().region}`.toLowerCase();
  /** Each merit outweighs all that follow it. @param {SpeechSynthesisVoice} voice */
  const rank = (voice) =>
    [
      !failed.has(voice.name),
      !ODD_VOICE.test(voice.voiceURI),
      ORDINARY_VOICE.test(voice.name),
      tag(voice) === ownRegions[0],
      ownRegions.includes(tag(voice)),
      tag(voice) === mainRegion,
      voice.default, // Safari says so of every voice, and Chromium of whichever is first.
    ].reduce((sum, merit) => 2 * sum + (merit ? 1 : 0), 0);
  return voices.sort((one, other) => rank(other) - rank(one))[0];
}

/**
 * @param {string} text
 * @param {{patient?: boolean}} [manner] A patient text lets the one before it finish.
 */
export function speak(text, { patient = false } = {}) {
  const voice = !isMuted() && recall("speech", true) && !document.hidden && localVoice();
  if (!synthesis || !voice) return;
  const isQueueLong = held ? held.length > 1 : synthesis.pending;
  if (!patient || isQueueLong) hush();
  const utterance = utteranceOf(text, voice);
  utterance.onerror = ({ error }) => VOICE_ERRORS.includes(error) && tryNextVoice(text, voice);
  if (held) held.push(utterance);
  else synthesis.speak(utterance);
}

/**
 * @param {string} text It is said again unless newer words are waiting.
 * @param {SpeechSynthesisVoice} voice
 */
function tryNextVoice(text, voice) {
  failed.add(voice.name);
  const next = localVoice();
  if (!next || failed.has(next.name))
    failed.clear(); // Then it was not the voices' fault.
  else if (!held && !synthesis?.speaking) speak(text);
}

export function hush() {
  if (held) held = [];
  else if (synthesis?.speaking || synthesis?.pending) {
    synthesis.cancel();
    held = [];
    setTimeout(() => {
      for (const utterance of held ?? []) synthesis.speak(utterance);
      held = null;
    }, PAUSE_AFTER_CANCEL_MS);
  }
}

/**
 * @param {string} text
 * @param {SpeechSynthesisVoice} voice
 */
function utteranceOf(text, voice) {
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
}

/**
 * On iOS, `speak` does nothing until it has been called during a tap. So say something
 * inaudible, also while muted, until it is accepted.
 */
function unlock() {
  const voice = !isUnlocked && !held && localVoice();
  if (!synthesis || !voice) return;
  if (!synthesis.speaking) synthesis.speak(Object.assign(utteranceOf(" ", voice), { volume: 0 }));
  isUnlocked = synthesis.speaking;
}

// Chromium starts loading its voices when they are first asked for.
synthesis?.getVoices();
onActivation(unlock);
