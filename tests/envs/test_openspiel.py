import copy
import json
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import mcts

import dinotable.envs.openspiel  # noqa: F401
from dinotable.core.errors import BadInput, IllegalMove
from dinotable.core.game import Kind
from dinotable.envs import pettingzoo_env
from dinotable.games.dizzy.kernels.runs import runs_of
from dinotable.games.dizzy.kernels.state import SAMPLES, encode, move_of
from dinotable.games.dizzy.rules.notation import FACES, Roll
from dinotable.records.record import read_record
from tests.support.games import GAMES

DUEL = "dinotable_dizzy(board=short,colours=red blue,movers=2)"
POCKET = "dinotable_rallye(board=pocket)"
SET_UPS = {
    DUEL: 5,
    "dinotable_dizzy": 1,
    "dinotable_dizzy(board=short,movers=3,play_on=true,relock=true)": 1,
    POCKET: 20,
    "dinotable_rallye(level=super,players=4,head_start=2)": 4,
    "dinotable_rallye(board=short,players=1,stop_to_collect=true)": 4,
}


def draw(state, random):
    outcomes, odds = zip(*state.chance_outcomes(), strict=True)
    return random.choices(outcomes, odds)[0]


def random_game(name, seed=1):
    """A clone of each state in turn."""
    state, random = pyspiel.load_game(name).new_initial_state(), Random(seed)
    yield state.clone()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(draw(state, random) if chance else random.choice(state.legal_actions()))
        yield state.clone()


def position_of(state):
    return state.node.partial.position


def odds_of_positions(state):
    odds = Counter()
    for outcome, probability in state.chance_outcomes():
        odds[position_of(state.child(outcome))] += probability
    return dict(odds)


def evenly(position, moves):
    reached = Counter(GAMES["dizzy"].play(position, move)[0] for move in moves)
    return pytest.approx({after: count / reached.total() for after, count in reached.items()})


@pytest.fixture
def own_board(tmp_path):
    board = json.loads(GAMES["rallye"].shipped_text("pocket"))
    file = tmp_path / "my board.json"
    file.write_text(json.dumps(board | {"tokens": ["T0", "T0", "B1", "S2", "T0"]}))
    return pyspiel.load_game("dinotable_rallye", {"board": str(file), "level": "advanced"})


@pytest.mark.parametrize(("name", "games"), SET_UPS.items())
def test_openspiels_own_test_passes(name, games):
    pyspiel.random_sim_test(pyspiel.load_game(name), games, serialize=True, verbose=False)


def test_a_board_from_a_file_passes_it_too(own_board):
    pyspiel.random_sim_test(own_board, 10, serialize=True, verbose=False)


def test_mcts_plays_dizzy():
    game, random = pyspiel.load_game(DUEL), Random(1)
    whims = np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 10, mcts.RandomRolloutEvaluator(1, whims), random_state=whims)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(draw(state, random) if state.is_chance_node() else bot.step(state))
    *_, last = read_record(state.record())
    assert state.returns() == ([1, -1] if last.position.ranking == ("red",) else [-1, 1])


def test_openspiels_learning_environment_plays_a_game():
    env = rl_environment.Environment(POCKET)
    step = env.reset()
    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][0]])
    assert step.rewards == [0, 0]  # the first legal action never takes a token


def test_the_dice_and_the_runs_have_their_true_odds():
    checked = Counter()
    for state in random_game("dinotable_dizzy(board=short)"):
        position = position_of(state)
        case = position.next, position.turn.dice_to_roll, len(state.legal_actions()) > 3
        if not state.is_chance_node() or checked[case] == 2:
            continue
        checked[case] += 1
        if position.next is Kind.ROLL:
            moves = map(Roll, product(FACES, repeat=position.turn.dice_to_roll))
        else:
            table = position.options.colours, runs_of(position), encode(position).tolist()
            moves = (move_of(*table, sample) for sample in range(SAMPLES))
        assert odds_of_positions(state) == evenly(position, moves)
        assert len(odds_of_positions(state)) == len(state.chance_outcomes()) or position.roll_off
    assert {(Kind.ROLL, 1, True), (Kind.ROLL, 2, True), (Kind.RUN, 1, True)} <= set(checked)


