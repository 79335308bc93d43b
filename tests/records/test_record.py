"""Records as people save them, and faults with their lines."""

import json

import pytest

from dinotable.core.errors import DinotableError
from dinotable.core.reading import decode
from dinotable.records.record import MOST_MOVES, read_record
from tests.support.cases import case_text, small_header, small_record

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "old code page": lambda text: text.replace('{"move"', '{"by": "Zoë", "move"').encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \t\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "extra spaces": lambda text: text.replace(" ", "   ").replace('ve":   "', 've": " ').encode(),
    "capital moves": lambda text: (text[: (n := text.index("\n"))] + text[n:].upper()).encode(),
    "foreign keys": lambda text: text.replace('{"move"', '{"film": "a.mp4", "move"').encode(),
}


def header(game="dizzy", **changes):
    return json.dumps(small_header(game) | changes)


FAULTS = [
    ("", 1, "empty_record"),
    ("hello", 1, "line_slip"),
    (header()[:-1], 1, "line_cut_off"),
    ("[" * 100_000, 1, "json_too_deep"),
    ("[1]", 1, "wrong_type"),
    (json.dumps(small_header("dizzy"), indent=2), 1, "header_not_one_line"),
    (json.dumps(small_header("dizzy")["board"]), 1, "board_not_record"),
    ("[\n" + header() + "\n]", 1, "header_not_one_line"),
    (header(format=2), 1, "above_most"),
    (header(format="1"), 1, "wrong_type"),
    (header(format=True), 1, "wrong_type"),
    (header().replace('"dizzy"', '"chess"', 1), 1, "not_one_of"),
    (header().replace('"dizzy"', '"rallye"', 1), 1, "not_one_of"),
    (header(options=[]), 1, "wrong_type"),
    (header("rallye", options={"levle": "super"}), 1, "misspelt_option"),
    (header("rallye", options={"level": "future", "Level": "super"}), 1, "misspelt_option"),
    (header(options={"level": "super"}), 1, "unknown_option"),
    (header().replace("Cross", "x" * (1 << 20)), 1, "too_large"),
    (header() + '\n\n{"moves": "roll 1"}', 3, "no_move_in_line"),
    (header() + '\n{"move": 4}', 2, "no_move_in_line"),
    (header() + '\n{"move": NaN}', 2, "json_not_a_number"),
    (header() + '\n{"move": "roll 1", "move": "roll 2"}', 2, "json_key_twice"),
    (header() + '\n{"move": ' + "9" * 5000 + "}", 2, "json_number_too_long"),
    (header() + "\n{}" * (MOST_MOVES + 1), MOST_MOVES + 2, "too_many_moves"),
]

ROLLED = ("roll 5", "roll 1", "roll 3 D")
AIMED = (*ROLLED, "move 0+3", "aim 0")
DEAL = "deal a=T0 b=T0 c=T0 d=B0 e=S1 g=S2"
WRONG_MOVES = [
    ("dizzy", ["jump"], "not_a_move"),
    ("dizzy", ["roll 1 2"], "roll_one_die"),
    ("dizzy", ["roll 5", "roll 1", "roll 3"], "roll_both_dice"),
    ("dizzy", [*ROLLED, "move 1+3"], "no_piece_there"),
    ("dizzy", [*ROLLED, "move 0+2"], "not_rolled"),
    ("dizzy", [*ROLLED, "move 0+3", "aim 360"], "aim_out_of_range"),
    ("dizzy", [*ROLLED, "move 0+3", "aim -1"], "aim_out_of_range"),
    ("dizzy", [*ROLLED, "move 0+3", "aim nan"], "not_a_move"),
    ("dizzy", [*AIMED, "run red:3:1 red:3:1"], "fell_twice"),
    ("dizzy", [*AIMED, "run red:3:2"], "wrong_fall"),
    ("dizzy", [*AIMED, "run red:3:0"], "wrong_fall"),
    ("dizzy", [*AIMED, "run red:0:1"], "safe_from_dizzy"),
    ("dizzy", [*AIMED, "run blue:3:1"], "colour_not_playing"),
    ("rallye", ["roll 1"], "not_due"),
    ("rallye", ["deal a=T0"], "deal_nests"),
    ("rallye", [DEAL.replace("S2", "S1")], "deal_tokens"),
    ("rallye", [DEAL, "roll D"], "no_such_face"),
    ("rallye", [DEAL, "roll 1", "maxx a b"], "too_far"),
    ("rallye", [DEAL, "roll 1", "maxx b"], "no_road"),
    ("rallye", [DEAL, "roll 1", "luis e*"], "no_token_there"),
    ("rallye", [DEAL, "roll 1", "joker maxx"], "not_a_move"),
    ("rallye", [DEAL, "roll 1", "spino a"], "not_a_move"),
    ("rallye", [DEAL, "roll 5", "spino", "roll 1"], "game_over"),
]


def positions(text):
    return [moment.position for moment in read_record(text)]


def fault_in(text):
    with pytest.raises(DinotableError) as refusal:
        positions(text)
    line, cause = refusal.value.reason.values["line"], refusal.value.reason.values["cause"]
    assert str(refusal.value).startswith(f"line {line}: ")
    return line, cause.code


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("case", ["dizzy-two-dinosaurs", "rallye-trailers-and-joker"])
def test_a_record_means_the_same_however_it_was_saved(case, form):
    text = case_text(case)
    assert positions(decode(SAVED_AS[form](text))) == positions(text)


@pytest.mark.parametrize(("text", "line", "code"), FAULTS, ids=[fault[2] for fault in FAULTS])
def test_a_fault_is_named_with_its_line(text, line, code):
    assert fault_in(text) == (line, code)


def test_a_slip_is_told_with_its_line_once_and_its_column():
    with pytest.raises(DinotableError) as refusal:
        positions(header() + "\n  {oops")
    assert str(refusal.value) == (
        "line 2: The JSON has a slip in column 4, at “oops”."
        " A key in straight double quotes must stand there."
    )


@pytest.mark.parametrize(("game", "moves", "code"), WRONG_MOVES)
def test_a_wrong_move_is_refused_with_its_reason(game, moves, code):
    options = {"colours": ["red", "green"]} if game == "dizzy" else {}
    assert fault_in(small_record(game, *moves, **options)) == (len(moves) + 1, code)


def test_an_option_in_capital_letters_counts():
    [opening] = read_record(header("rallye", options={"Level ": "SUPER"}))
    assert opening.position.options.level == "super"
