/** Keeps the screen on, where the browser allows it. It does not over plain HTTP. */

/** @param {AbortSignal} signal */
export function stayAwake(signal) {
  async function lock() {
    if (document.hidden || !("wakeLock" in navigator)) return;
    const held = await navigator.wakeLock.request("screen").catch(() => null);
    if (signal.aborted) held?.release();
    else signal.addEventListener("abort", () => held?.release());
  }
  // The browser gives the lock up whenever the tab is hidden.
  document.addEventListener("visibilitychange", lock, { signal });
  lock();
}
