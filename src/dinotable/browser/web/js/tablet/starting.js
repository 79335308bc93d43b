/** Starts the application, in one tab at a time: the one that was opened last. */

import { STOPPED } from "./application.js";
import { showElsewhere } from "./elsewhere.js";
import { application, earlyStart } from "./first.js";
import { keepOffline } from "./offline.js";
import { showStartFailure } from "./progress.js";

export { showWaiting } from "./progress.js";

const ELSEWHERE = ["open_elsewhere", "held_elsewhere"];

/** Never rejects. An application that could not start refuses everything. */
export async function start() {
  await keepOffline();
  try {
    await (earlyStart ?? application.start());
    application.onRefusal = showIfElsewhere;
    showIfElsewhere();
  } catch (error) {
    application.refuse(STOPPED);
    showStartFailure(error);
  }
  // A page that the browser keeps for its Back button would keep the files from every other.
  addEventListener("pagehide", () => application.refuse(STOPPED));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return application;
}

function showIfElsewhere() {
  const { refusal } = application;
  if (refusal && ELSEWHERE.includes(refusal.code)) showElsewhere(refusal);
}
