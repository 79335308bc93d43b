"""On random boards, the compiled environments do what the referee and the partial moves do."""

import json
from itertools import pairwise
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from hypothesis import given
from hypothesis import strategies as st

from dinotable import bots
from dinotable.api.position import as_refereed
from dinotable.core.game import Kind
from dinotable.envs import pettingzoo_env
from dinotable.envs.actions import BasePartialMove, begin_move
from dinotable.games.rallye.rules.position import RESEARCHERS, SPECIES
from dinotable.records.record import read_record
from tests.support.games import GAMES
from tests.support.strategies import board_json, examples, seeds, starts

TRAIL = [f"t{step}" for step in range(12)]
EASY_BOARDS = {
    "dizzy": board_json(
        "dizzy",
        cave={"at": [200, 200], "radius": 20},
        print_radius=8,
        paths=[
            {"colour": "red", "start": [20, 20], "prints": [[100, 100]]},
            {"colour": "blue", "start": [380, 380], "prints": [[300, 300]]},
        ],
    ),
    "rallye": board_json(
        "rallye",
        fields={name: [20 * at, 0] for at, name in enumerate(["station", "nest", *TRAIL])},
        roads=[["station", "nest"]],
        trail=TRAIL,
        nests=["nest"],
        tokens=["T0"],
    ),
}


def keywords_of(start):
    return {"board": start.board, **start.options.to_json()}


def dizzy_payoffs(position):
    ranking, others = position.ranking, position.seats - 1
    return [
        1 - 2 * ranking.index(colour) / others if colour in ranking else -1 / others
        for colour in position.options.colours
    ]


def rallye_payoffs(position):
    return [float(position.result["won"])] * position.seats


def check_dizzy_sight(partial, part):
    position = partial.position
    players = (position.players * 2)[position.seat :][: position.seats]
    places = [[place / player.cave for place in player.places] for player in players]
    assert np.allclose(part("places").reshape(-1, 5)[:, : position.options.movers], places)
    assert part("emptied_start").tolist() == [player.emptied_start for player in players]
    assert np.flatnonzero(part("seat")).tolist() == [position.seat]
    numbers = [*np.flatnonzero(part("low")) + 1, *np.flatnonzero(part("high")) + 1]
    assert numbers == list(position.turn.numbers)
    assert (2 * part("dinosaurs")).tolist() == [position.turn.runs, position.turn.dice_to_roll]


def check_rallye_sight(partial, part):
    position, board = partial.position, partial.position.board
    tokens = dict(position.tokens)
    taken = "".join(tokens.pop(field) for field, takes in partial.steps if takes)
    seen = np.argwhere(part("tokens").reshape(-1, 3))
    assert {board.nests[nest]: SPECIES[species] for nest, species in seen} == tokens
    drivable = board.distances_from("station")
    fields = [f for f in dict.fromkeys(("station", *board.nests, *board.fields)) if f in drivable]
    visited = []
    for number, (name, at, load) in enumerate(position.researchers):
        if name == partial.driver:
            visited = [at, *(step.field for step in partial.steps)]
            at, load = visited[-1], load + taken
        assert [fields[spot] for spot in np.flatnonzero(part("fields").reshape(3, -1)[number])] == [
            at
        ]
        assert np.allclose(3 * part("loads").reshape(3, 3)[number], [*map(load.count, SPECIES)])
    assert {fields[spot] for spot in np.flatnonzero(part("visited"))} == set(visited)
    assert part("driver").tolist() == [name == partial.driver for name in RESEARCHERS]
    cards = (*RESEARCHERS, "joker", "spino")
    assert part("card").tolist() == [card == partial.card for card in cards[:-1]]
    assert part("open_cards").tolist() == [card in position.open for card in cards]
    assert part("number").argmax() + 1 == position.number
    assert part("spino") == pytest.approx(position.spino / (len(board.trail) + 1))


PAYOFFS = {"dizzy": dizzy_payoffs, "rallye": rallye_payoffs}
SIGHTS = {"dizzy": check_dizzy_sight, "rallye": check_rallye_sight}


def choices_in(record):
    moves = (json.loads(line)["move"] for line in record.splitlines()[1:])
    return [move for move in moves if move.split()[0] not in ("deal", "roll", "run")]


