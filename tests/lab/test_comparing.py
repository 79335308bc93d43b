"""`--compare`, `--rotate` and `--moves`."""

import csv
import json
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from dinotable import bots
from dinotable.cli.comparisons import read_bots, read_change
from dinotable.core.errors import BadInput
from dinotable.lab.chunk import Chunk, play_chunk
from dinotable.lab.experiment import Experiment, plan_variants
from dinotable.lab.findings import Findings
from dinotable.lab.measuring import measure_from
from dinotable.lab.report import report_page
from dinotable.lab.summary import summarise
from dinotable.records.record import read_record
from dinotable.texts import LANGUAGES
from tests.support.command import dinotable
from tests.support.games import GAMES

RALLYE = GAMES["rallye"]


def plan(game, *changes, players=("careful",), games=60, rotate=False):
    board = GAMES[game].shipped_board()
    read = [read_change(GAMES[game], board, change) for change in changes]
    return Experiment(plan_variants(board, {}, players, read), 1, games, rotate)


def run(experiment):
    return summarise(experiment, play_chunk(Chunk(experiment, range(experiment.games))).tallies)


def remarks(summary):
    return [" ".join(finding.remarks) for finding in Findings(summary, "en").comparisons()]


@pytest.mark.parametrize(
    ("typed", "change", "board", "bot", "options"),
    [
        ("Board = short", "board=short", "short", "careful", {}),
        ("bot=Random", "bot=random", "full", "random", {}),
        (
            "level=super + head-start=+2",
            "level=super+head_start=2",
            "full",
            "careful",
            {"level": "super", "head_start": 2},
        ),
        (
            "players=3+bot=random+board=pocket",
            "board=pocket+bot=random+players=3",
            "pocket",
            "random",
            {"players": 3},
        ),
    ],
)
def test_a_comparison_equals_a_run_of_its_own(typed, change, board, bot, options):
    [compared] = run(plan("rallye", typed))["comparisons"]
    alone = measure_from(RALLYE.start(RALLYE.shipped_board(board), options), [bot], 1, 60)
    assert compared["change"] == change
    for key in ("board", "options", "bots", "won", "steps", "rates", "length", "heat"):
        assert compared[key] == alone[key]


@pytest.mark.parametrize("name", ["C++.json", "a=b+c=d.json", "Old+level=super", "x,y+bot"])
def test_a_boards_path_may_look_like_several_changes(name, tmp_path):
    (tmp_path / name).write_text(RALLYE.shipped_text("pocket"))
    change = read_change(
        RALLYE, RALLYE.shipped_board(), f"players=3+board={tmp_path / name}+head_start=1"
    )
    assert change.board == RALLYE.shipped_board("pocket")
    assert change.options == {"players": 3, "head_start": 1}


def test_a_die_is_typed_in_a_comparison_as_in_an_option():
    _, listed, joined = plan(
        "dizzy", "die=1,1,2,2,3,d+spring=weak", "die=11223D+spring=weak"
    ).variants
    assert listed == joined
    assert listed.changes == (("die", "11223d"), ("spring", "weak"))


