"""Masked PPO learns Dino-Rallye's pocket board, and is then compared with the computer players.

In a clone:  pip install ".[rl]" sb3-contrib  &&  python examples/train_ppo.py [STEPS [SEED]]
"""

import sys
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import dinotable.envs  # noqa: F401 (registers the environments)
from dinotable import measure
from dinotable.lab.statistics import wilson

ENV, BOARD = "dinotable/Rallye-v0", "pocket"
PERFECT = 89.69
"""Per cent won by perfect play with the default options, from benchmarks/rallye_solver.py."""
TEST_SEED = 1_000_000
"""Far from the seeds of the training."""
GAMES = {"PPO": 10_000, "random": 10_000, "careful": 10_000, "expert": 1_000}


class TokenBonus(gymnasium.Wrapper[Any, Any, Any, Any]):
    """For the training only. A beginner hardly ever wins, so taking tokens pays too: 1 for all."""

    def __init__(self) -> None:
        super().__init__(gymnasium.make(ENV, board=BOARD).unwrapped)
        self.part = self.env.get_wrapper_attr("observation_parts")["tokens_left"]

    def reset(self, **keywords: Any) -> tuple[Any, dict[str, Any]]:
        observation, _ = self.env.reset(**keywords)
        self.left = observation[self.part].item()
        return observation, {}  # no info, which the library would copy at every step

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, _ = self.env.step(action)
        before, self.left = self.left, observation[self.part].item()
        return observation, float(reward) + before - self.left, terminated, truncated, {}


def train(steps: int, seed: int) -> MaskablePPO:
    model = MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([TokenBonus] * 128),
        learning_rate=lambda share_left: 2e-3 * share_left,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        gamma=1.0,  # a late win is as good as an early one
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    )
    return model.learn(steps)


def wins_of(model: MaskablePPO, games: int) -> int:
    """Each environment's first game counts. The first games to end would favour short ones."""
    envs = gymnasium.make_vec(ENV, games, board=BOARD)
    observations, info = envs.reset(seed=TEST_SEED)
    playing, wins = np.ones(games, bool), 0
    while playing.any():
        actions, _ = model.predict(
            observations, action_masks=info["action_mask"], deterministic=True
        )
        observations, rewards, terminated, truncated, info = envs.step(actions)
        wins += int(rewards[playing].sum())
        playing &= ~(terminated | truncated)
    return wins


def report(player: str, wins: int) -> None:
    games = GAMES[player]
    low, high = wilson(wins, games)
    print(f"{player:8} {wins / games:7.2%}  (95 % interval {low:.2%} to {high:.2%}, {games} games)")


def main(steps: int = 1_500_000, seed: int = 0) -> None:
    torch.set_num_threads(1)
    began = time.process_time()
    model = train(steps, seed)
    print(f"Trained for {model.num_timesteps} steps in {time.process_time() - began:.0f} s of CPU")
    report("PPO", wins_of(model, GAMES["PPO"]))
    for bot in ("random", "careful", "expert"):
        measured = measure("rallye", board=BOARD, bots=bot, seed=TEST_SEED, games=GAMES[bot])
        report(bot, measured["won"])
    print(f"{'perfect':8} {PERFECT / 100:7.2%}  (exact)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