def test_the_deal_is_a_fair_shuffle(own_board):
    def deals(state, probability):
        if position_of(state).dealt:
            yield tuple(token for _, token in state.node.finished.tokens), probability
            return
        for outcome, share in state.chance_outcomes():
            yield from deals(state.child(outcome), probability * share)

    shuffles = Counter(permutations(["T0", "T0", "B1", "S2", "T0"]))
    fair = {tokens: count / shuffles.total() for tokens, count in shuffles.items()}
    assert dict(deals(own_board.new_initial_state(), 1)) == pytest.approx(fair)


@pytest.mark.parametrize("name", SET_UPS)
def test_the_record_replays_and_the_text_tells_states_apart(name):
    meanings = {}
    for state in random_game(name):
        meaning = position_of(state), state.node.so_far
        assert meanings.setdefault(state.observation_string(0), meaning) == meaning
    *_, last = read_record(state.record())
    assert last.position == position_of(state)
    assert last.position.result


@pytest.mark.parametrize(
    ("name", "options"),
    [("dizzy", {"board": "short", "movers": 2, "play_on": True}), ("rallye", {"board": "short"})],
)
def test_observations_and_returns_are_those_of_pettingzoo(name, options):
    env, random, seen = pettingzoo_env(name, **options), Random(1), []
    env.reset(seed=1)
    while not any(env.terminations.values()):
        action = random.choice(np.flatnonzero(env.last()[0]["action_mask"]))
        seen.append((action, [env.observe(agent)["observation"] for agent in env.agents]))
        env.step(action)

    state, decisions = (
        pyspiel.load_game(f"dinotable_{name}", options).new_initial_state(),
        iter(seen),
    )
    for _, position, move, *_ in list(read_record(env.record()))[1:]:
        if move.kind is Kind.DEAL:
            for _, token in move.tokens:
                state.apply_action(state.string_to_action(f"deal {token}"))
        elif move.kind.is_chance:
            children = map(state.child, state.legal_actions())
            state = next(child for child in children if position_of(child) == position)
        while position_of(state) != position:
            action, observations = next(decisions)
            for seat, observation in enumerate(observations):
                assert np.allclose(state.observation_tensor(seat), observation, atol=1e-6)
            state.apply_action(action)
    assert next(decisions, None) is None
    assert state.returns() == pytest.approx(list(env.rewards.values()))


@pytest.mark.parametrize("name", [DUEL, POCKET])
def test_an_illegal_action_or_outcome_changes_nothing(name):
    for state in random_game(name):
        before = str(state), state.history()
        with pytest.raises(IllegalMove):
            state.apply_action(min(set(range(100)) - set(state.legal_actions())))
        assert (str(state), state.history()) == before


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copied_game_or_state_goes_on_alike(twin_of):
    *states, last = random_game(POCKET)
    middle = next(state for state in states if state.is_player_node() and state.node.so_far)
    for twin in (twin_of(middle), twin_of(last.get_game()).new_initial_state()):
        for action in last.history()[len(twin.history()) :]:
            twin.apply_action(action)
        assert twin.record() == last.record()


def test_an_endless_game_is_a_draw():
    state = pyspiel.load_game(DUEL).new_initial_state()
    state.node = replace(state.node, actions_left=10)
    while not state.is_terminal():
        state.apply_action(state.string_to_action("roll D"))
    assert (len(state.history()), state.returns(), state.legal_actions()) == (10, [0, 0], [])


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"board": "nowhere"}, "nowhere"),
        ({"movers": 9}, "movers"),
        ({"colours": "red pink"}, "pink"),
        ({"colours": "red,blue"}, "with spaces"),
        ({"board": "mine (1).json"}, "rename"),
    ],
)
def test_bad_parameters_are_named(parameters, cause):
    with pytest.raises(BadInput, match=cause):
        pyspiel.load_game("dinotable_dizzy", parameters)


def test_python_exits_cleanly_after_the_games_are_registered():
    subprocess.run([sys.executable, "-c", "import dinotable.envs.openspiel"], check=True)


@pytest.mark.parametrize("name", ["dizzy", "rallye"])
def test_a_die_of_numbers_sets_the_odds_and_outlasts_serializing(name):
    game = pyspiel.load_game(f"dinotable_{name}", {"board": "short", "die": "111223"})
    state = pyspiel.load_game(str(game)).new_initial_state()
    while not state.action_to_string(outcome := state.chance_outcomes()[0][0]).startswith("roll"):
        state.apply_action(outcome)
    odds = {state.action_to_string(outcome): p for outcome, p in state.chance_outcomes()}
    assert odds == pytest.approx({"roll 1": 1 / 2, "roll 2": 1 / 3, "roll 3": 1 / 6})
