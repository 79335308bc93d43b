"""The Gymnasium environment: one agent, who plays a whole team or one seat among bots."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from dinotable.api import Position
from dinotable.core.game import Json
from dinotable.envs.batch import check_reset_options, read_action, read_seed
from dinotable.envs.engine import Flags, Floats, engine_for_one_agent
from dinotable.envs.episodes import METADATA, Episodes, batch_for_one_agent


class SingleEnv(gymnasium.Env[Floats, Any]):
    """One game at a time. It has no step limit of its own, as `gymnasium.make` adds one."""

    metadata = METADATA

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        engine = engine_for_one_agent(game, options)
        self._batch = batch_for_one_agent(engine, 1)
        self._episodes = Episodes(self._batch, render_mode)
        self._paid = False
        self.render_mode = render_mode
        self.observation_parts = engine.parts
        self.observation_space = self._batch.observation_space()
        self.action_space = spaces.Discrete(self._batch.action_count)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Floats, Json]:
        check_reset_options(options)
        super().reset(seed=read_seed(seed))
        afresh = seed is not None or not self._batch.started
        self._batch.begin(0, self.np_random if afresh else None)
        self._batch.play()
        self._paid = False
        return self._batch.rows.observations[0].copy(), self._info(legal=True)

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Json]:
        self._batch.check_started()
        legal, rows = self._batch.try_action(read_action(action)), self._batch.rows
        reward = 0.0 if self._paid else float(rows.payoffs[0, self._batch.engine.agent_seat])
        self._paid = over = bool(rows.over[0])
        return rows.observations[0].copy(), reward, over, False, self._info(legal)

    def action_masks(self) -> Flags:
        """The mask again, where sb3-contrib looks for it."""
        self._batch.check_started()
        mask: Flags = self._batch.rows.masks[0].astype(np.bool_)
        return mask

    def position(self) -> Position:
        """The position after the last finished move."""
        return Position(self._episodes.current().position)

    def record(self) -> str:
        """The episode so far, as the text of a file that the page can import."""
        return self._episodes.current().record()

    def render(self) -> Any:
        return self._episodes.frame()

    def _info(self, legal: bool) -> Json:
        return {"action_mask": self._batch.rows.masks[0].copy(), "illegal_action": not legal}
