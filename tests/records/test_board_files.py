"""Board files as people type and save them, and files that are far too much."""

import gzip
import json
import sys
import tracemalloc
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from pydantic import ValidationError

from dinotable.core.errors import BadInput
from dinotable.core.reading import MEGABYTE, decode
from dinotable.physics.film import Film
from dinotable.records.board_files import board_from, split_file
from dinotable.records.record import decode_record, read_record
from dinotable.studio.checking import INSPECTOR, findings
from tests.support.cases import small_header, small_record
from tests.support.command import dinotable

TYPED = Path(__file__).with_name("typed")
TINY = (TYPED / "board-name-null.json").read_text().replace("null", '"Tiny"')
COMMA_COLUMN = 78 if sys.version_info >= (3, 13) else 79  # Earlier ones point at the bracket.


def zipped(name, content):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def refusal(text):
    with pytest.raises(BadInput) as refused:
        split_file(text.encode())
    return str(refused.value)


@pytest.mark.parametrize(
    ("name", "place", "word"),
    [
        ("curly-quotes", "line 1, column 40", "quotes"),
        ("no-break-space", "line 1, column 55", "no-break space"),
        ("comma-too-many", f"line 3, column {COMMA_COLUMN}", "comma too many"),
    ],
)
def test_a_typed_slip_is_named_with_its_line(name, place, word):
    message = refusal((TYPED / f"board-{name}.json").read_text("utf-8"))
    assert place in message
    assert word in message


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('"Tiny"', "'Tiny'", "straight double quotes"),
        ('"Tiny"', '"Tiny”', "A comma or a closing bracket"),
        ('"size"', "„size“", "straight double quotes"),
        ("200],\n", '200], "note": "open\n', "closing quotes"),
        (" 200", "\u200b200", "character (U+200B)"),
        (" 200", "\u3000200", "character (U+3000)"),
        ("300", "\u2212300", "at “\u2212300"),
        ("300,", "300\uff0c", "at “\uff0c"),
        ("300,", "300,,", "A value must"),
        ("300,", "300", "A comma or a closing bracket"),
        ('"Tiny",', '"Tiny"', "A comma or a closing bracket"),
        ('"Tiny",', '"Tiny", // a title', "at “// a title"),
        ("300,", "300 /* wide */,", "at “/* wide */"),
        ('"size":', '"size"', "A colon"),
        ('"Tiny"', r'"C:\games"', "written twice"),
    ],
)
def test_other_slips_are_named_in_boards_and_records(right, wrong, words):
    message = refusal(TINY.replace(right, wrong, 1))
    assert "line 1," in message
    assert words in message
    if "\n" not in right:
        with pytest.raises(BadInput, match=r"^line 2: ") as refused:
            list(read_record("\n" + TINY.replace(right, wrong, 1)))
        assert words in str(refused.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("\ufeff \r\n", "is empty"),
        ('{"name": "left-pad", "version": "1.0"}', "not a board file"),
        ("[1, 2]", "not a board file"),
        (small_record("dizzy"), "record of a game"),
    ],
    ids=range(5),
)
def test_another_kind_of_file_is_called_that(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        (gzip.compress, "unpack it"),
        (partial(zipped, "board.json"), "unpack it"),
        (partial(zipped, "[Content_Types].xml"), "as plain text"),
        (lambda board: b"{\\rtf1\\ansi " + board, "as plain text"),
        (lambda board: b"\n<!DOCTYPE html><pre>" + board, "as plain text"),
        (lambda board: b"SQLite format 3\0" + board, "like a backup"),
        (lambda board: b"\0\0\0\x18ftypmp42" + board, "a video"),
    ],
    ids=["gzip", "zip", "word", "rich text", "web page", "backup", "video"],
)
def test_a_file_that_is_no_plain_text_is_called_what_it_is(pack, words):
    with pytest.raises(BadInput, match=words):
        split_file(pack(TINY.encode()))
    with pytest.raises(BadInput, match=f"^line 1: .*{words}"):
        decode_record(pack(small_record("dizzy").encode()))


def test_a_null_name_is_no_name():
    assert board_from("dizzy", TYPED / "board-name-null.json").name == ""


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_unicode_encoding_gives_the_same_text(encoding, mark):
    for text in ("{}", TINY, TINY.replace("Tiny", "Zoë 🦕 " + "恐竜" * 900)):
        assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_the_windows_code_page_is_read(mark):
    text = TINY.replace("Tiny", "Zoë’s “5 €” <meta charset=koi8-r>")
    assert decode(mark + text.encode("cp1252")) == text


def test_terminal_escapes_print_as_text(tmp_path):
    escape = "\x1b[2J\x9b31m"
    board = small_header("rallye")["board"] | {"name": escape}
    board["fields"][escape] = [-1, -1]
    (tmp_path / "board.json").write_text(json.dumps(board))
    for name in ("board.json", escape):
        done = dinotable("board", "check", str(tmp_path / name))
        assert "?[2J?31m" in done.stdout + done.stderr
        assert "\x1b" not in done.stdout + done.stderr


FLAT = [0] * 5000
LONG_AND_WRONG = [
    ("rallye", {"roads": FLAT}),
    ("rallye", {"roads": [FLAT, FLAT]}),
    ("rallye", {"fields": dict(enumerate(FLAT))}),
    *(("rallye", {key: FLAT}) for key in ("trail", "nests", "tokens", "size")),
    ("dizzy", {"paths": FLAT}),
    ("dizzy", {"paths": [{"colour": "red", "start": [0, 0], "prints": FLAT}]}),
]


@pytest.mark.parametrize(("game", "change"), LONG_AND_WRONG)
def test_a_long_wrong_list_is_one_fault_and_not_one_for_each_entry(game, change):
    board = small_header(game)["board"] | change
    assert len(findings(board)) <= 2
    with pytest.raises(ValidationError) as error:
        INSPECTOR.of(game).Draft.model_validate(board)
    assert error.value.error_count() == 1


def test_a_film_is_checked_no_further_than_its_first_slip():
    with pytest.raises(ValidationError) as error:
        Film.model_validate({"fps": 30, "toy": FLAT[:600], "discs": FLAT, "piles": []})
    assert error.value.error_count() <= 3


def with_film(film):
    return f'{{"move": "roll 1", "film": {film}}}\n'


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (lambda: with_film('{"toy": [' + "0," * 400_000 + "0]}"), "at most 60000 values"),
        (lambda: with_film("[" + "[]," * 29_000 + "0]") * 70, "two million points"),
        (lambda: "\n" * (4 * MEGABYTE) + "{}", "line 4194306"),
    ],
    ids=["flat film", "many films", "blank lines"],
)
def test_a_bloated_record_is_refused_without_being_unpacked(lines, words):
    text = small_record("dizzy").rstrip() + "\n" + lines()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=words):
            list(read_record(text))
        assert tracemalloc.get_traced_memory()[1] < 2 * len(text) + MEGABYTE
    finally:
        tracemalloc.stop()
