"""The vector environment: many games in one compiled call, with `SyncVectorEnv`'s results."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from dinotable.api import Position
from dinotable.api.arguments import whole
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Json
from dinotable.envs.actions import MOST_STEPS
from dinotable.envs.batch import EpisodeInputs, check_reset_options, read_seed
from dinotable.envs.engine import Flags, Floats, engine_for_one_agent
from dinotable.envs.episodes import METADATA, Episode, Episodes, batch_for_one_agent
from dinotable.sim.compiler import Ints

Seeds = int | Sequence[int | None] | None


class CompiledVectorEnv(VectorEnv[Floats, Ints, Floats]):
    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int = MOST_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        whole("num_envs", num_envs, least=1)
        whole("max_episode_steps", max_episode_steps, least=1)
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        check_one_of("autoreset_mode", mode, [known.value for known in AutoresetMode])
        engine = engine_for_one_agent(game, options)
        self._batch = batch_for_one_agent(engine, num_envs)
        self._episodes = Episodes(self._batch, render_mode)
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)
        self._finished: dict[int, EpisodeInputs] = {}
        self.num_envs, self.max_episode_steps = num_envs, max_episode_steps
        self.render_mode, self.autoreset_mode = render_mode, AutoresetMode(mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.observation_parts = engine.parts
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = spaces.Discrete(self._batch.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: Seeds = None, options: Json | None = None) -> tuple[Floats, Json]:
        """One seed is counted up along the environments. `options` may have a `reset_mask`."""
        check_reset_options(options, tolerated=["reset_mask"])
        chosen = np.ones(self.num_envs, np.bool_)
        if options and "reset_mask" in options:
            self._batch.check_started()
            chosen = self._checked_array("reset_mask", options["reset_mask"], "b").copy()
        seeds, started = self._seeds(seed), self._batch.started
        randoms = {
            row: None if seeds[row] is None and started else np_random(seeds[row])[0]
            for row in np.flatnonzero(chosen).tolist()
        }
        super().reset(seed=seeds[0])
        self._batch.rows.waiting[:] = True
        for row, random in randoms.items():
            self._batch.begin(row, random)
        self._batch.play()
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._batch.rows.observations.copy(), self._info(np.zeros_like(chosen), chosen)

    def step(self, actions: Ints) -> tuple[Floats, Floats, Flags, Flags, Json]:
        self._batch.check_started()
        rows, playing = self._batch.rows, ~self._ended
        illegal = playing & ~self._batch.set_actions(
            self._checked_array("actions", actions, "iu"), playing
        )
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._batch.play()
        else:
            self._restart_and_play(self._ended)
        self._steps += playing
        terminated = rows.over & playing
        truncated = (self._steps >= self.max_episode_steps) & playing
        rewards = np.where(terminated, rows.payoffs[:, self._batch.engine.agent_seat], 0.0)
        ending = terminated | truncated
        self._ended |= ending
        for row in np.flatnonzero(ending).tolist():
            self._finished[row] = self._batch.history.inputs(row)
        finals = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and ending.any():
            finals, illegal = self._final_info(illegal, ending), illegal & ~ending
            rows.waiting[:] = True
            self._restart_and_play(ending)
        info = self._info(illegal, np.ones_like(ending)) | finals
        return rows.observations.copy(), rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        self._batch.check_started()
        return self._batch.rows.masks.astype(np.bool_)

    def position(self, index: int) -> Position:
        """The position after that environment's last finished move."""
        return Position(self._episodes.current(whole("index", index)).position)

    def record(self, index: int, *, finished: bool = False) -> str:
        """That environment's episode so far, or its last finished one, for the page to import."""
        whole("index", index)
        if not finished:
            return self._episodes.current(index).record()
        if index not in self._finished:
            raise BadInput("no_finished_episode", index=index)
        return Episode(self._batch.engine, self._finished[index]).record()

    def render(self) -> tuple[Any, ...]:
        return tuple(self._episodes.frame(row) for row in range(self.num_envs))

    def _restart_and_play(self, ended: Flags) -> None:
        """Start new games in the rows that have ended, and play the actions set for the others."""
        restarting = np.flatnonzero(ended)
        for row in restarting.tolist():
            self._batch.begin(row, None)
        self._steps[restarting], self._ended[restarting] = 0, False
        self._batch.play()

    def _info(self, illegal: Flags, present: Flags) -> Json:
        return {
            "action_mask": self._batch.rows.masks.copy(),
            "_action_mask": present.copy(),
            "illegal_action": illegal,
            "_illegal_action": present.copy(),
        }

    def _final_info(self, illegal: Flags, ending: Flags) -> Json:
        observations = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ending):
            observations[row] = self._batch.rows.observations[row].copy()
        info = self._info(illegal & ending, ending)
        info["action_mask"][~ending] = 0
        return {
            "final_obs": observations,
            "_final_obs": ending.copy(),
            "final_info": info,
            "_final_info": ending.copy(),
        }

    def _seeds(self, seed: Seeds) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = np.array(seed, object)
        if not seeds.ndim:
            first = whole("seed", seeds.item(), least=0)
            return range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise BadInput("one_for_each", where="seed", count=self.num_envs)
        return [read_seed(each) for each in seeds]

    def _checked_array(self, where: str, values: object, kinds: str) -> Ints:
        """One value for each environment, of one of these NumPy dtype kinds."""
        array = np.asarray(values)
        if array.shape != (self.num_envs,):
            raise BadInput("one_for_each", where=where, count=self.num_envs)
        if array.dtype.kind not in kinds:
            expected = "switch" if kinds == "b" else "whole"
            raise BadInput("wrong_type", where=f"{where}[0]", expected=expected)
        return array
