"""Seeded arrangements of movers, on which the toy is compared with its oracle."""

from random import Random

from dinotable.games.dizzy import rules as dizzy
from dinotable.games.dizzy.rules.chance import floor_of
from dinotable.physics.run import Pile

BOARD = dizzy.GAME.shipped_board()
FLOOR = floor_of(BOARD)


def on_prints(random, heights):
    """On each path, piles of these heights."""
    return [
        Pile(spot, height)
        for path in BOARD.paths
        for spot, height in zip(random.sample(path.prints, len(heights)), heights, strict=True)
    ]


def lone_movers(random):
    return on_prints(random, (1, 1, 1, 1, 1))


def stacks(random):
    return on_prints(random, (2, 3))


def heap(random):
    """Round the cave, where they overlap the toy and each other."""
    x, y = FLOOR.centre
    heights = (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3)
    return [Pile((x + random.uniform(-70, 70), y + random.uniform(-70, 70)), n) for n in heights]


def run_in(scene, run_toy, seed):
    random = Random(seed)
    return run_toy(FLOOR, scene(random), random.uniform(0, 360), random)
