"""Rows of actions and the referee's moves match one to one."""

import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dinotable import Game, Position
from dinotable.core.errors import IllegalMove
from dinotable.core.game import Kind
from dinotable.envs.actions import BasePartialMove, action_count, actions_of, begin_move, moves_from
from tests.support.games import GAMES
from tests.support.strategies import examples, games

AIMS = [GAMES["dizzy"].parse_move(f"aim {degrees}") for degrees in range(0, 360, 15)]


def partial_moves_from(partial):
    yield partial
    for action in partial.legal_actions():
        if isinstance(after := partial.step(action), BasePartialMove):
            yield from partial_moves_from(after)


@pytest.mark.parametrize("name", GAMES)
@examples(15)
@given(data=st.data())
def test_each_legal_move_is_reached_once_and_no_other(name, data):
    for game, position, *_ in data.draw(games(name, 60)):
        expected = AIMS if position.next is Kind.AIM else game.legal_moves(position)
        reached = list(moves_from(begin_move(name, position)))
        assert Counter(move for move, _ in reached) == Counter(expected)
        for move, actions in reached[-1:]:
            assert actions_of(Position(position), str(move)) == actions


@pytest.mark.parametrize("name", GAMES)
@examples(5)
@given(data=st.data())
def test_partial_moves_are_values_without_dead_ends(name, data):
    for moment in data.draw(games(name, 30))[::3]:
        if moment.position.next not in (Kind.MOVE, Kind.AIM):
            continue
        for partial in partial_moves_from(begin_move(name, moment.position)):
            legal = partial.legal_actions()
            assert legal == sorted(set(legal)) != []
            assert len({partial.action_name(action) for action in legal}) == len(legal)
        assert {pickle.loads(pickle.dumps(partial))} == {partial}
        for action in set(range(-1, action_count(name) + 1)) - set(legal):
            with pytest.raises(IllegalMove, match=f"Action {action} is not legal"):
                partial.step(action)


def test_a_move_without_actions_is_refused_with_the_reason():
    game = Game("dizzy", seed=1)
    while game.position.next != "aim":
        game.play(game.legal_moves[0])
    assert actions_of(game.position, "AIM 30.0") == (17,)
    with pytest.raises(IllegalMove, match="steps of 15"):
        actions_of(game.position, "aim 100")
    with pytest.raises(IllegalMove, match="chance plays by itself"):
        actions_of(game.history[0], game.moves[0])
    with pytest.raises(IllegalMove, match="cannot happen now"):
        actions_of(game.position, "move 0+1")
