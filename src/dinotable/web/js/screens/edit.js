/** The board editor. */

import { Draft } from "../editor/draft.js";
import { Easel } from "../editor/easel.js";
import { findingsList } from "../editor/findings.js";
import { SKETCHERS } from "../editor/games/index.js";
import { openPrinting } from "../editor/printing.js";
import { openSettings } from "../editor/settings.js";
import { openTrial } from "../editor/trial.js";
import { get, request } from "../kit/api.js";
import { choices, iconButton, wordButton } from "../kit/controls.js";
import { openDialog } from "../kit/dialog.js";
import { fill, h, picture } from "../kit/dom.js";
import { notify } from "../kit/notice.js";
import { say } from "../kit/texts.js";

/** Who stays this long is likely to test the board. */
const WARM_UP_AFTER_MS = 10_000;

/**
 * @param {HTMLElement} root
 * @param {string[]} parts
 * @param {AbortSignal} signal
 */
export async function show(root, [id], signal) {
  const draft = new Draft(id, await get(`/api/boards/${encodeURIComponent(id)}`));
  const sketcher = SKETCHERS[draft.board.game];
  const easel = new Easel(draft, sketcher);
  const settings = wordButton("settings", say("edit.settings"), () =>
    openSettings(draft, sketcher),
  );
  root.className = "editor";
  root.append(
    topBar(draft, easel, signal),
    h("div", { class: "workbench" }, easel.element),
    h(
      "section",
      { class: "toolbox", "aria-label": say("edit.tools") },
      ...toolChoice(easel, [...sketcher.tools(), ...easel.commonTools()]),
      h(
        "div",
        { class: "row" },
        ...sketcher.buttons(draft),
        settings,
        easel.viewport.zoomButtons(),
      ),
      findingsList(draft, easel),
      h("div", { class: "uses" }, ...uses(draft)),
    ),
  );
  const warmUp = () => request(`/api/workshop/${draft.board.game}`, { method: "POST" });
  const warming = setTimeout(() => warmUp().catch(() => {}), WARM_UP_AFTER_MS);
  signal.addEventListener("abort", () => clearTimeout(warming));
  // This outlives the screen, as the saving does.
  addEventListener("beforeunload", (event) => draft.isSaved || event.preventDefault());
}

/** @param {Draft} draft */
const titleOf = (draft) => draft.board.name || say("boards.untitled");

/**
 * @param {Draft} draft
 * @param {Easel} easel
 * @param {AbortSignal} signal
 */
function topBar(draft, easel, signal) {
  const step = (/** @type {"undo" | "redo"} */ way) => (draft[way](), easel.letGo());
  const undo = iconButton("undo", say("edit.undo"), () => step("undo"));
  const redo = iconButton("redo", say("edit.redo"), () => step("redo"));
  const [title, state] = [h("h1", { dir: "auto" }), h("p", { class: "saving" })];

  function showState() {
    const name = draft.isSaved ? "saved" : draft.isStuck ? "unsaved" : "saving";
    const sprite = { saved: "online", unsaved: "offline", saving: "clock" }[name];
    title.textContent = titleOf(draft);
    undo.ariaDisabled = String(!draft.canUndo);
    redo.ariaDisabled = String(!draft.canRedo);
    state.dataset.state = name;
    fill(state, picture(sprite), say(`edit.${name}`));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    step(key === "z" && !event.shiftKey ? "undo" : "redo");
  }

  async function leave() {
    if (!draft.isStuck) await draft.saved();
    location.hash = "#/boards";
  }

  for (const news of ["change", "saving"]) draft.addEventListener(news, showState);
  addEventListener("keydown", onKey, { signal });
  showState();
  const back = iconButton("back", say("page.back"), leave);
  return h("header", {}, back, h("div", {}, title, state), undo, redo);
}

/**
 * @param {Easel} easel
 * @param {import("../editor/types.js").Tool<any>[]} tools
 */
function toolChoice(easel, tools) {
  const help = h("p", { class: "help", "aria-live": "polite" });

  /** @param {(typeof tools)[number]} tool */
  function take(tool) {
    easel.take(tool);
    help.textContent = tool.help;
  }

  take(tools[0]);
  const options = tools.map((tool) => ({ value: tool, label: tool.label, sprite: tool.sprite }));
  return [choices(say("edit.tools"), options, tools[0], take), help];
}

/** What can be done with a finished board. @param {Draft} draft */
function uses(draft) {
  /** @param {() => unknown} act */
  const whenReady = (act) => async () => {
    await draft.saved();
    if (!draft.findings.some(({ kind }) => kind === "fault")) return void act();
    notify(say("edit.mend_first"), "forbidden");
  };

  function look() {
    const src = `${draft.address}/picture.svg?revision=${draft.revision}`;
    openDialog(
      "watch",
      titleOf(draft),
      h("img", { class: "preview", src, alt: say("table.board") }),
    );
  }

  const play = () => (location.hash = `#/new/${draft.board.game}/${draft.id}`);
  const print = () => openPrinting(draft.address, titleOf(draft));
  return [
    wordButton("watch", say("edit.look"), whenReady(look)),
    wordButton(
      "chart",
      say("edit.test"),
      whenReady(() => openTrial(draft.address)),
    ),
    wordButton("print", say("edit.print"), whenReady(print)),
    wordButton("play", say("boards.play"), whenReady(play), { class: "go" }),
  ];
}
