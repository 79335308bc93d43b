"""A board or option that breaks the format is refused, with the cause."""

import pytest

from dinotable.core.errors import BadInput
from tests.support.cases import small_header
from tests.support.games import GAMES

FIELDS = small_header("rallye")["board"]["fields"]
NESTS = ["a", "b", "c", "d", "e"]


def path(colour, prints=3):
    return {"colour": colour, "start": [0, 0], "prints": [[9, 9]] * prints}


BOARD_FAULTS = [
    ("dizzy", {"size": [400, 0]}, "board.size[1] must be more than 0."),
    ("dizzy", {"size": [400, "400"]}, "board.size[1] must be a number."),
    ("dizzy", {"cave": {"at": [1, 1]}}, "board.cave.radius is missing."),
    ("dizzy", {"print_radius": True}, "board.print_radius must be a number."),
    ("dizzy", {"paths": [path("red")]}, "board.paths has too few entries. The least is 2."),
    ("dizzy", {"paths": [path("red"), path("red")]}, "The colour Red is listed twice."),
    ("dizzy", {"paths": [path("red"), path("pink")]}, "board.paths[1].colour cannot be “pink”."),
    ("dizzy", {"paths": [path("red", 0), path("blue")]}, "board.paths[0].prints has too few"),
    ("dizzy", {"paths": [path("red", 201), path("blue")]}, "board.paths[0].prints has too many"),
    ("rallye", {"fields": FIELDS | {"a b": [1, 1]}}, "The field name “a b” may use only"),
    ("rallye", {"fields": {"a": [1, 1]}}, "One field must be named “station”."),
    ("rallye", {"fields": {f"f{n}": [1, 1] for n in range(1001)}}, "board.fields has too many"),
    ("rallye", {"roads": [["station", "x"]]}, "board.roads names the field “x”"),
    ("rallye", {"roads": [["a", name] for name in FIELDS]}, "The field “a” has more than 6"),
    ("rallye", {"trail": ["t1", "t2"]}, "board.trail has too few entries. The least is 3."),
    ("rallye", {"trail": ["t1", "t2", "t1"]}, "The trail visits “t1” twice."),
    ("rallye", {"trail": ["t1", "t2", "station"]}, "The trail must not list the station"),
    ("rallye", {"trail": ["t1", "a", "t2"]}, "The nest “a” lies on one of the first two"),
    ("rallye", {"nests": [], "tokens": []}, "board.nests has too few entries."),
    ("rallye", {"nests": NESTS}, "There must be one token for each nest. Nests: 5. Tokens: 6."),
    ("rallye", {"nests": [*NESTS, "a"]}, "The nest “a” is listed twice."),
    ("rallye", {"nests": [*NESTS, "station"]}, "The station cannot be a nest."),
    ("rallye", {"nests": [*NESTS, "t9"]}, "No road leads from the station to the nest “t9”."),
    ("rallye", {"tokens": ["T3"] * 6}, "board.tokens[0] cannot be “T3”."),
]
OPTION_FAULTS = [
    ("dizzy", {"colours": ["red"]}, "options.colours has too few entries. The least is 2."),
    ("dizzy", {"colours": ["red", "red"]}, "The colour Red is listed twice."),
    ("dizzy", {"colours": "red"}, "options.colours must be a list in square brackets."),
    ("dizzy", {"movers": 1}, "options.movers must be at least 2."),
    ("dizzy", {"movers": 6}, "options.movers must be at most 5."),
    ("dizzy", {"movers": 2.5}, "options.movers must be a whole number."),
    ("dizzy", {"play_on": "no"}, "options.play_on must be true or false."),
    ("rallye", {"players": 0}, "options.players must be at least 1."),
    ("rallye", {"players": True}, "options.players must be a whole number."),
    ("rallye", {"head_start": 3}, "options.head_start must be at most 2."),
    ("rallye", {"level": "x"}, "options.level cannot be “x”. Allowed: future, advanced, super."),
]


def refusal(name, changes, options):
    game = GAMES[name]
    with pytest.raises(BadInput) as refused:
        game.start(game.read_board(small_header(name)["board"] | changes), options)
    return str(refused.value)


@pytest.mark.parametrize(("name", "changes", "words"), BOARD_FAULTS)
def test_a_faulty_board(name, changes, words):
    assert refusal(name, changes, {}).startswith(words)


@pytest.mark.parametrize(("name", "options", "words"), OPTION_FAULTS)
def test_a_faulty_option(name, options, words):
    assert refusal(name, {}, options) == words


def test_a_colour_needs_a_path():
    words = refusal("dizzy", {"paths": [path("red"), path("blue")]}, {"colours": ["red", "green"]})
    assert words == "This board has no path for Green."


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_unknown_keys_are_ignored_but_an_unknown_option_is_refused(game):
    board = small_header(game.name)["board"]
    plain = game.start(game.read_board(board), {})
    assert game.start(game.read_board(board | {"by": "me"}), {}) == plain
    with pytest.raises(BadInput, match="no option “snacks”"):
        game.start(plain.board, {"snacks": 3})
