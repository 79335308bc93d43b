/** After a game: the chance of winning move by move, luck beside choices, and the turning point. */

import { get, post } from "../kit/api.js";
import { choices, heading, wordButton } from "../kit/controls.js";
import { fill, h, picture } from "../kit/dom.js";
import { language, listOf, nameOf, percent, say } from "../kit/texts.js";
import { drawChances } from "./chances-chart.js";

/**
 * @typedef {object} Side A player, or the whole team.
 * @property {number[]} seats
 * @property {number[]} chances
 * @property {number} luck
 * @property {number} choices
 * @property {number} others
 * @property {number} error
 * @property {{ply: number, change: number, by: string} | null} turning
 * @typedef {{sides: Side[], playouts: number, seats: import("../table/types.js").Seat[], isHost: boolean}} Review
 */

/**
 * @param {HTMLElement} root
 * @param {string[]} parts
 */
export async function show(root, [gameId]) {
  const id = encodeURIComponent(gameId);
  const waiting = h(
    "p",
    { class: "box thinking", role: "status" },
    picture("hint"),
    say("review.waiting"),
  );
  const top = heading(say("review.title"), `#/play/${id}`);
  root.className = "sheet review";
  root.append(top, waiting);
  /** @type {Review} */
  const review = await get(`/api/games/${id}/review`);
  const { sides, seats } = review;
  const playouts = review.playouts.toLocaleString(language());
  const body = h("div", { class: "review-body" });
  const faceOf = (/** @type {Side} */ side) => seats[side.seats[0]].picture;
  const person = sides.find((side) => seats[side.seats[0]].player === "person") ?? sides[0];
  const showSide = (/** @type {Side} */ side) => fill(body, ...aboutSide(id, review, side));
  const options = sides.map((side) => ({
    value: side,
    label: nameOf(faceOf(side)),
    sprite: faceOf(side),
  }));
  showSide(person);
  fill(
    root,
    top,
    sides.length > 1 &&
      h("div", { class: "box" }, choices(say("review.whose"), options, person, showSide)),
    body,
    h("p", { class: "box quiet" }, say("review.method", { playouts })),
  );
}

/**
 * @param {string} id
 * @param {Review} review
 * @param {Side} side
 */
function aboutSide(id, { sides, seats, isHost }, side) {
  const { chances, turning } = side;
  const last = chances.length - 1;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: Math.max(0, last - 1),
    "aria-label": say("watch.moves"),
  });
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const watch = wordButton("watch", say("review.watch"), "#/");
  const lineOf = (/** @type {Side} */ of) => ({
    chances: of.chances,
    face: seats[of.seats[0]].picture,
  });
  const chart = drawChances(
    lineOf(side),
    sides.filter((other) => other !== side).map(lineOf),
    turning?.ply,
    point,
  );

  /** @param {number} ply */
  function point(ply) {
    slider.value = String(ply);
    const at = slider.valueAsNumber;
    const values = {
      number: at + 1,
      before: percent(chances[at]),
      after: percent(chances[at + 1] ?? chances[at]),
    };
    caption.textContent = say(
      turning?.ply === at + 1 ? `review.turning_${turning.by}` : "review.moment",
      values,
    );
    watch.setAttribute("href", `#/watch/${id}/${at}`);
    chart.mark(at);
  }

  async function playFromHere() {
    location.hash = `#/play/${(await post(`/api/games/${id}/fork`, { plies: slider.valueAsNumber })).id}`;
  }

  slider.addEventListener("input", () => point(slider.valueAsNumber));
  point((turning?.ply ?? 1) - 1);
  const who = listOf(side.seats.map((seat) => nameOf(seats[seat].picture)));
  return [
    h(
      "section",
      { class: "box" },
      h("h2", {}, say("review.chances", { who })),
      chart.element,
      h("div", { class: "timeline" }, slider),
      caption,
      h(
        "div",
        { class: "row" },
        isHost && wordButton("again", say("review.replay"), playFromHere, { class: "again" }),
        watch,
      ),
    ),
    h(
      "section",
      { class: "box" },
      h("h2", {}, say("review.causes")),
      share("dice", say("review.luck"), side.luck),
      share("hand", say("review.choices"), side.choices, side.error),
      sides.length > 1 && share("person", say("review.others"), side.others),
    ),
  ];
}

/**
 * @param {string} sprite
 * @param {string} label
 * @param {number} change
 * @param {number} [margin]
 */
function share(sprite, label, change, margin = 0) {
  const error = Math.round(margin * 100);
  const bar = h("i", { class: change < 0 ? "down" : "up" });
  const points = Math.round(change * 100);
  bar.style.width = `${Math.min(1, Math.abs(change)) * 50}%`;
  const sign = ["−", "", "+"][Math.sign(points) + 1];
  const size = Math.abs(points);
  const amount = h(
    "b",
    {},
    say(size === 1 ? "review.point" : "review.points", { points: sign + size }),
  );
  return h(
    "div",
    { class: "share" },
    picture(sprite),
    h("p", {}, label, " ", amount, error > 0 && ` ${say("review.margin", { error })}`),
    h("div", { class: "scale" }, bar),
  );
}
