"""The stops, their measured figures and the balance page agree."""

from math import sqrt
from pathlib import Path

import pytest

from dinotable.expedition.stops import stops
from scripts.ladder import figures
from scripts.ladder.measuring import fingerprint, measure

LADDER = figures.load()
FRESH_GAMES = 25


def test_the_figures_are_of_these_very_stops():
    measured = [(stop, found.fingerprint) for stop, found in LADDER.items()]
    shipped = [(stop.id, fingerprint(stop)) for stop in stops()]
    assert measured == shipped, "Run: python -m scripts.ladder --changed"


def test_the_ladder_meets_its_targets():
    assert list(figures.misses(LADDER)) == []


def test_the_balance_page_shows_the_figures():
    page = (Path(__file__).parents[2] / "docs/programmers/balance.md").read_text("utf-8")
    assert figures.table(LADDER) in page


@pytest.mark.parametrize(
    ("stop", "change"),
    [
        ("rescue", {"won": 89.9}),
        ("duel", {"won": 34.9}),
        ("aim", {"won": LADDER["joker"].won}),
        ("halt", {"minutes": 10.3}),
        ("stack", {"idea": 40.0}),
    ],
)
def test_a_miss_names_its_stop(stop, change):
    changed = LADDER | {stop: LADDER[stop]._replace(**change)}
    assert any(miss.startswith(f"{stop}: ") for miss in figures.misses(changed))


def test_fresh_games_agree_with_the_figures():
    """A change to the rules, the toy or `careful` leaves the fingerprints as they are."""
    fresh = [measure(stop, FRESH_GAMES) for stop in stops()]
    spread = sqrt(sum(found.won * (100 - found.won) for found in LADDER.values()) / FRESH_GAMES)
    gap = sum(found.won for found in fresh) - sum(found.won for found in LADDER.values())
    assert abs(gap) < 3 * spread
    minutes = [found.minutes for found in LADDER.values()]
    assert [found.minutes for found in fresh] == pytest.approx(minutes, rel=0.3)
