"""Films come back exactly as they were given, whatever they hold."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dinotable.games.dizzy.rules.chance import Piece, let_go
from dinotable.physics.film import Film
from dinotable.records.films import count_points, pack_film, pack_own_film, unpack_film
from dinotable.store.errors import UNREADABLE
from tests.support.dense_boards import dense_dizzy
from tests.support.games import GAMES

NUMBERS = st.floats(allow_nan=False) | st.integers(-999, 999).map(lambda n: n / 10) | st.just(-0.0)
STORED = (
    "78bbc9f543cbab46f39f313edf21bbd710c96b98ae358b8dade57ab07f1d0bcb83ed4bf81fae5da9a42cccc4"
    "f470f10cf57b0db767030064372824"
)
SHORT = {
    "fps": 30,
    "toy": [[203.9, 177.8, 0.17], [204.1, 177.0, -0.0], [204.5, -174.6, -0.28]],
    "discs": [{"pile": 0, "level": 0, "fell_at": 1, "track": [[1, 318.0, 96.0], [2, 316.0, 8.2]]}],
    "piles": [["red", 6]],
}


def run(seed):
    pieces = [Piece(colour, 2 + seed % 5, 2) for colour in ("red", "blue", "green", "yellow")]
    return let_go(GAMES["dizzy"].shipped_board(), pieces, 45 * seed, Random(seed))[1]


@pytest.mark.parametrize("seed", range(8))
def test_a_run_of_the_toy_shrinks_to_a_fifth(seed):
    film = run(seed)
    assert json.dumps(unpack_film(pack_film(film))) == json.dumps(film)
    assert len(pack_film(film)) < len(json.dumps(film)) / 5


@pytest.mark.parametrize("cave", [200, 2_800, 60_000, 1_000_000])
def test_a_run_is_stored_and_passes_for_a_records_film_on_a_board_of_any_size(cave):
    board = dense_dizzy(size=1_000_000) | {"cave": {"at": [cave, cave], "radius": 9}}
    _, film = let_go(GAMES["dizzy"].read_board(board), [], 45, Random(1))
    stored = pack_own_film(film)
    assert unpack_film(stored) == film
    assert count_points(stored) == len(Film.model_validate(film).toy)


@settings(max_examples=40, deadline=None)
@given(st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), max_size=5), st.text("a\né", max_size=3))
def test_any_imported_film_comes_back(toy, colour):
    film = SHORT | {"toy": toy, "piles": [[colour, 1]]}
    assert json.dumps(unpack_film(pack_film(film))) == json.dumps(film)


def test_what_has_been_stored_stays_readable():
    assert json.dumps(unpack_film(bytes.fromhex(STORED))) == json.dumps(SHORT)


def test_a_film_that_is_cut_off_anywhere_is_noticed():
    packed = pack_film(SHORT)
    for length in range(len(packed)):
        with pytest.raises(UNREADABLE):
            unpack_film(packed[:length])
