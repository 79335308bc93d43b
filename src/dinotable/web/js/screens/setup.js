/** Who plays, and by which rules. It opens as it was last left. */

import { gameNamed } from "../games/index.js";
import { get, post } from "../kit/api.js";
import { choices, control, heading, iconButton, wordButton } from "../kit/controls.js";
import { fill, h, picture } from "../kit/dom.js";
import { recall, remember } from "../kit/preferences.js";
import { playSound } from "../kit/sound.js";
import { speak } from "../kit/speech.js";
import { nameOf, say } from "../kit/texts.js";

/** @typedef {import("../table/types.js").Plan} Plan */
/** @typedef {import("../table/types.js").Setup} Setup */
/** @typedef {{id: string, seats: string[]}} BoardOnOffer */

const USUAL_BOT = "careful";

/**
 * @param {HTMLElement} root
 * @param {string[]} parts
 */
export async function show(root, [game]) {
  const { setup } = gameNamed(game);
  const offer = await get("/api/offer");
  /** @type {BoardOnOffer[]} */
  const boards = offer.boards[game];
  /** @type {Plan} */
  const plan = { board: "", players: {}, options: {}, settings: {}, ...recall(`plan.${game}`, {}) };
  const board = () => boards.find(({ id }) => id === plan.board) ?? boards[0];
  const taken = () => board().seats.filter((seat) => plan.players[seat]);
  const seats = h("div", { class: "seats" });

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
  }

  async function start() {
    const { id } = await post("/api/games", {
      game,
      board: board().id,
      options: { ...plan.options, ...setup.optionsFor(taken()) },
      players: taken().map((seat) => plan.players[seat]),
      settings: plan.settings,
    });
    location.replace(`#/play/${id}`);
  }

  const { main, more } = setup.controls(plan, changed);
  const boardChoices =
    boards.length > 1 &&
    choices(
      say("setup.board"),
      boards.map(({ id }) => ({ value: id, label: say(`board.${id}`) })),
      board().id,
      (id) => ((plan.board = id), changed()),
    );
  changed();
  root.className = "sheet setup";
  root.append(
    heading(say(`name.${game}`), "#/", iconButton("rules", say("menu.rules"), `#/rules/${game}`)),
    h("div", { class: "box basics" }, h("h2", {}, say("setup.who")), seats, ...main),
    wordButton("play", say("setup.start"), start, { class: "main start" }),
    h(
      "details",
      { class: "box" },
      h("summary", {}, picture("settings"), say("setup.more")),
      h("div", { class: "options" }, boardChoices, ...more),
    ),
  );
  speak(say("setup.spoken"));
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
