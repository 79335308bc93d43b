"""The wind-up toy on the shipped board: how often he hits, and how long a run takes.

Usage: python benchmarks/toy.py [RUNS]
"""

import math
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from dinotable.physics.bodies import Point
from dinotable.physics.run import Floor, Pile, ToyRun, run_toy

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.pymunk_toy.run import run_toy as run_in_pymunk
from tests.support.toy_scenes import BOARD, FLOOR, lone_movers, run_in

Physics = Callable[[Floor, list[Pile], float, Random], ToyRun]


def bearing(spot: Point) -> float:
    return math.degrees(math.atan2(spot[0] - FLOOR.centre[0], FLOOR.centre[1] - spot[1]))


def percent_felled(spots: Sequence[Point], runs: int, aim_off: float = 0) -> float:
    """One lone mover at a time, on each of the spots in turn."""
    felled = 0
    for seed in range(runs):
        spot = spots[seed % len(spots)]
        aim = (bearing(spot) + aim_off) % 360
        felled += run_toy(FLOOR, [Pile(spot, 1)], aim, Random(seed)).fallen[0]
    return 100 * felled / runs


def timed(physics: Physics, seed: int) -> tuple[ToyRun, float]:
    """A run among 20 movers, and the milliseconds to compute it."""
    began = time.process_time()
    run = run_in(lone_movers, physics, seed)
    return run, 1000 * (time.process_time() - began)


def main(runs: int) -> int:
    halfway = [path.prints[(len(path.prints) - 1) // 2] for path in BOARD.paths]
    near_start = [spot for path in BOARD.paths for spot in path.prints[:3]]
    shown, computed, by_pymunk, agreed = [], [], [], []
    for seed in range(runs // 2):
        (ours, our_ms), (theirs, their_ms) = timed(run_toy, seed), timed(run_in_pymunk, seed)
        shown.append((len(ours.film["toy"]) - 1) / ours.film["fps"])
        computed.append(our_ms)
        by_pymunk.append(their_ms)
        agreed.append(ours.fallen == theirs.fallen)
    figures = [
        ("halfway out, aimed at, falls (%)", percent_felled(halfway, runs), 65, 85),
        ("halfway out, aimed away, falls (%)", percent_felled(halfway, runs, 180), 0, 5),
        ("first three prints, aimed at, falls (%)", percent_felled(near_start, runs), 15, 100),
        ("shortest run on screen (s)", min(shown), 3, 7),
        ("median run on screen (s)", statistics.median(shown), 3, 7),
        ("longest run on screen (s)", max(shown), 3, 7),
        ("the same movers fall as in Pymunk (%)", 100 * statistics.mean(agreed), 95, 100),
        ("mean time to compute, 20 movers (ms)", statistics.mean(computed), 0, 10),
    ]
    for name, figure, least, most in figures:
        verdict = "ok" if least <= figure <= most else "MISSED"
        print(f"{name:42}{figure:6.1f}   target {least} to {most}: {verdict}")
    print(f"{'peer: the same runs in Pymunk (ms)':42}{statistics.mean(by_pymunk):6.1f}")
    return int(any(not least <= figure <= most for _, figure, least, most in figures))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1200))
