"""A platform that sets a quota keeps only so much for each browser."""

from dinotable.app import limits
from dinotable.store.family import HOUSEHOLD
from dinotable.store.quota import Quota
from tests.support.devices import refusal


def test_forks_fill_a_browsers_quota_and_nobody_elses(devices):
    devices.database.quota = Quota(100_000, limits.STORED_BYTES, HOUSEHOLD)
    greedy = devices.new()
    fork = f"/api/games/{greedy.new_game(game='dizzy')}/fork"
    forks = [greedy.http("POST", fork, json={"plies": 0}) for _ in range(15)]
    assert refusal(forks[-1]) == (507, "own_storage_full")
    assert len(greedy.games()) == 1 + sum(answer.is_success for answer in forks)
    assert devices.new().new_game(game="dizzy")

    greedy.http("DELETE", f"/api/games/{forks[0].json()['id']}").raise_for_status()
    greedy.http("DELETE", "/api/bin").raise_for_status()
    assert greedy.new_game(game="dizzy")
