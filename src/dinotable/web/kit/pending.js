/** Keeps count of what has taken so long that the page should say that it is waiting. */

const UNNOTICED_MS = 800;

/** @type {Set<Promise<unknown>>} */
const overdue = new Set();
const news = new EventTarget();

/**
 * @template Result
 * @param {Promise<Result>} work
 */
export async function pending(work) {
  const announce = () => news.dispatchEvent(new Event("change"));
  const timer = setTimeout(() => (overdue.add(work), announce()), UNNOTICED_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (overdue.delete(work)) announce();
  }
}

/** @param {(isWaiting: boolean) => void} show */
export function watchPending(show) {
  news.addEventListener("change", () => show(overdue.size > 0));
}