def test_one_bot_in_place_of_two_keeps_their_two_seats():
    changes = ("bot=careful", "bot=careful,random+colours=blue,yellow")
    _, one, two = plan("dizzy", *changes, players=("random", "careful")).variants
    assert (one.bots, one.start.options.colours) == (("careful",) * 2, ("red", "green"))
    assert (two.bots, two.start.options.colours) == (("careful", "random"), ("blue", "yellow"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "board, bot"),
        ("level=super+speed=3", "speed"),
        ("level=super+head_start", "head_start=VALUE"),
        ("level=super+level=future", "level twice"),
        ("level=super,head_start=2", "with +"),
        ("board=", "board=VALUE"),
        ("board=huge", "Shipped boards"),
        ("board=~draft+1.json", "~draft+1.json"),
        ("board=" + "long" * 200, "long"),
        ("bot=genius", "random, careful, expert"),
        ("bot=random,careful+players=3", "Seats: 3"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistaken_change_is_refused_with_its_cause(typed, words):
    with pytest.raises(BadInput) as refusal:
        plan("rallye", typed)
    assert words in str(refusal.value)


def test_a_boards_fault_is_told_with_its_file(tmp_path):
    (file := tmp_path / "mine.json").write_text('{"game": "rallye",}')
    with pytest.raises(BadInput, match=r"mine\.json: The JSON has a slip in line 1"):
        plan("rallye", "board=short", f"board={file}")


def test_several_boards_get_the_advice_to_compare_them():
    done = dinotable("lab", "rallye", "--games", 1, "--board", "short", "--board", "pocket")
    assert "--compare board=" in done.stderr
    assert "Pocket" in done.stdout


def test_a_change_without_any_effect_is_not_put_down_to_luck():
    summary = run(plan("rallye", "players=4", "level=super"))
    assert [each["identical"] for each in summary["comparisons"]] == [True, False]
    assert remarks(summary)[0] == "This change made no difference in any game."
    [longer] = remarks(run(plan("dizzy", "play_on=yes")))
    assert "exactly the same games were won" in longer
    assert "mean length changes by +" in longer
    assert "luck" not in longer


@pytest.mark.parametrize("games", [1, 40])
@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_the_report_has_one_chart_with_a_row_for_each_comparison(game, rotate, games, tmp_path):
    file = tmp_path / "<b>.json"
    file.write_text(GAMES[game].shipped_text("short"))
    changes = [f"board={file}", "bot=careful", "bot=random,careful,careful"]
    experiment = plan(game, *changes, players=("random", "careful"), games=games, rotate=rotate)
    summary = run(experiment)
    for language in LANGUAGES:
        page = BeautifulSoup(report_page(summary, experiment.start.board, language), "html.parser")
        [chart] = page.select(".comparison")
        _, *titles = chart.select("h3")
        assert [bool(title.small.extract().text) for title in titles] == [True, False, False]
        assert [title.text for title in titles] == changes


def test_rotating_seats_each_bot_everywhere_however_the_games_are_cut():
    players = ["random", "careful", "careful"]
    experiment = plan("dizzy", "movers=2", players=players, games=31, rotate=True)
    wins = Counter()
    for number in range(31):
        seating = [players[(seat - number) % 3] for seat in range(3)]
        batch = bots.play_games(
            "dizzy", experiment.start, seating, 1, range(number, number + 1), False
        )
        wins[seating[batch.outcomes[0]]] += 1
    whole = run(experiment)
    assert Counter({bot: rate["count"] for bot, rate in whole["rates"]["bots"].items()}) == wins
    assert whole["rates"]["bots"]["careful"]["fair_share"] == pytest.approx(2 / 3)
    [compared] = whole["comparisons"]
    gain = compared["rates"]["bots"]["random"]["count"] - wins["random"]
    assert compared["differences"]["bots"]["random"]["difference"] == round(gain / 31, 6)

    tallies = play_chunk(Chunk(experiment, range(1))).tallies
    for games in (range(1, 3), range(3, 14), range(14, 31)):
        for tally, more in zip(tallies, play_chunk(Chunk(experiment, games)).tallies, strict=True):
            tally.add(more)
    assert summarise(experiment, tallies) == whole


def test_a_rotating_team_is_counted_for_the_bot_that_plays_first():
    summary = run(plan("rallye", players=("random", "careful"), games=41, rotate=True))
    rates = summary["rates"]["bots"]
    assert (rates["random"]["games"], rates["careful"]["games"]) == (21, 20)
    assert rates["random"]["count"] + rates["careful"]["count"] == summary["won"]


@pytest.mark.parametrize("game", GAMES)
def test_the_moves_are_those_of_the_records_each_with_its_seat_and_bot(game, tmp_path):
    files = ("--moves", tmp_path / "m", "--csv", tmp_path / "g", "--records", tmp_path / "r")
    players = ("--bot", "random", "--bot", "careful", "--rotate")
    done = dinotable("lab", game, "--games", 7, *players, *files, "--json")
    moves, games = (
        list(csv.DictReader((tmp_path / name).read_text("utf-8").splitlines())) for name in "mg"
    )
    assert [row["bot_0"] for row in games] == ["random", "careful"] * 3 + ["random"]
    expected = []
    for number, file in enumerate(sorted((tmp_path / "r").iterdir())):
        moments = list(read_record(file.read_text()))
        for step, moment in enumerate(moments[1:], start=1):
            seat = moments[step - 1].position.seat
            who = ("", "") if seat is None else (seat, games[number][f"bot_{seat}"])
            expected.append(
                [str(cell) for cell in (number, step, *who, moment.move.kind, moment.move)]
            )
    assert [list(row.values()) for row in moves] == expected
    assert len(moves) == json.loads(done.stdout)["steps"]


def test_no_output_replaces_a_compared_board(tmp_path):
    file = tmp_path / "mine.json"
    file.write_text(RALLYE.shipped_text())
    done = dinotable("lab", "rallye", "--compare", f"board={file}", "--moves", file)
    assert (done.returncode, file.read_text()) == (2, RALLYE.shipped_text())


def test_commas_part_bots_unless_they_are_in_a_files_path(tmp_path):
    own = tmp_path / "one,two.py"
    own.touch()
    assert read_bots("random,mine:bot") == ("random", "mine:bot")
    assert read_bots(f"{own}:bot") == (f"{own}:bot",)
