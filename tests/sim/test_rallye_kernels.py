"""Rallye's kernels, as plain Python, in lock-step with the referee."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given

from dinotable.core.game import Kind
from dinotable.games.rallye.kernels.moves import deal, is_blocked, roll, routes_of, use_card
from dinotable.games.rallye.kernels.state import (
    JOKER_CARD,
    LOAD,
    NO_ROOM,
    SPINO_CARD,
    SPINO_FACE,
    STAY,
    TOKENS,
    decode,
    encode,
    field_names,
    pack,
    setup_of,
    token_at,
)
from dinotable.games.rallye.rules import GAME
from dinotable.games.rallye.rules.notation import SPINOSAURUS, Deal
from dinotable.games.rallye.rules.position import CARDS
from dinotable.sim.splitmix import new_rng
from tests.support.playing import at_random, carefully, random_game
from tests.support.rallye_grid import rallye_grid
from tests.support.strategies import examples, seeds, starts

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")


def fits(setup, state, driver, route, takes):
    load, last = state[LOAD + driver], setup.lengths[route] - 1
    for step in range(last + 1):
        if takes >> step & 1:
            load = setup.loading[driver, load, token_at(setup, state, setup.routes[route, step])]
            if load == NO_ROOM or (setup.stop_to_collect and step < last):
                return False
    return True


def choices(setup, state, position):
    for card in map(CARDS.index, position.open):
        yield pack(card, 0, STAY, 0)
        for driver in {JOKER_CARD: range(3), SPINO_CARD: []}.get(card, [card]):
            for route in range(*routes_of(setup, state, driver)):
                if not is_blocked(setup, state, route):
                    for takes in range(1 << setup.lengths[route]):
                        if fits(setup, state, driver, route, takes):
                            yield pack(card, driver, route, takes)


def assert_in_step(start, seed, choose):
    setup, names = setup_of(start), field_names(start.board)
    _, dealt, *later = random_game(GAME, start, Random(seed), 400, choose)
    position, state = dealt.position, encode(dealt.position)
    for moment in later:
        if position.next is Kind.ROLL:
            face = moment.move.face
            roll(setup, state, SPINO_FACE if face == SPINOSAURUS else int(face))
        else:
            legal = {decode(setup, names, one): one for one in choices(setup, state, position)}
            assert legal.keys() == set(GAME.legal_moves(position))
            use_card(setup, state, legal[moment.move])
        position = moment.position
        assert state.tolist() == encode(position).tolist()


@pytest.mark.parametrize("choose", [at_random, carefully])
@examples(30)
@given(start=starts("rallye"), seed=seeds)
def test_on_random_boards(choose, start, seed):
    assert_in_step(start, seed, choose)


@pytest.mark.parametrize(
    ("stop_to_collect", "choose"), list(product([False, True], [at_random, carefully]))
)
def test_on_a_board_with_more_fields_than_a_word_has_bits(stop_to_collect, choose):
    start = GAME.start(rallye_grid(), {"level": "super", "stop_to_collect": stop_to_collect})
    assert len(start.board.fields) > 64
    assert_in_step(start, 1, choose)


@examples(40)
@given(start=starts("rallye"), seed=seeds)
def test_a_deal_is_one_that_the_referee_accepts(start, seed):
    setup, state, board = setup_of(start), encode(start), start.board
    deal(setup, state, new_rng(seed))
    pile = list(zip(setup.bag, board.tokens, strict=True))
    tokens = [
        pile.pop([kind for kind, _ in pile].index(dealt))[1] for dealt in state[TOKENS + 1 : -1]
    ]
    position, _ = GAME.play(start, Deal(tuple(zip(board.nests, tokens, strict=True))))
    assert state.tolist() == encode(position).tolist()


def test_every_deal_is_as_likely():
    start = GAME.start(GAME.shipped_board("lesson"), {})
    setup, state, rng, deals = setup_of(start), encode(start), new_rng(), Counter()
    for _ in range(6000):
        deal(setup, state, rng)
        deals[tuple(state)] += 1
    assert list(deals.values()) == pytest.approx([1000] * 6, abs=100)
