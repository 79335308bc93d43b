/** Who plays, and by which rules. It opens as it was last left. */

import { gameNamed } from "../games/index.js";
import { get, post } from "../kit/api.js";
import { choices, control, heading, iconButton, wordButton } from "../kit/controls.js";
import { fill, h, picture } from "../kit/dom.js";
import { grownUpAgrees } from "../kit/grown-up.js";
import { recall, remember } from "../kit/preferences.js";
import { playSound } from "../kit/sound.js";
import { speak } from "../kit/speech.js";
import { nameOf, percent, say } from "../kit/texts.js";

/** @typedef {import("../table/types.js").Plan} Plan */
/** @typedef {import("../table/types.js").Setup} Setup */
/** @typedef {{id: string, title?: string, seats: string[], difficulty: Record<string, {won: number, turns: number}>}} BoardOnOffer */

const USUAL_BOT = "careful";

/**
 * @param {HTMLElement} root
 * @param {string[]} parts
 */
export async function show(root, [game, wanted]) {
  const { setup } = gameNamed(game);
  /** @type {Plan} */
  const plan = { board: "", players: {}, options: {}, settings: {}, ...recall(`plan.${game}`, {}) };
  plan.board = wanted?.replace(`${game}-`, "") ?? plan.board;
  const offer = await get(`/api/offer/${game}?${new URLSearchParams({ board: plan.board })}`);
  /** @type {BoardOnOffer[]} */
  const boards = offer.boards;
  const board = () => boards.find(({ id }) => id === plan.board) ?? boards[0];
  const taken = () => board().seats.filter((seat) => plan.players[seat]);
  const seats = h("div", { class: "seats" });
  const difficulty = h("p", { class: "difficulty", "aria-live": "polite" });
  const strengths = h("div", { class: "levels-of-play" });

  function changed() {
    if (taken().length < setup.fewestSeats) plan.players = setup.usualPlayers(board().seats);
    remember(`plan.${game}`, plan);
    const focused = [...seats.children].findIndex((seat) => seat === document.activeElement);
    const buttons = board().seats.map((seat) =>
      seatButton(seat, plan.players[seat], () => {
        passSeatOn(seat, board().seats, plan, setup);
        playSound("tap");
        changed();
      }),
    );
    fill(seats, ...buttons);
    buttons[focused]?.focus();
    fill(difficulty, ...measured(board().difficulty[setup.difficultyKey?.(plan.options) ?? ""]));
    const { title } = board();
    if (title !== undefined) fill(difficulty, picture("pencil"), title || say("boards.untitled"));
    const computers = taken().filter((seat) => kindOf(plan.players[seat]) === "computer");
    fill(strengths, ...computers.map(strengthOf));
  }

  /** @param {string} seat */
  function strengthOf(seat) {
    const bots = offer.bots.map((/** @type {string} */ value, /** @type {number} */ i) => ({
      value,
      label: say(`bot.${value}`),
      sprite: `level-${i + 1}`,
    }));
    return choices(say("setup.bot", { who: nameOf(seat) }), bots, plan.players[seat], (bot) => {
      plan.players[seat] = bot;
      remember(`plan.${game}`, plan);
    });
  }

  async function start(wish = "") {
    const { id } = await post("/api/games", {
      game,
      board: board().id,
      options: { ...plan.options, ...setup.optionsFor(taken()) },
      players: taken().map((seat) => plan.players[seat]),
      settings: plan.settings,
    });
    location.replace(`#/play/${id}${wish}`);
  }

  const invite = async () => (await grownUpAgrees()) && start("/invite");

  const { main, more } = setup.controls(plan, changed);
  const boardChoices =
    boards.length > 1 &&
    choices(
      say("setup.board"),
      boards.map(({ id, title }) => ({
        value: id,
        label: title === undefined ? say(`board.${id}`) : title || say("boards.untitled"),
        sprite: title !== undefined ? "pencil" : id === "short" ? "speed-fast" : "speed-normal",
      })),
      board().id,
      (id) => ((plan.board = id), changed()),
    );
  changed();
  root.className = "sheet setup";
  root.append(
    heading(say(`name.${game}`), "#/", iconButton("rules", say("menu.rules"), `#/rules/${game}`)),
    h("div", { class: "box basics" }, h("h2", {}, say("setup.who")), seats, ...main, difficulty),
    wordButton("play", say("setup.start"), () => start(), { class: "main start" }),
    wordButton("share", say("room.invite"), invite, { class: "aside" }),
    h(
      "details",
      { class: "box" },
      h("summary", {}, picture("settings"), say("setup.more")),
      h("div", { class: "options" }, boardChoices, strengths, ...more),
    ),
  );
  speak(say("setup.spoken"));
}

/** @param {{won: number, turns: number} | undefined} figures */
function measured(figures) {
  if (!figures) return [];
  const trophies = Array.from({ length: 10 }, (_, i) =>
    picture("trophy", i < Math.round(figures.won * 10) ? "" : "missed"),
  );
  const words = say("setup.difficulty", { won: percent(figures.won), turns: figures.turns });
  return [h("span", { class: "trophies" }, ...trophies), words];
}

/** @param {string | undefined} player */
const kindOf = (player) => (!player ? "nobody" : player === "person" ? "person" : "computer");

/**
 * @param {string} seat
 * @param {string | undefined} player
 * @param {() => void} tap
 */
function seatButton(seat, player, tap) {
  const kind = kindOf(player);
  return control(
    tap,
    { class: `seat ${kind}`, "data-seat": seat },
    picture(seat, "face"),
    picture(kind, "kind"),
    h("span", {}, h("strong", {}, nameOf(seat)), " ", say(`player.${kind}`)),
  );
}

/**
 * From nobody to a person, to the computer, and to nobody again if enough are left.
 * @param {string} seat
 * @param {string[]} seats
 * @param {Plan} plan
 * @param {Setup} setup
 */
function passSeatOn(seat, seats, plan, setup) {
  const mayLeave = seats.filter((each) => plan.players[each]).length > setup.fewestSeats;
  const next = { nobody: "person", person: USUAL_BOT, computer: mayLeave ? "" : "person" };
  plan.players[seat] = next[kindOf(plan.players[seat])];
  speak(say(`player.${kindOf(plan.players[seat])}`));
  if (!setup.seatsInARow) return;
  const players = seats.map((each) => plan.players[each]).filter(Boolean);
  plan.players = Object.fromEntries(players.map((player, i) => [seats[i], player]));
}
