/** A room's link, to be scanned, copied or sent. */

import { wordButton } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { notify } from "../kit/notice.js";
import { say } from "../kit/texts.js";

/** @param {{link: string, code: string, reach: string}} invitation */
export function invitationCard({ link, code, reach }) {
  const field = h("input", { readonly: true, value: link, "aria-label": say("room.link") });
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.focus();
    field.setSelectionRange(0, link.length);
    // Over plain HTTP, as at home, there is no `navigator.clipboard`.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => true,
        () => document.execCommand("copy"),
      );
    notify(say(copied ? "room.copied" : "room.copy_by_hand"), copied ? "yes" : "warning");
  }

  // It also fails when the sender changes their mind, which needs no word.
  const send = () => navigator.share({ url: link }).catch(() => {});

  return h(
    "div",
    { class: "invitation" },
    h("img", { src: code, alt: say("room.code") }),
    h("p", { class: reach === "computer" ? "caution" : "quiet" }, say(`reach.${reach}`)),
    field,
    h(
      "div",
      { class: "row" },
      wordButton("copy", say("room.copy"), copy),
      "share" in navigator && wordButton("export", say("room.send"), send),
    ),
  );
}
