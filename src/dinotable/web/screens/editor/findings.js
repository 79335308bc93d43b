/** What is wrong or odd about the board, in words. A tap shows where. */

import { fill, h, picture } from "../../kit/dom.js";
import { explain, say } from "../../kit/texts.js";
/** @import { BoardFinding } from "../../platform/contract.js" */

const MOST_LISTED = 30;
/** The file's way to say these would mean nothing to somebody who is drawing. */
const REWORDED = ["no_station"];

/**
 * @param {import("./draft.js").Draft} draft
 * @param {import("./sketchpad.js").Sketchpad} sketchpad
 */
export function findingsList(draft, sketchpad) {
  const list = h("ul", { class: "findings", "aria-live": "polite", tabindex: 0 });
  list.ariaLabel = say("edit.findings");
  let shown = "";

  /** @param {BoardFinding} finding */
  function item({ kind, reason, at }) {
    const words = REWORDED.includes(reason.code) ? say(`edit.${reason.code}`) : explain(reason);
    const content = [picture(kind === "fault" ? "forbidden" : "warning"), words];
    const click = () => at && (sketchpad.show(at), sketchpad.element.focus());
    const row = at ? h("button", { type: "button", click }, ...content) : h("p", {}, ...content);
    return h("li", { class: kind }, row);
  }

  function show() {
    if (shown === (shown = JSON.stringify(draft.findings))) return;
    const count = draft.findings.length - MOST_LISTED;
    fill(
      list,
      ...draft.findings.slice(0, MOST_LISTED).map(item),
      count > 0 && h("li", {}, h("p", {}, say("edit.more_findings", { count }))),
      !draft.findings.length && h("li", {}, h("p", {}, picture("yes"), say("edit.ready"))),
    );
  }

  draft.addEventListener("saving", show);
  show();
  return list;
}
