/** The games played so far: to go on with, watch, export, import or delete. */

import { GAME_NAMES } from "../games/index.js";
import { get, post } from "../kit/api.js";
import { binLink, moveToBin, whenReturned } from "../kit/bin.js";
import { boardTitle } from "../kit/board-names.js";
import {
  allChildren,
  childButton,
  childLabel,
  childPortrait,
  chooseChild,
  currentAmong,
} from "../kit/children.js";
import { heading, iconButton, wordButton } from "../kit/controls.js";
import { ask, openDialog } from "../kit/dialog.js";
import { fill, h, picture } from "../kit/dom.js";
import { download } from "../kit/download.js";
import { fileImport } from "../kit/files.js";
import { grownUpAgrees } from "../kit/grown-up.js";
import { showAgain } from "../kit/navigation.js";
import { followChildren } from "../kit/other-devices.js";
import { language, listOf, say } from "../kit/texts.js";
import { ready } from "../kit/transport.js";
import { crowdOf, seatName } from "../table/faces.js";
import { damagedCard, damagedSummary } from "./damaged.js";
import { gamePicture } from "./game-picture.js";

/** @typedef {{ranking?: string[], won?: boolean, cause?: string, given_up?: boolean}} Result */
/**
 * @typedef {import("./game-picture.js").Pictured & {game: string, board: {name: string},
 *   lesson: boolean, faces: import("../table/types.js").Face[],
 *   result: Result | null, changed: number,
 *   damaged?: boolean}} Saved
 */

/** @type {import("../main.js").Screen["show"]} */
export async function show(root, _parts, signal) {
  await ready();
  const children = await allChildren();
  const child = currentAmong(children);
  const whose = `child=${child.id}`;
  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();
  const list = h("ul", { class: "shelf", tabindex: -1 });
  const more = wordButton("plus", say("shelf.more"), async () => (await extend())?.focus());
  const empty = emptyShelf();

  /**
   * Adds the next page, and returns the first new card. With `skip` 0 the list begins anew.
   * @returns {Promise<HTMLElement | undefined>}
   */
  async function extend(skip = cards.size) {
    /** @type {{games: Saved[], more: boolean}} */
    const page = await get(`/api/games?skip=${skip}&${whose}`);
    if (!skip) {
      cards.clear();
      fill(list);
    }
    // A game played on another screen meanwhile shifts the pages.
    if (page.games.some(({ id }) => cards.has(id))) return extend(0);
    for (const saved of page.games) cards.set(saved.id, card(saved, discard));
    list.append(...page.games.map(({ id }) => cards.get(id) ?? ""));
    more.hidden = !page.more;
    empty.hidden = cards.size > 0;
    return cards.get(page.games[0]?.id);
  }

  /** @param {Saved} saved */
  async function discard(saved) {
    if (!(await grownUpAgrees())) return;
    const words = saved.damaged
      ? say("shelf.damaged_game")
      : say("shelf.delete_which", { game: saved.game, date: dateOf(saved) });
    const which = h("p", {}, words);
    if (!(await ask("delete", say("shelf.really_delete"), which))) return;
    const face = picture(saved.damaged ? "warning" : `cover-${saved.game}`);
    await moveToBin({ kind: "game", id: saved.id }, face);
    const gone = cards.get(saved.id);
    const neighbour = gone?.nextElementSibling ?? gone?.previousElementSibling ?? list;
    /** @type {HTMLElement} */ (neighbour).focus();
    gone?.remove();
    cards.delete(saved.id);
    if (!cards.size) await extend();
  }

  const { button, trouble } = fileImport(say("shelf.import"), async (file) => {
    const imported = await post(`/api/records?${whose}`, file);
    // The game is imported even if the list cannot be shown anew, so that is no refusal of the file.
    showImported(imported);
  });

  /** @param {{id: string, children: string[]}} imported */
  async function showImported({ id, children: theirs }) {
    await extend(0);
    if (cards.has(id)) return pointOut(id);
    const owners = (await allChildren()).filter((each) => theirs.includes(each.id));
    if (owners.length && !signal.aborted) offerShelvesOf(owners);
  }

  /** It comes back in its old place, which may be on a later page. @param {string} id */
  async function showReturned(id) {
    const shown = cards.size;
    await extend(0);
    while (cards.size <= shown && !more.hidden) await extend();
    pointOut(id);
  }

  /** @param {string} id */
  function pointOut(id) {
    cards.get(id)?.classList.add("fresh");
    cards.get(id)?.focus();
  }

  await extend();
  whenReturned(signal, showReturned);
  followChildren(children, signal, () => extend(0));
  const owner = h(
    "span",
    { class: "shelf-owner", role: "img", "aria-label": childLabel(child) },
    childPortrait(child),
  );
  const title = heading(say("shelf.title"), "#/", children.length > 1 && owner, ...button);
  const foot = h("div", { class: "row answers" }, more, binLink());
  fill(root, h("div", { class: "sheet shelf-sheet" }, title, trouble, list, empty, foot));
}

