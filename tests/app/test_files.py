"""A long record comes back whole, and a file of the wrong kind is called by its name."""

import gzip
import json
from base64 import b64encode
from random import Random

import pytest
from PIL import Image

from dinotable import Game
from dinotable.core.errors import BadInput
from dinotable.core.game import Kind
from dinotable.records import record
from dinotable.records.films import pack_film, still_packed
from dinotable.studio import photos  # noqa: F401 (it teaches Pillow to write HEIC)
from tests.support.games import GAMES
from tests.support.photos import saved

PICTURE = Image.radial_gradient("L").convert("RGB")


def code_of(answer):
    return answer.json()["reason"]["code"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "HEIF", "AVIF", "TIFF", "BMP"])
def test_a_picture_is_called_a_picture(family, kind):
    content = saved(PICTURE.resize((16, 16)), kind)
    for path in ("records", "boards/files", "file-starts/text", "file-starts/backup"):
        answer = family.http("POST", f"/api/{path}", content=content)
        assert "This is a picture." in answer.json()["message"]


def test_a_backup_is_known_by_its_start(family):
    def ask(content):
        return family.http("POST", "/api/file-starts/backup", content=content[:1024])

    backup = family.http("GET", "/api/backup").content
    assert ask(backup).status_code == 204
    wrong = (b"", gzip.compress(backup), b"{}")
    assert [code_of(ask(each)) for each in wrong] == ["empty_file", "packed_file", "backup_foreign"]


@pytest.fixture(scope="module")
def filmed():
    game = Game("dizzy", seed=1, die="12DDDD")
    while len(game.moves) < 30:
        game.play(game.legal_moves[0])
    return game.record()


def films_in(text):
    return [line["film"] for line in map(json.loads, text.splitlines()) if "film" in line]


@pytest.mark.parametrize(
    ("limit", "value"), [("PLAIN_RECORD_LIMIT", 9000), ("MOST_FILM_PARTS", 400)]
)
def test_a_long_record_packs_its_films_and_loses_none(family, monkeypatch, filmed, limit, value):
    def bring(text):
        return family.http("POST", "/api/records", content=text.encode()).json()["id"]

    def export(game):
        return family.http("GET", f"/api/games/{game}/record").text

    def scenes(game):
        return family.http("GET", f"/api/games/{game}/scenes").json()["scenes"]

    game = bring(filmed)
    with monkeypatch.context() as patch:
        patch.setattr(record, limit, value)
        packed = export(game)
        again = bring(packed)
    assert {key for film in films_in(packed) for key in film} == {"packed"}
    assert scenes(again) == scenes(game)
    assert films_in(export(again)) == films_in(filmed) != []
    assert Game.from_record(packed).record() == filmed


def test_the_longest_game_fits_into_a_record():
    """Even if every third move is a run that is as eventful as the busiest of these."""
    rules, random = GAMES["dizzy"], Random(1)
    position, lines = rules.start(rules.shipped_board(), {"die": "12DDDD", "spring": "strong"}), []
    while len(lines) < 40:
        if position.next.is_chance:
            move, film = rules.chance(position, random)
            if film:
                lines.append(json.dumps({"move": str(move), "film": still_packed(pack_film(film))}))
        elif position.next is Kind.AIM:
            move = rules.parse_move(f"aim {random.randrange(360)}")
        else:
            move = random.choice(list(rules.legal_moves(position)))
        position, _ = rules.play(position, move)
    three_moves = max(map(len, lines)) + 2 * len('{"move": "aim 123.456"}\n')
    assert three_moves * record.MOST_MOVES / 3 < record.RECORD_LIMIT


def test_packed_films_are_checked_and_limited(monkeypatch, filmed):
    whole = pack_film(films_in(filmed)[0])

    def read(packed):
        lines = [json.loads(line) for line in filmed.splitlines()]
        lines = [line | {"film": {"packed": packed}} if "film" in line else line for line in lines]
        return list(record.read_record("\n".join(map(json.dumps, lines))))

    for damaged in ("", "é", b64encode(whole[:-9]).decode(), b64encode(pack_film({})).decode()):
        with pytest.raises(BadInput, match=r"^line \d+: The packed film of this move is damaged"):
            read(damaged)
    monkeypatch.setattr(record, "MOST_PACKED_TEXT", 1000)
    with pytest.raises(BadInput, match="unpack to more than"):
        read(b64encode(whole).decode())
