/** Goes to another screen. That takes a while to load, and meanwhile the old one takes no tap. */

/** @param {string} address */
export const goTo = (address) => navigate(() => location.assign(address));

/** As `goTo`, but the browser's Back skips the screen that is left. @param {string} address */
export const replaceScreen = (address) => navigate(() => location.replace(address));

export const showAgain = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** @param {() => void} changeAddress */
function navigate(changeAddress) {
  const before = location.href;
  changeAddress();
  if (location.href !== before) disableScreen();
}

export function disableScreen() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const screen of document.querySelectorAll("#screen > *")) screen.setAttribute("inert", "");
}

/** @param {string | null | undefined} screen What the screen is called, unless it is home. */
export function nameTab(screen) {
  document.title = screen ? `${screen} – dinotable` : "dinotable";
}
