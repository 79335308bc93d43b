"""Fits the distances at which movers fall in the table of runs, for prints of several sizes.

Each is the distance at which the table fells as many movers of that level as the full physics
does, on the same tracks and positions.

Usage: python benchmarks/dizzy_reaches.py [RUNS]
"""

import math
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from dinotable.games.dizzy import rules as dizzy
from dinotable.games.dizzy.rules.chance import floor_of
from dinotable.games.dizzy.rules.position import Position
from dinotable.physics.run import Pile, run_toy
from dinotable.physics.toy import BODY_RADIUS, TAIL_END, TAIL_RADIUS

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.dizzy_runs import positions_before_runs

RADII = (1, 6, 11, 16, 22, 32, 50, 100)


def piles_of(position: Position) -> list[Pile]:
    return [
        Pile(position.board.path_of(player.colour).prints[place - 1], player.height_at(place))
        for player in position.players
        for place in player.pieces
        if place
    ]


def closest_gaps(piles: list[Pile], poses: list[list[float]]) -> Iterator[float]:
    """Between each pile and the toy's body or tail, at two poses for each frame."""
    halves = np.arange(2 * len(poses) - 1) / 2
    x, y, angle = (np.interp(halves, range(len(poses)), axis) for axis in np.array(poses).T)
    tail = -np.sin(angle) + 1j * np.cos(angle)
    for pile in piles:
        offset = (complex(*pile.at) - (x + 1j * y)) / tail
        from_tail = abs(offset - np.clip(offset.real, 0, TAIL_END)) - TAIL_RADIUS
        yield np.minimum(abs(offset) - BODY_RADIUS, from_tail).min()


def main(runs: int) -> None:
    board = dizzy.GAME.shipped_board("full")
    start = dizzy.GAME.start(board, {"colours": list(board.colours)})
    cases = [(piles_of(at), at.turn.aim) for at in positions_before_runs(start, "careful", runs)]
    gaps: list[list[float]] = [[], [], []]
    for number, (piles, aim) in enumerate(cases):
        poses = run_toy(floor_of(board), [], aim, Random(number)).film["toy"]
        for pile, gap in zip(piles, closest_gaps(piles, poses), strict=True):
            for level in range(pile.height):
                gaps[level].append(gap)
    print("radius  movers felled in a run  reach by level")
    for radius in RADII:
        floor, felled = floor_of(board.but(print_radius=radius)), [0, 0, 0]
        for number, (piles, aim) in enumerate(cases):
            fallen = run_toy(floor, piles, aim, Random(number)).fallen
            for pile, count in zip(piles, fallen, strict=True):
                for level in range(pile.height - count, pile.height):
                    felled[level] += 1
        reaches = (
            np.quantile(seen, count / len(seen)) if seen else math.nan
            for seen, count in zip(gaps, felled, strict=True)
        )
        print(
            f"{radius:6}{sum(felled) / runs:24.3f} ",
            *(f"{reach:5.1f}" for reach in reaches),
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3000)
