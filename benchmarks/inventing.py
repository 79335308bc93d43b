"""Invented Rallye boards, measured afresh: `careful` must win within 5 points of the wanted rate.

Usage: python benchmarks/inventing.py [SEEDS]
"""

import sys
import time
from statistics import median
from typing import NamedTuple

from dinotable.core.jobs import finish
from dinotable.games.rallye.rules import GAME
from dinotable.lab.measuring import measure_from
from dinotable.studio.checking import findings
from dinotable.studio.inventing import LENGTHS, invent
from dinotable.studio.trial import warm_up

WIN_RATES = (0.05, 0.1, 0.4, 0.7, 0.95, 0.98)
GAMES = 5000
FRESH_SEED = 2**40
"""Inventing uses seeds below 2³²."""
TARGET = 5


class Result(NamedTuple):
    miss: float
    early: float
    rolls: int
    seconds: float
    findings: int


def invented(seed: int, length: str, win_rate: float) -> Result:
    began = time.process_time()
    board = finish(invent("rallye", seed, length, win_rate))
    seconds = time.process_time() - began
    summary = measure_from(
        GAME.start(GAME.read_board(board), {}), ["careful"], FRESH_SEED + seed, GAMES
    )
    miss = 100 * abs(summary["won"] / GAMES - win_rate)
    early = 100 * summary["rates"]["timing"]["early"]["rate"]
    return Result(miss, early, summary["length"]["median"], seconds, len(findings(board)))


def main(seeds: int) -> int:
    warm_up("rallye")
    missed = False
    print(f"{seeds} boards a row, {GAMES} games a board. Target: no miss above {TARGET} points.")
    print("length  wanted  worst miss  most early losses  rolls    CPU seconds: median  most")
    for length in LENGTHS:
        for row, win_rate in enumerate(WIN_RATES):
            results = [invented(row * seeds + n, length, win_rate) for n in range(seeds)]
            misses, early, rolls, seconds, found = zip(*results, strict=True)
            missed |= max(misses) > TARGET or any(found)
            print(
                f"{length:8}{win_rate:6.0%}{max(misses):12.1f}{max(early):17.1f} %"
                f"{min(rolls):5}–{max(rolls):<4}{median(seconds):20.1f}{max(seconds):6.1f}"
                + (f"  faults and warnings: {sum(found)}" if any(found) else ""),
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 10))
