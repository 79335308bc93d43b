"""Replays an environment's episodes through the referee, for whoever needs a position.

The compiled engines keep no positions, so that steps stay fast. Records, frames and the moves of
users' own bots are all made from a replay.
"""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray
from PIL import Image

from dinotable import texts
from dinotable.api.players import Ask, load_bot
from dinotable.art import draw_position
from dinotable.art.positions import position_in_letters
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Position, game_named
from dinotable.core.streams import stream
from dinotable.envs.actions import PARTIAL_MOVE, actions_reaching
from dinotable.envs.batch import Batch, EpisodeInputs
from dinotable.envs.engine import BatchEngine, Rows
from dinotable.envs.extra import needs_rl_extra
from dinotable.records.record import Entry, write_record

LOG_LINES = 2048
"""Far more moves than lie between two decisions."""


class Episode:
    """One episode, replayed through the referee."""

    def __init__(self, engine: BatchEngine, inputs: EpisodeInputs) -> None:
        self.position = engine.start
        """After the last finished move."""
        self._game, self._start = game_named(engine.GAME), engine.start
        self._entries: list[Entry] = []
        self._replay = Batch(engine, 1, LOG_LINES)
        self._replay.begin_with(0, inputs.seed)
        self._replay.play()
        self._read_log()
        self.follow(inputs)

    def follow(self, inputs: EpisodeInputs) -> bool:
        """If these inputs continue this episode, play their new actions and return True.

        Rendering after every step thus replays each step only once.
        """
        seed, known = self._replay.history.inputs(0)
        if inputs.seed != seed or not inputs.actions.startswith(known):
            return False
        for action in inputs.actions[len(known) :]:
            self._replay.try_action(action)
            self._read_log()
        return True

    def record(self) -> str:
        return write_record(self._game, self._start, self._entries)

    def _read_log(self) -> None:
        lines, used = self._replay.log
        for line in lines[: used[0]]:
            move = self._replay.engine.move_of(line[:-1], int(line[-1]))
            self.position, _ = self._game.play(self.position, move)
            self._entries.append(Entry(str(move)))
        used[0] = 0


Frame = str | NDArray[np.uint8]


class Episodes:
    """The current episode of each row of a batch."""

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        if render_mode is not None:
            check_one_of("render_mode", render_mode, RENDERERS)
        self._batch, self._render_mode = batch, render_mode
        self._replayed: dict[int, Episode] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Episodes, (self._batch, self._render_mode)

    def current(self, row: int = 0) -> Episode:
        self._batch.check_started()
        history = self._batch.history
        if row not in history.seeds:
            raise BadInput("no_such_environment", last=len(history.seeds) - 1)
        inputs, known = history.inputs(row), self._replayed.get(row)
        if known is None or not known.follow(inputs):
            known = self._replayed[row] = Episode(self._batch.engine, inputs)
        return known

    def frame(self, row: int = 0) -> Frame | None:
        if self._render_mode is None:
            logger.warn(texts.say("envs.no_render_mode"))
            return None
        return RENDERERS[self._render_mode](self.current(row).position)


PICTURE_SIDE = 640
"""Pixels along the longer side."""


def _position_in_pixels(position: Position) -> NDArray[np.uint8]:
    return np.array(Image.open(io.BytesIO(_png_of(draw_position(position)))).convert("RGB"))


@lru_cache(maxsize=4)  # A picture stays as it is while a move is being built.
def _png_of(svg: str) -> bytes:
    with needs_rl_extra():
        from resvg_py import svg_to_bytes

    side = PICTURE_SIDE
    return svg_to_bytes(svg, width=side, height=side, background="white", skip_system_fonts=True)


RENDERERS: dict[str, Callable[[Position], Frame]] = {
    "ansi": position_in_letters,
    "rgb_array": _position_in_pixels,
}
METADATA: dict[str, Any] = {"render_modes": list(RENDERERS), "render_fps": 2}


def batch_for_one_agent(engine: BatchEngine, count: int) -> Batch:
    return (BatchWithOwnBots if engine.own_bots else Batch)(engine, count)


class BatchWithOwnBots(Batch):
    """Lets users' own bots play the other seats of a single agent's games.

    Compiled code stops where such a bot is due, as it does for an agent. The bot's actions join the
    episode's history, so a replay never asks it again.
    """

    def __init__(self, engine: BatchEngine, count: int) -> None:
        super().__init__(engine, count)
        self._episodes = Episodes(self, render_mode=None)
        self._bots: dict[int, dict[int, Ask]] = {}
        """By row and seat."""

    def begin_with(self, row: int, seed: int) -> None:
        self._bots[row] = {seat: load_bot(bot) for seat, bot in self.engine.own_bots.items()}
        super().begin_with(row, seed)

    def play(self) -> None:
        super().play()
        rows = self.rows
        try:
            for row in np.flatnonzero(~rows.waiting).tolist():
                while not rows.over[row] and (bot := self._bots[row].get(int(rows.seats[row]))):
                    self._let_move(bot, row)
        except BaseException:
            self.history.seeds.clear()  # Ask for a reset, or the agent would play the bot's seat.
            raise

    def _let_move(self, bot: Ask, row: int) -> None:
        position, (seed, actions) = self._episodes.current(row).position, self.history.inputs(row)
        move = bot(position, stream(seed, "opponent", len(actions)))
        alone = Rows(*(array[row : row + 1] for array in self.rows))
        for action in actions_reaching(position, PARTIAL_MOVE.of(self.engine.GAME).nearest(move)):
            self.history.add(row, action)
            alone.actions[0] = action
            self.engine.play(alone, self.log)
