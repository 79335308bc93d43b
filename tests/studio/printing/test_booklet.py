"""The pieces, the rules and the title."""

from collections import Counter

import numpy as np
import pytest

from dinotable.art import layout
from dinotable.core import rulebook
from dinotable.studio.printing import print_board
from dinotable.studio.printing.kit import CROSS, RIM, TABBED
from dinotable.studio.printing.pen import printable
from dinotable.texts import LANGUAGES, catalogue
from tests.studio.printing.printout import Printout, printed, shipped

SPRITE = 100
NUMBERS = [f"die-{number}" for number in range(1, 6)]


def widths(printout, kind):
    return [SPRITE * piece.scale for piece in printout.pieces if piece.name.startswith(kind)]


def whole_text(printout):
    return " ".join(map(printout.text, range(len(printout.sizes))))


def test_rallye_comes_with_the_whole_game():
    board, printout = shipped("rallye"), printed("rallye", "a4", "en")
    brothers = ["maxx", "luis", "flynn"]
    assert Counter(piece.name for piece in printout.pieces) == Counter(
        [f"token-{token[0]}" for token in board.tokens]
        + ["station"] * 20
        + ["egg"] * 9
        + [f"card-{name}" for name in [*brothers, "joker", "spino"]]
        + ["card-back"] * 5
        + [*brothers, "spino"] * 2
        + [f"jeep-{name}" for name in brothers]
        + [f"slot-{slot}" for slot in [*"TTBB", *"TTSSS", "any", "any", "any"]]
        + [*NUMBERS, "die-spino"]
    )
    assert max(widths(printout, "token-")) < min(widths(printout, "slot-"))
    assert 0.8 < max(widths(printout, "token-")) / layout(board)["piece"] < 1


def test_the_tokens_and_the_rules_are_those_of_this_board():
    nests = shipped("rallye", "lesson").nests[:3]
    board = shipped("rallye", "lesson", nests=nests, tokens=["T2", "S0", "B1"])
    printout = Printout(print_board(board))
    drawn = [piece.name for piece in printout.pieces if piece.name.startswith(("token-", "egg"))]
    assert drawn == ["token-B", "egg", "token-S", "token-T", "egg", "egg"]
    text = whole_text(printout)
    assert "only those with two eggs, which leaves 2." in text
    assert "twenty dinosaur" not in text
    assert "drew this jungle" not in text


def test_dizzy_comes_with_five_movers_a_colour_and_two_dice():
    printout = printed("dizzy", "letter", "de")
    movers = [f"mover-{colour}" for colour in ("red", "blue", "green", "yellow")]
    expected = Counter(movers * 5 + [*NUMBERS, "die-dino"] * 2)
    assert Counter(piece.name for piece in printout.pieces) == expected


def test_the_dies_net_folds_to_a_cube_with_one_tab_on_every_open_edge():
    def on_the_cube(point, square):
        """The net's row is wrapped round the cube, and the other two squares are its lids."""
        x, y = int(point.real), int(point.imag)
        if square.imag == 1:
            return (*[(0, 1), (0, 0), (1, 0), (1, 1)][x % 4], y - 1)
        return (x - 1, int(y in (0, 3)), int(square.imag == 2))

    tabs = Counter()
    for index, (start, end) in enumerate(zip(RIM, [*RIM[1:], RIM[0]], strict=True)):
        inside = (start + end) / 2 + 0.5j * (end - start)
        square = CROSS[CROSS.index(inside - 0.5 - 0.5j)]
        tabs[frozenset(on_the_cube(point, square) for point in (start, end))] += index in TABBED
    assert list(tabs.values()) == [1] * 7


@pytest.mark.parametrize("case", [("dizzy", "letter", "de"), ("rallye", "a4", "en")])
def test_the_rules_are_in_the_chosen_language(case):
    game, _, language = case
    text = whole_text(printed(*case))
    for section in rulebook.sections(game, language):
        assert section.heading in text
    assert catalogue(language)[f"rulebook.{game}.options.heading"] in text
    assert rulebook.sections(game, language)[-1].paragraphs[-1].text in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_typeface_has_every_letter_of_the_texts(language):
    texts = catalogue(language).items()
    used = "".join(text for key, text in texts if key.startswith(("printing.", "rule", "name.")))
    assert [sign for sign in set(used) if not sign.isspace() and printable(sign) != sign] == []


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Долина динозавров", "Долина динозавров"),
        ("Z\u0307o\u0301łw 🦖 Thung lũng", "Żółw Thung lũng"),
        ("two\r\nlines\x00\u202e", "two lines"),
        ("W" * 5000, "W" * 60 + "…"),
        ("Κοιλάδα 2", ""),
        ("وادي الديناصورات", ""),
        ("恐竜の谷", ""),
        ("🦖🦕", ""),
    ],
    ids=range(8),
)
def test_a_title_is_printed_legibly_or_not_at_all(title, shown):
    assert printable(title) == shown


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("<b>Да</b> &amp; (\\ {x}", "<b>Да</b> &amp; (\\ {x}"),
        ("恐竜 وادي Ω 🦖 )\\", "Write your board’s name here."),
    ],
    ids=["markup", "other scripts"],
)
def test_an_odd_title_is_whole_in_the_metadata_and_harmless_on_the_page(title, shown):
    printout = Printout(print_board(shipped("dizzy", "lesson", name=title)))
    assert printout.reader.metadata.title == title
    assert f"to print and play {shown} 1. Print" in printout.text(0)


def test_the_largest_pieces_and_the_longest_title_stay_within_the_margins():
    printout = Printout(print_board(shipped("rallye", "pocket", name="W" * 99), "letter", "fr"))
    assert min(printout.sheets) == 1
    for number in range(len(printout.sizes)):
        page = printout.look(number, 1).copy()
        page[7:-7, 7:-7] = 255
        assert np.all(page == 255), number


def test_a_die_of_ones_own_is_named_face_by_face():
    printout = Printout(print_board(shipped("rallye", "lesson"), options={"die": "11223S"}))
    words = " ".join(printout.text(number) for number in range(len(printout.pages))).split()
    assert "Own die: 1, 1, 2, 2, 3, the Spinosaurus." in " ".join(words)
