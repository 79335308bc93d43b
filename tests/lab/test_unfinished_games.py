"""A game that is stopped at the limit of moves has been lost by nobody."""

import io

import numpy as np
import pytest

from dinotable import Game, bots
from dinotable.api import position
from dinotable.bots.batch import UNFINISHED, Batch
from dinotable.core.jobs import finish
from dinotable.games.dizzy.studio import trial
from dinotable.lab.command import print_summary
from dinotable.lab.experiment import Change, Experiment, plan_variants
from dinotable.lab.measuring import measure_from
from dinotable.lab.report import report_page
from dinotable.lab.summary import summarise
from dinotable.lab.tally import Tally
from dinotable.records.record import Moment
from dinotable.table.review import Review
from tests.support.games import GAMES

DIZZY = GAMES["dizzy"]
BOARD = DIZZY.shipped_board()
ENDLESS = DIZZY.start(BOARD, {"die": "12DDDD"})


def summary_of(first, second):
    """Two variants of a duel, whose games ended in these ways."""
    changes = [Change({"movers": 2}, (), None, "")]
    variants = plan_variants(BOARD, {"colours": ["red", "green"]}, ["careful", "random"], changes)
    ones = np.ones(len(first), np.int64)
    batches = [Batch(ones, ones, np.array(winners), ones, {}) for winners in (first, second)]
    tallies = [Tally.of(batch, batches[0], [0] * len(first)) for batch in batches]
    return summarise(Experiment(variants, 1, len(first), True), tallies)


def test_the_chances_of_an_endless_game_are_even(monkeypatch):
    monkeypatch.setattr(position, "PLAYOUTS_AT_ONCE", 1)
    assert Game("dizzy", die="12DDDD", seed=1).position.win_chances(games=3) == [0.25] * 4


def test_the_chart_of_an_endless_game_keeps_the_rivals_apart():
    estimate = bots.Estimate(bots.winning_chances("dizzy", ENDLESS, 0, range(2)), 2)
    sides = Review([Moment(DIZZY, ENDLESS)], {}).summary({0: estimate})["sides"]
    assert [side["chances"] for side in sides] == [[0.25]] * 4


def test_the_lab_has_no_rates_if_no_game_ends():
    summary = measure_from(ENDLESS, ["careful"], seed=1, games=2)
    assert (summary["unfinished"], summary["rates"]) == (2, {})


def test_the_test_of_a_board_shows_no_bars_if_no_game_ends(monkeypatch):
    monkeypatch.setattr(trial, "GAMES", 2)
    result = finish(trial.try_out(BOARD, "en", None, {"die": "12DDDD"}))
    assert (result["bars"], "hardly ever end" in result["verdict"]) == ([], True)


def test_rates_and_differences_are_of_the_games_that_ended():
    summary = summary_of([0, 0, 0, 1, UNFINISHED], [0, UNFINISHED, UNFINISHED, 1, 0])
    rates, [compared] = summary["rates"], summary["comparisons"]
    assert rates["wins"]["red"]["rate"] == rates["bots"]["careful"]["rate"] == 0.75
    assert sum(rate["rate"] for rate in rates["order"].values()) == 1
    differences = compared["differences"]
    assert differences["wins"]["red"]["difference"] == 0
    assert differences["bots"]["careful"]["difference"] == 0


@pytest.mark.parametrize("first", [0, UNFINISHED])
@pytest.mark.parametrize("second", [0, UNFINISHED])
def test_a_comparison_says_where_no_game_ended(first, second):
    summary, out = summary_of([first] * 2, [second] * 2), io.StringIO()
    print_summary(summary, "en", out)
    for text in (out.getvalue(), report_page(summary, BOARD, "en")):
        assert ("limit of moves" in text) == (UNFINISHED in (first, second))
