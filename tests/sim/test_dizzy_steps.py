"""The kernels, as plain Python, in lock-step with the referee."""

from itertools import product
from random import Random

import numpy as np
from hypothesis import given

from dinotable.core.game import Kind
from dinotable.games.dizzy.kernels import moves
from dinotable.games.dizzy.kernels.moves import draw, step
from dinotable.games.dizzy.kernels.state import (
    HEADINGS,
    MOVERS,
    SAMPLES,
    SEAT,
    advance_choice,
    encode,
    move_of,
    setup_of,
)
from dinotable.games.dizzy.rules import GAME
from dinotable.sim.splitmix import new_rng
from tests.support.strategies import examples, seeds, starts


def legal_choices(setup, state):
    leaders = [mover for mover in range(MOVERS) if moves.leads_a_piece(setup, state, mover)]
    origins = [moves.place_of(state, state[SEAT], mover) for mover in leaders]
    amounts = filter(None, (moves.pips_of(state, way) for way in range(3)))
    pairs = product(origins, amounts)
    return sorted(pair for pair in pairs if moves.may_land(setup, state, *pair))


def made_up_runs(setup, seed):
    """Every kind of fall, wherever the prints lie."""
    runs = np.full((SAMPLES, setup.seats, setup.caves.max() + 1), MOVERS)
    for seat, cave in enumerate(setup.caves):
        runs[:, seat, 1:cave] = np.random.default_rng([seed, seat]).integers(
            0, 6, (SAMPLES, cave - 1)
        )
    return np.broadcast_to(runs, (HEADINGS, *runs.shape))


@examples(80)
@given(starts("dizzy"), seeds)
def test_every_state_and_every_list_of_moves_is_the_referees(position, seed):
    setup, state = setup_of(position), encode(position)
    runs, random, rng = made_up_runs(setup, seed), Random(seed), new_rng(seed)
    felled, fallen = np.zeros(runs.shape[2:], int), 0
    for _ in range(500):
        if position.next is Kind.MOVE:
            legal = legal_choices(setup, state)
            assert legal == [(move.origin, move.pips) for move in GAME.legal_moves(position)]
            choice = advance_choice(*random.choice(legal))
        else:
            with np.errstate(over="ignore"):
                choice = (
                    random.randrange(HEADINGS)
                    if position.next is Kind.AIM
                    else draw(setup, state, rng)
                )
        move = move_of(position.options.colours, runs, state.tolist(), choice)
        position, _ = GAME.play(position, move)
        step(setup, runs, state, choice, felled)
        fallen += sum(fall.movers for fall in getattr(move, "falls", ()))
        assert state.tolist() == encode(position).tolist()
        assert felled.sum() == fallen
        if position.over:
            assert position.players[moves.winner_of(setup, state)].colour == position.ranking[0]
            break


def test_the_network_sorts_everything():
    for places in product(range(2), repeat=MOVERS):  # which proves it for all numbers
        array = np.array(places)
        moves.sort_places(array, 0)
        assert array.tolist() == sorted(places)
