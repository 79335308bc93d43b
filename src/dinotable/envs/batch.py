"""Steps many games in progress through a game's compiled engine.

Each of the three environments wraps one `Batch`, after checking what a program has passed.
"""

import operator
import warnings
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from dinotable import texts
from dinotable.api.arguments import whole, wrong_kind
from dinotable.core.errors import quote
from dinotable.envs.actions import action_count
from dinotable.envs.engine import BatchEngine, Flags, Floats, Log, Rows
from dinotable.sim.compiler import Ints

NO_ACTION = -1
SEEDS = 2**63


class EpisodeInputs(NamedTuple):
    """All that it takes to play an episode again."""

    seed: int
    actions: bytes


class History:
    """Remembers the seed and the actions of the episode in each row of a batch."""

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

    def inputs(self, row: int) -> EpisodeInputs:
        return EpisodeInputs(self.seeds[row], self._actions[row, : self._lengths[row]].tobytes())


class Batch:
    """`count` games of one engine. With `log_lines`, their moves are logged for a replay."""

    def __init__(self, engine: BatchEngine, count: int, log_lines: int = 0) -> None:
        width = len(engine.first_state)
        self.engine = engine
        self.action_count = action_count(engine.GAME)
        self.rows = Rows(
            states=np.tile(engine.first_state, (count, 1)),
            random_states=np.zeros((count, 1), np.uint64),
            waiting=np.zeros(count, np.bool_),
            actions=np.full(count, NO_ACTION, np.int64),
            observations=np.zeros((count, engine.observation_size), np.float32),
            masks=np.zeros((count, self.action_count), np.int8),
            seats=np.zeros(count, np.int64),
            over=np.zeros(count, np.bool_),
            payoffs=np.zeros((count, engine.start.seats)),
        )
        self.log = Log(np.zeros((log_lines, width + 1), np.int64), np.zeros(1, np.int64))
        self.history = History(count)

    @property
    def started(self) -> bool:
        return bool(self.history.seeds)

    def check_started(self) -> None:
        if not self.history.seeds:
            raise ResetNeeded(texts.say("envs.reset_first"))

    def observation_space(self) -> spaces.Box:
        return spaces.Box(0, 1, (self.engine.observation_size,), np.float32)

    def begin(self, row: int, random: np.random.Generator | None) -> None:
        """Put a new game into a row, which the next `play` starts.

        Its seed comes from `random`, or else is the row's last seed plus one, so that the dice of
        an episode do not depend on how the earlier ones were played.
        """
        seed = int(random.integers(SEEDS)) if random else self.history.seeds[row] + 1
        self.begin_with(row, seed)

    def begin_with(self, row: int, seed: int) -> None:
        self.history.begin(row, seed)
        self.rows.states[row] = self.engine.first_state
        self.rows.random_states[row, 0] = seed
        self.rows.waiting[row], self.rows.actions[row] = False, NO_ACTION

    def play(self) -> None:
        self.engine.play(self.rows, self.log)

    def try_action(self, action: int) -> bool:
        """For a batch of one: play the action if it is legal, and say whether it was."""
        if not (0 <= action < self.action_count and self.rows.masks[0, action]):
            return False
        self.history.add(0, action)
        self.rows.actions[0] = action
        self.play()
        return True

    def set_actions(self, actions: Ints, playing: Flags) -> Flags:
        """Set each row's action for the next `play`, and return where it is legal.

        A row that is not `playing`, or whose action is illegal, will be left as it is.
        """
        rows = self.rows
        nearest = actions.clip(0, self.action_count - 1).astype(np.int64)
        allowed = rows.masks[np.arange(len(actions)), nearest] == 1
        legal: Flags = playing & allowed & (nearest == actions)
        rows.actions[:], rows.waiting[:] = nearest, ~legal
        self.history.add(np.flatnonzero(legal), nearest[legal])
        return legal

    def seen_by(self, seat: int) -> Floats:
        """For a batch of one: the observation of a seat whose turn it is not."""
        observations = np.empty_like(self.rows.observations)
        self.rows.actions[0] = NO_ACTION
        self.engine.play(self.rows._replace(observations=observations), self.log, seat)
        seen: Floats = observations[0]
        return seen


def read_seed(seed: object) -> int | None:
    return None if seed is None else whole("seed", seed, least=0)


def read_action(action: Any) -> int:
    """Arrays and tensors of one whole number serve too."""
    try:
        return operator.index(action)
    except TypeError:
        raise wrong_kind("action", action, "whole") from None


def check_reset_options(options: object, tolerated: Collection[str] = ()) -> None:
    """Only a warning, since frameworks pass options of their own."""
    if options is None:
        return
    if not isinstance(options, Mapping):
        raise wrong_kind("options", options, "dict")
    if unused := [quote(key) for key in options if key not in tolerated]:
        warnings.warn(texts.say("envs.reset_options", {"names": ", ".join(unused)}), stacklevel=3)
