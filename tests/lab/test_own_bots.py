import json
from collections import Counter

import pytest

from dinotable import bots
from dinotable.api.players import read_bot_name
from dinotable.core.errors import BadInput
from dinotable.lab.chunk import play_refereed
from dinotable.lab.tally import ANALYST
from dinotable.records.record import Entry, read_record, write_record
from tests.support.command import dinotable
from tests.support.games import GAMES

BOTS = """
def anything(position, random):
    return random.choice(position.legal_moves)

def cheat(position, random):
    return "roll 5"

class Broken:
    def choose(self, position, random):
        return 1 / 0

NUMBER = 3

def like_careful(position, random):
    return position.ask("careful")
"""
LOUD_BOT = """
import atexit, os

print("imported")
atexit.register(print, "leaving")

def loud(position, random):
    print("printed")
    os.write(1, b" written ")
    return position.ask("careful")
"""


@pytest.fixture(autouse=True)
def folder_with_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", GAMES)
def test_refereed_games_are_counted_as_compiled_ones_are(game):
    rules = GAMES[game]
    start = rules.start(rules.shipped_board("short"), {})
    players = ["random"] + ["careful"] * (start.seats - 1)
    batch, heat = bots.play_games(game, start, players, 1, range(30), True), Counter()
    for number, moves in enumerate(batch.moves):
        moments = list(read_record(write_record(rules, start, map(Entry, moves))))
        *figures, places = ANALYST.of(game).judge(moments)
        assert figures == [
            column[number] for column in (batch.turns, batch.outcomes, batch.details)
        ]
        assert batch.seats[number] == [moment.position.seat for moment in moments[:-1]]
        heat.update(places)
    assert heat == batch.heat


def played_by_careful_and_by_its_copy(game, **options):
    start = GAMES[game].start(GAMES[game].shipped_board("short"), options)
    return (
        play(game, start, [bot] * start.seats, 7, range(3, 9), True).moves
        for play, bot in (
            (bots.play_games, "careful"),
            (play_refereed, "./mine.py:like_careful"),
        )
    )


@pytest.mark.parametrize("options", [{}, {"level": "super", "players": 3, "die": "12244S"}])
def test_a_copy_of_careful_plays_its_very_games_of_rallye(options):
    ours, theirs = played_by_careful_and_by_its_copy("rallye", **options)
    assert ours == theirs


def test_an_own_bot_meets_the_rolls_of_ours_in_dizzy():
    for games in zip(*played_by_careful_and_by_its_copy("dizzy"), strict=True):
        ours, theirs = ([move for move in game if move.startswith("roll")] for game in games)
        assert len(ours) > 5
        assert ours[: len(theirs)] == theirs[: len(ours)]


def test_nothing_that_a_bot_prints_reaches_standard_output(tmp_path):
    (tmp_path / "=loud.py").write_text(LOUD_BOT)
    lab = ("lab", "rallye", "--board", "pocket", "--games", 4, "--json", "--moves", "moves.csv")
    done = dinotable(*lab, "--bot", "=loud.py:loud", "--compare", "bot=careful")
    assert json.loads(done.stdout)["comparisons"][0]["identical"]
    assert set(done.stderr.split()) == {"imported", "printed", "written", "leaving"}
    assert ",'=loud.py:loud,move," in (tmp_path / "moves.csv").read_text()


def test_an_own_bot_plays_the_same_games_on_any_number_of_workers():
    lab = ("lab", "dizzy", "--board", "lesson", "--games", 40, "--json", "--bot", "careful")
    alone = dinotable(*lab, "--bot", "mine:anything", "--workers", 1)
    shared = dinotable(*lab, "--bot", "mine:anything", "--workers", 2)
    assert alone.stdout == shared.stdout
    summary = json.loads(alone.stdout)
    assert (summary["bots"], sum(summary["wins"])) == (["careful", "mine:anything"], 40)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine:cheat", "answered “roll 5”"),
        ("./mine.py:Broken", "mine.py, line 10"),
        ("mine:NUMBER", "neither a function"),
        ("mine:absent", "mine.py has nothing called “absent”"),
        ("yours:bot", "No module named 'yours'"),
    ],
)
def test_a_bad_bot_is_named_with_its_fault(name, words):
    done = dinotable("lab", "rallye", "--board", "pocket", "--bot", name)
    assert (done.returncode, done.stdout) == (2, "")
    assert name in done.stderr
    assert words in done.stderr


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_bots_file_in_another_encoding_gets_advice(encoding, tmp_path):
    (tmp_path / "old.py").write_text(f'"""Zoë’s bots."""{BOTS}', encoding)
    with pytest.raises(BadInput, match="save it as UTF-8"):
        read_bot_name("old.py:anything")


def test_a_bots_file_needs_a_name_and_may_end_in_capitals(tmp_path):
    (tmp_path / "CAPS.PY").write_text(BOTS)
    assert read_bot_name("CAPS.PY:anything") == "CAPS.PY:anything"
    with pytest.raises(BadInput, match=r"as in “CAPS\.PY:my_bot”"):
        read_bot_name("CAPS.PY")


def test_no_output_replaces_a_bots_own_file(tmp_path):
    (file := tmp_path / "mine.py").write_text(BOTS)
    done = dinotable("lab", "rallye", "--bot", f"{file}:anything", "--csv", str(file))
    assert "is named twice" in done.stderr
    assert file.read_text() == BOTS