def play_in_lockstep(name, start, seed):
    """Whether the first seat won, or None if the agents' choices did not end the game."""
    env, random = (
        pettingzoo_env(name, max_episode_steps=200, **keywords_of(start)),
        Random(seed),
    )
    env.reset(seed=seed)
    partial, chosen = begin_move(name, as_refereed(env.position())), []
    while partial.position.next is not Kind.OVER and not any(env.truncations.values()):
        seen, reward, terminated, *_ = env.last()
        assert env.agent_selection == f"player_{partial.position.seat}"
        assert (reward, terminated) == (0, False)
        assert seen in env.observation_space(env.agent_selection)
        assert np.flatnonzero(seen["action_mask"]).tolist() == partial.legal_actions()
        parts = {key: seen["observation"][at] for key, at in env.observation_parts.items()}
        SIGHTS[name](partial, parts.get)
        # The last actions are the ones that take tokens, without which no game is won.
        action = random.choice(partial.legal_actions()[-random.choice((1, 99)) :])
        env.step(action)
        partial = partial.step(action)
        if not isinstance(partial, BasePartialMove):
            chosen.append(str(partial))
            partial = begin_move(name, as_refereed(env.position()))
    assert choices_in(env.record()) == chosen
    assert [*read_record(env.record())][-1].position == partial.position
    if chosen and partial.position.result:
        assert all(env.terminations.values())
        assert list(env.rewards.values()) == pytest.approx(PAYOFFS[name](partial.position))
        return env.rewards["player_0"] == 1
    return None


@pytest.mark.parametrize(("name", "boards"), [("dizzy", 12), ("rallye", 80)])
def test_every_seat_is_offered_shown_and_paid_what_the_referee_says(name, boards):
    @examples(boards)
    @given(starts(name), seeds)
    def check(start, seed):
        play_in_lockstep(name, start, seed)

    check()


@pytest.mark.parametrize("name", GAMES)
def test_both_a_win_and_a_loss_are_paid_as_the_referee_says(name):
    """Random play hardly ever wins Rallye on a random board, so this takes an easy one."""
    game = GAMES[name]
    start = game.start(game.read_board(EASY_BOARDS[name]), {})
    assert {play_in_lockstep(name, start, seed) for seed in range(16)} >= {True, False}


@examples(5)
@given(start=starts("dizzy"), seed=seeds)
def test_one_agent_plays_its_seat_and_careful_the_others(start, seed):
    seat, random = seed % start.seats, Random(seed)
    env = gymnasium.make("dinotable/Dizzy-v0", seat=seat, **keywords_of(start)).unwrapped
    _, info = env.reset(seed=seed)
    terminated = False
    while not terminated:
        legal, position = np.flatnonzero(info["action_mask"]).tolist(), as_refereed(env.position())
        if position.next is not Kind.OVER:
            assert (position.seat, legal) == (seat, begin_move("dizzy", position).legal_actions())
        _, reward, terminated, _, info = env.step(random.choice(legal))
    moments = list(read_record(env.record()))
    for (_, position, *_), after in pairwise(moments):
        if not position.next.is_chance and position.seat != seat:
            assert after.move == bots.choose("dizzy", position, random, frozenset())
    assert reward == pytest.approx(dizzy_payoffs(moments[-1].position)[seat])


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("name", GAMES)
@examples(3)
@given(data=st.data())
def test_the_compiled_vector_plays_as_gymnasiums_own(name, mode, data):
    keywords = keywords_of(data.draw(starts(name))) | {"max_episode_steps": 30, "num_envs": 3}
    made, seed = f"dinotable/{name.title()}-v0", data.draw(seeds)
    ours = gymnasium.make_vec(made, autoreset_mode=mode, **keywords)
    theirs = gymnasium.make_vec(
        made, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **keywords
    )
    random, outcome = np.random.default_rng(seed), ours.reset(seed=seed)
    assert data_equivalence(outcome, theirs.reset(seed=seed), exact=True)
    for _ in range(100):
        masks = outcome[-1]["action_mask"]
        assert np.array_equal(masks, ours.action_masks())
        actions = (random.random(masks.shape) + masks).argmax(axis=1)
        actions[random.random(3) < 0.1] = random.integers(masks.shape[1])
        outcome = ours.step(actions)
        assert data_equivalence(outcome, theirs.step(actions), exact=True)
        assert outcome[0] in ours.observation_space
        if mode is AutoresetMode.DISABLED and (ended := outcome[2] | outcome[3]).any():
            assert ours.record(ended.argmax(), finished=True) == ours.record(ended.argmax())
            outcome, expected = (env.reset(options={"reset_mask": ended}) for env in (ours, theirs))
            assert np.array_equal(outcome[0], expected[0])
            assert np.array_equal(outcome[1]["_action_mask"], expected[1]["_action_mask"])
    assert [ours.record(index) for index in range(3)] == list(theirs.call("record"))