/**
 * An imported game goes back to its own children, and so may not be on the shelf that is open.
 * @param {import("../kit/children.js").Child[]} owners
 */
function offerShelvesOf(owners) {
  const buttons = owners.map((owner) =>
    childButton(owner, () => {
      dialog.close();
      chooseChild(owner);
      showAgain();
    }),
  );
  const dialog = openDialog(
    "import",
    say("shelf.imported"),
    h("p", {}, say("shelf.imported_elsewhere")),
    h("div", { class: "child-grid" }, ...buttons),
  );
}

/**
 * @param {Saved} saved
 * @param {(saved: Saved) => Promise<void>} discard
 */
function card(saved, discard) {
  const { id, result } = saved;
  if (saved.damaged) return damagedCard(id, gameSummary(saved), () => discard(saved));
  // The buttons of all cards have the same names, so each points to what it is about.
  const about = { "aria-describedby": `about-${id}` };
  const main = { ...about, class: "shelf-main" };
  const watch = /** @type {const} */ (["watch", say("shelf.watch"), `#/watch/${id}`]);
  const record = `/api/games/${id}/record`;
  return h(
    "li",
    { class: `box ${result ? "" : "unfinished"}`, tabindex: -1 },
    ...gameSummary(saved),
    h(
      "div",
      { class: "shelf-actions" },
      !result && iconButton("play", say("shelf.continue"), `#/play/${id}`, main),
      result ? wordButton(...watch, main) : iconButton(...watch, about),
      iconButton("export", say("shelf.export"), () => download(record), about),
      iconButton("delete", say("shelf.delete"), () => discard(saved), about),
    ),
  );
}

/** A card's pictures, and last its words. @param {Saved} saved */
export function gameSummary(saved) {
  const { id, game, board, lesson, faces } = saved;
  if (saved.damaged) {
    const name = GAME_NAMES.includes(game) ? say(`name.${game}`) : "";
    const facts = [name, saved.changed > 0 ? dateOf(saved) : ""].filter(Boolean);
    return damagedSummary(id, say("shelf.damaged_game"), facts);
  }
  const [sprite, words] = outcome(saved);
  const names = faces.map((face) => seatName(face, faces));
  const players = { class: "shelf-seats", role: "img", "aria-label": listOf(names) };
  return [
    gamePicture(saved),
    h("div", players, ...crowdOf(saved)),
    h(
      "div",
      { class: "shelf-about", id: `about-${id}` },
      h("h2", {}, say(`name.${game}`)),
      lesson && h("p", { class: "shelf-lesson" }, picture("lesson"), say("shelf.lesson")),
      h("p", { class: "shelf-result" }, picture(sprite), words),
      h("p", { class: "quiet", dir: "auto" }, boardTitle(board.name)),
      h("p", { class: "quiet" }, dateOf(saved)),
    ),
  ];
}

/**
 * @param {Saved} saved
 * @returns {[sprite: string, words: string]}
 */
function outcome({ result, faces }) {
  if (!result) return ["pause", say("shelf.unfinished")];
  if (result.given_up) return ["flag", say("shelf.given_up")];
  const winner = faces.find((face) => face.picture.endsWith(`-${result.ranking?.[0]}`));
  if (winner) {
    const who = seatName(winner, faces);
    return [winner.picture, say("shelf.winner", { who })];
  }
  return result.won ? ["trophy", say("shelf.won")] : ["heart", say(`shelf.lost_${result.cause}`)];
}

/** @param {Saved} saved */
function dateOf({ changed }) {
  // The browser's own variety of the language knows the family's way to write a date.
  const locale = navigator.languages.find((tag) => tag.startsWith(language())) ?? language();
  const date = new Date(changed * 1000);
  return date.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

function emptyShelf() {
  const start = wordButton("play", say("shelf.start"), "#/", { class: "main" });
  const words = h("p", {}, say("shelf.empty"));
  return h("div", { class: "box shelf-empty" }, picture("spino-asleep"), words, start);
}
