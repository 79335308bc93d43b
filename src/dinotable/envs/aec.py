"""The PettingZoo environment: an agent in every seat."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random

from dinotable.api import Position
from dinotable.api.arguments import whole
from dinotable.core.errors import check_one_of
from dinotable.core.game import Json
from dinotable.envs.actions import MOST_STEPS
from dinotable.envs.batch import Batch, check_reset_options, read_action, read_seed
from dinotable.envs.engine import Floats, engine_for_all_seats
from dinotable.envs.episodes import METADATA, Episodes, Frame
from dinotable.envs.extra import needs_rl_extra

with needs_rl_extra():
    from pettingzoo import AECEnv


class TableEnv(AECEnv):  # type: ignore[misc]
    """One game at a time, in PettingZoo's turn-based (AEC) interface.

    It checks the order of calls itself, since PettingZoo's wrappers would cost most of a step.
    """

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        max_episode_steps: int = MOST_STEPS,
        **options: Any,
    ) -> None:
        whole("max_episode_steps", max_episode_steps, least=1)
        engine = engine_for_all_seats(game, options)
        self._batch = Batch(engine, 1)
        self._episodes = Episodes(self._batch, render_mode)
        self._steps = 0
        self.max_episode_steps = max_episode_steps
        self.render_mode = render_mode
        self.metadata = METADATA | {"name": f"{engine.GAME}_v0", "is_parallelizable": False}
        self.observation_parts = engine.parts
        self.possible_agents: list[str] = [f"player_{seat}" for seat in range(engine.start.seats)]
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._batch.action_count) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        # PettingZoo's `api_test` passes this key to see that options are accepted at all.
        check_reset_options(options, tolerated=["options"])
        afresh = seed is not None or not self._batch.started
        self._batch.begin(0, np_random(read_seed(seed))[0] if afresh else None)
        self._batch.play()
        self._steps = 0
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {"illegal_action": False} for agent in self.agents}
        self.agent_selection = self._agent_due()
        self._skip_agent_selection = None

    def step(self, action: Any) -> None:
        self._batch.check_started()
        if not self.agents:
            return
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.infos[agent] = {"illegal_action": not self._batch.try_action(read_action(action))}
        self._steps += 1
        self.agent_selection = self._agent_due()
        if self._batch.rows.over[0]:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, self._batch.rows.payoffs[0].tolist(), strict=True))
            self._accumulate_rewards()
        elif self._steps >= self.max_episode_steps:
            self.truncations = dict.fromkeys(self.agents, True)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._batch.check_started()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        self._batch.check_started()
        return super().last(observe)

    def observe(self, agent: str) -> dict[str, Floats]:
        self._batch.check_started()
        rows = self._batch.rows
        if agent == self._agent_due():
            return {"observation": rows.observations[0].copy(), "action_mask": rows.masks[0].copy()}
        check_one_of("agent", agent, self.possible_agents)
        mask = rows.masks[0].copy() if rows.over[0] else np.zeros_like(rows.masks[0])
        seen = self._batch.seen_by(self.possible_agents.index(agent))
        return {"observation": seen, "action_mask": mask}

    def position(self) -> Position:
        """The position after the last finished move."""
        return Position(self._episodes.current().position)

    def record(self) -> str:
        """The episode so far, as the text of a file that the page can import."""
        return self._episodes.current().record()

    def render(self) -> Frame | None:
        return self._episodes.frame()

    def close(self) -> None:
        """There is no window or process to release."""

    def _agent_due(self) -> str:
        return self.possible_agents[int(self._batch.rows.seats[0])]

    def _new_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (self._batch.action_count,), np.int8)
        return spaces.Dict({"observation": self._batch.observation_space(), "action_mask": mask})
