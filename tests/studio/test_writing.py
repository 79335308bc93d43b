import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dinotable.studio.files import WIDTH, write_board
from tests.support.games import GAMES

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e6, 1e6) | st.text(max_size=60),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_has_short_lines_and_no_point_is_split(game):
    board = json.loads(GAMES[game].shipped_text())
    text = write_board(board)
    assert json.loads(text) == board
    assert max(map(len, text.splitlines())) <= WIDTH
    assert len(text.splitlines()) < 60


def test_titles_stay_readable_and_unknown_keys_come_last():
    text = write_board({"author": "Zoë", "roads": [], "name": "恐竜の谷", "format": 1})
    assert "恐竜の谷" in text
    assert list(json.loads(text)) == ["format", "name", "roads", "author"]


def test_half_a_surrogate_pair_can_be_stored():
    assert json.loads(write_board({"name": "a\ud83e"}).encode()) == {"name": "a\ud83e"}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["fields", "paths", "roads", "extra"]), ANY_JSON))
def test_any_unfinished_board_is_read_back_as_it_was(data):
    assert json.loads(write_board(data)) == data
