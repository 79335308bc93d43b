"""A turn as a person at a terminal of 80 by 24 letters sees and answers it."""

import io
import re
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest
from rich.console import Console

from dinotable import Game, IllegalMove
from dinotable.api.position import as_refereed
from dinotable.cli.play import play
from dinotable.games.rallye.terminal import completions, summary
from dinotable.terminal.screen import Screen
from tests.support.dense_boards import dense_rallye
from tests.support.games import GAMES

BOARDS = [(name, board) for name, game in GAMES.items() for board in game.shipped_boards()]


def fits(text, rows=23):
    """The last of 24 rows is the prompt's."""
    lines = text.splitlines()
    return len(lines) <= rows and max(map(len, lines)) <= 80


@pytest.fixture
def screens(tmp_path, monkeypatch, capsys):
    """Types the answers, and gives what was shown before each prompt."""

    def run(name, answers, **flags):
        shown, left = [], iter(answers)

        def answer(_prompt):
            shown.append(capsys.readouterr().out)
            return next(left, "quit")

        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        play(name, data=tmp_path, **flags)
        return shown

    return run


@pytest.mark.parametrize(("name", "board"), BOARDS)
def test_every_turn_fits_and_so_does_a_map_with_every_name(name, board, screens):
    game, random, typed = Game(name, board=board, seed=2), Random(2), ["map", "help", ""]
    while not game.over and len(typed) < 30:
        game.play(move := random.choice(game.legal_moves))
        typed.append(move)
    shown = screens(name, typed, board=board, seed=2)
    assert len(shown) >= len(typed)
    assert [screen for screen in shown if not fits(screen)] == []
    assert shown[0].endswith(shown[3])
    drawn = game.position.board
    places = drawn.get("fields") or [
        f"{path['colour'][0]}{number}"
        for path in drawn["paths"]
        for number in range(len(path["prints"]) + 1)
        if path["colour"] in game.position.options["colours"]
    ]
    assert set(places) <= set(re.findall(r"[a-z_]+\d*", shown[1].lower()))


def test_a_turn_fits_on_the_most_crowded_board():
    position = as_refereed(Game("rallye", board=dense_rallye(), seed=1).position)
    console = Console(file=io.StringIO(), width=80)
    Screen(console).show_turn(replace(position, number=4), "Frog, play 4:", [])
    assert fits(console.file.getvalue(), rows=21)
    assert "…" in console.file.getvalue()


def test_a_goal_is_enough_unless_the_way_matters(screens):
    shown = screens("rallye", ["maxx b3"], seed=3)
    assert "Maxx is at b3" in shown[1]
    shown = screens("rallye", ["flynn b3", "3", "map", "1"], seed=3)
    assert re.search(r"Which way\?.*1 flynn b1 b2\* b3 +2 flynn b1 b2 b3", shown[1], re.DOTALL)
    assert "from 1 to 2" in shown[2]
    assert "Flynn is at b3 and carries S" in shown[4]


def test_a_refused_drive_is_never_turned_into_standing_still(screens):
    assert "Did you mean “joker”" not in screens("rallye", ["joker b3*"], seed=3)[1]


def test_moves_lists_the_numbers_that_can_be_typed(screens):
    shown = screens("rallye", ["flynn b3", "moves", "2"], seed=3)
    assert re.search(r" 2 maxx a1 .* 83 spino", shown[2], re.DOTALL)
    assert "Maxx is at a1" in shown[3]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("maxx b6", "“b6” is not among the goals"),
        ("b6", "“b6” is not among the goals"),
        ("maxx b2*", "no room"),
        ("maxx b3*", "no token"),
        ("spino b1", "not a move"),
    ],
)
def test_a_refused_goal_gets_its_true_reason(typed, words, screens):
    assert words in screens("rallye", [typed], seed=3)[1]


@pytest.mark.parametrize("options", [{}, {"stop_to_collect": True}])
def test_goals_offer_each_outcome_of_the_rules_once(options):
    game, random = Game("rallye", board="short", seed=1, **options), Random(1)
    while not game.over:
        position, outcomes = game.position, defaultdict(set)
        inner, moves = as_refereed(position), position.legal_moves
        for move in moves:
            if drive := re.fullmatch(r"((?:joker )?\w+) (?:.* )?(\w+)\*?", move):
                outcomes[f"{drive[1]} {drive[2]}"].add(position.after(move))
                assert completions(inner, move) == [move]
        for typed in outcomes.keys() - moves:
            meant = list(map(position.after, completions(inner, typed)))
            assert (set(meant), len(meant)) == (outcomes[typed], len(outcomes[typed]))
        for start, goals in summary(inner):
            if start not in ("joker", "spino"):
                offered = {f"{start} {goal.strip('*')}" for goal in goals.split() if goal != "-"}
                assert offered == {each for each in outcomes if each.startswith(start + " ")}
        for card in {"maxx", "luis", "flynn"} - set(position.pieces["open"]):
            with pytest.raises(IllegalMove, match="card is used"):
                completions(inner, f"{card} a2")
        game.play(random.choice(moves))
