"""The seed and the actions of each game in progress: all that it takes to play one again."""

from typing import NamedTuple

import numpy as np

from dinotable.sim.kernel import Ints


class Episode(NamedTuple):
    seed: int
    actions: bytes


class History:
    def __init__(self, count: int) -> None:
        self.seeds: dict[int, int] = {}
        """By row. Empty until the first reset."""
        self._actions = np.zeros((count, 64), np.uint8)
        self._lengths = np.zeros(count, np.int64)

    def begin(self, row: int, seed: int) -> None:
        self.seeds[row], self._lengths[row] = seed, 0

    def add(self, rows: int | Ints, actions: int | Ints) -> None:
        places = self._lengths[rows]
        try:
            self._actions[rows, places] = actions
        except IndexError:  # Cheaper than looking for the longest game at every step.
            self._actions = np.hstack([self._actions, self._actions])
            self._actions[rows, places] = actions
        self._lengths[rows] = places + 1

    def episode(self, row: int) -> Episode:
        return Episode(self.seeds[row], self._actions[row, : self._lengths[row]].tobytes())
