from collections import Counter
from random import Random
from statistics import mean, median_low, stdev

import pytest

from dinotable.lab import statistics


@pytest.mark.parametrize(
    ("count", "games", "published"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_intervals_are_those_in_newcombes_paper(count, games, published):
    assert statistics.wilson(count, games) == pytest.approx(published, abs=1e-4)


@pytest.mark.parametrize("shared_luck", [0, 0.8])
def test_the_interval_of_a_difference_holds_the_truth_95_times_in_100(shared_luck):
    random, games, trials, held = Random(1), 150, 1500, 0
    for _ in range(trials):
        before = after = both = 0
        for _ in range(games):
            luck = random.random()
            again = luck if random.random() < shared_luck else random.random()
            before += luck < 0.7
            after += again < 0.6
            both += luck < 0.7 and again < 0.6
        low, high = statistics.difference(before, after, both, games)["interval"]
        held += low <= -0.1 <= high
    assert 0.935 < held / trials < 0.975


def test_a_distribution_from_counts_is_that_of_the_values():
    random = Random(2)
    values = [random.randrange(200) for _ in range(500)]
    found = statistics.distribution(Counter(values))
    assert found["median"] == median_low(values)
    assert (found["least"], found["most"]) == (min(values), max(values))
    reach = 1.96 * stdev(values) / len(values) ** 0.5
    assert found["interval"] == pytest.approx([mean(values) - reach, mean(values) + reach], 1e-4)
