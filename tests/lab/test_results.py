"""What `dinotable lab` reports and writes."""

import csv
import io
import json
import re
from collections import Counter

import pytest

from dinotable.lab.command import print_summary
from dinotable.lab.measuring import measure_from
from dinotable.lab.report import report_page
from dinotable.records.record import read_record
from dinotable.texts import LANGUAGES
from tests.support.command import dinotable
from tests.support.games import GAMES

TITLE = '=1+1,"<script>alert(1)</script>" [/bold]'


def lab(*arguments):
    done = dinotable("lab", *arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def start_of(name, **options):
    return GAMES[name].start(GAMES[name].shipped_board(), options)


@pytest.mark.parametrize("name", GAMES)
def test_records_replay_and_agree_with_the_rows_and_the_summary(name, tmp_path):
    summary = lab(name, "--games", 20, "--records", tmp_path / "r", "--csv", tmp_path / "g.csv")
    assert summary == measure_from(start_of(name), ["careful"], seed=1, games=20)
    games = [list(read_record(file.read_text())) for file in sorted((tmp_path / "r").iterdir())]
    rows = list(csv.DictReader((tmp_path / "g.csv").read_text("utf-8").splitlines()))
    assert [int(row["steps"]) for row in rows] == [len(game) - 1 for game in games]
    assert sum(len(game) - 1 for game in games) == summary["steps"]
    results = [game[-1].position.result for game in games]
    if name == "dizzy":
        winners = [result["ranking"][0] for result in results]
        assert [row["colour"] for row in rows] == winners
        assert summary["wins"] == list(map(winners.count, summary["options"]["colours"]))
        felled = Counter()
        for run in (str(moment.move) for game in games for moment in game):
            for place, movers in re.findall(r"(\w+:\d+):(\d)", run):
                felled[place] += int(movers)
        assert {spot["place"]: spot["count"] for spot in summary["heat"]} == felled
        beginners = sum(row["winner"] == row["began"] for row in rows)
        assert summary["rates"]["order"]["first"]["count"] == beginners
    else:
        assert [row["cause"] for row in rows] == [result.get("cause", "") for result in results]
        assert summary["won"] == sum(result["won"] for result in results)
        causes = Counter({key: rate["count"] for key, rate in summary["rates"]["causes"].items()})
        assert causes == Counter(result["cause"] for result in results if not result["won"])


def test_any_whole_seed_plays_games_of_its_own():
    seeds = (0, 1, -1, 2**63, 2**64 + 1, 10**40)
    lengths = {
        str(measure_from(start_of("rallye"), ["careful"], seed, 50)["length"]) for seed in seeds
    }
    assert len(lengths) == len(seeds)


def test_a_comparison_is_the_same_games_with_the_option_changed():
    summary = lab("Rallye", "--games", 500, "--compare", "Stop-To-Collect = Yes")
    [compared] = summary["comparisons"]
    alone = measure_from(start_of("rallye", stop_to_collect=True), ["careful"], 1, 500)
    assert (compared["change"], compared["rates"]) == ("stop_to_collect=true", alone["rates"])
    change = compared["differences"]["wins"]["team"]
    assert change["difference"] == pytest.approx((alone["won"] - summary["won"]) / 500)
    assert change["interval"][0] < change["difference"] < change["interval"][1] < 0
    pages = {report_page(summary, start_of("rallye").board, language) for language in LANGUAGES}
    assert ["stop_to_collect=false" in page for page in pages] == [True] * len(LANGUAGES)


def test_a_comparison_of_colours_shows_every_colour_and_who_plays_it():
    bots = ("--bot", "random", "--bot", "careful")
    done = dinotable("lab", "dizzy", "--games", 20, *bots, "--compare", "colours=green,yellow")
    assert re.findall(r"(\w+) · (\w+) · colours=(\S+)", done.stdout) == [
        ("Red", "random", "red,green"),
        ("Green", "careful", "red,green"),
        ("Green", "random", "green,yellow"),
        ("Yellow", "careful", "green,yellow"),
    ]


def test_a_change_keeps_its_sign_in_a_windows_code_page(monkeypatch):
    summary = lab("rallye", "--games", 200, "--compare", "level=super")
    output = io.TextIOWrapper(io.BytesIO(), "cp1252", errors="replace")
    monkeypatch.setattr("sys.stdout", output)
    print_summary(summary, "en")
    assert re.search(rb"win rate changes by -\d", output.buffer.getvalue())


def test_two_bots_sit_in_opposite_corners():
    summary = lab("dizzy", "--games", 200, "--bot", "random", "--bot", "Careful")
    board = start_of("dizzy").board
    assert summary["options"]["colours"] == list(board.colours[::2])
    assert summary["wins"][0] < summary["wins"][1]


def test_a_title_stays_text_and_the_report_stands_alone(tmp_path):
    board = json.loads(GAMES["rallye"].shipped_text()) | {"name": TITLE}
    (tmp_path / "b.json").write_text(json.dumps(board), "utf-16")
    files = ("--board", tmp_path / "b.json", "--csv", tmp_path / "c", "--report", tmp_path / "h")
    assert TITLE in dinotable("lab", "rallye", "--games", 1, *files).stdout
    [row] = csv.DictReader((tmp_path / "c").read_text("utf-8").splitlines())
    assert row["board"] == "'" + TITLE
    page = (tmp_path / "h").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert not re.search(r'<script|<link|https?://|src="|href="[^#]', page)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("rallye --option speed=3", "level, players, stop_to_collect, head_start"),
        ("rallye --compare level=hard", "future, advanced, super"),
        ("rallye --option players=two", "whole number"),
        ("dizzy --option relock=perhaps", "true, yes"),
        ("dizzy --option relock", "relock=VALUE"),
        ("dizzy --bot genius", "random, careful, expert"),
        ("dizzy --bot random --bot random --option colours=red,blue,green", "Seats: 3"),
        ("dizzy --board huge", "Shipped boards: full"),
        ("dizzy --csv {0}/kept --report {0}/missing/r.html", "cannot be written"),
        ("dizzy --records {0}/kept", "cannot be written"),
        ("dizzy --csv {0}/kept --report {0}/kept", "named twice"),
        ("dizzy --csv {0}/kept --moves {0}/kept", "named twice"),
    ],
)
def test_a_mistake_is_refused_before_any_work(arguments, words, tmp_path):
    (tmp_path / "kept").write_text("precious")
    done = dinotable("lab", *(word.format(tmp_path) for word in arguments.split()))
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert (tmp_path / "kept").read_text() == "precious"
