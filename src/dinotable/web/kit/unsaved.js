/** Drafts go on saving after the editor is left. Whoever uses a stored board waits for them. */

/** @type {Set<{id: string, saved(): Promise<unknown>, abandon(): void}>} */
export const unsaved = new Set();

/** @param {string} id */
export const unsavedDraft = (id) => [...unsaved].find((draft) => draft.id === id);

/** Throws a Refusal if the board's last changes cannot be saved now. @param {string} id */
export const boardSaved = async (id) => unsavedDraft(id)?.saved();

export const allSaved = () => Promise.all([...unsaved].map((draft) => draft.saved()));

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
