"""A batch's games for people: as records, text and pictures."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import logger
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from PIL import Image

from dinotable import texts
from dinotable.art import draw_position
from dinotable.art.letters import position_in_letters
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Position
from dinotable.envs.batch import Batch
from dinotable.envs.chronicle import Chronicle
from dinotable.envs.extra import from_the_extra

PICTURE_SIDE = 640
"""Pixels along the longer side."""

Frame = str | NDArray[np.uint8]


def position_in_pixels(position: Position) -> NDArray[np.uint8]:
    with from_the_extra():
        from resvg_py import svg_to_bytes

    across, down = position.board.size
    longer: dict[str, Any] = {"width" if across >= down else "height": PICTURE_SIDE}
    png = svg_to_bytes(draw_position(position), background="white", **longer)
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


RENDERERS: dict[str, Callable[[Position], Frame]] = {
    "ansi": position_in_letters,
    "rgb_array": position_in_pixels,
}
METADATA: dict[str, Any] = {"render_modes": list(RENDERERS), "render_fps": 2}


class Showing:
    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        if render_mode is not None:
            check_one_of("render_mode", render_mode, RENDERERS)
        self._batch, self._render_mode = batch, render_mode
        self._chronicles: dict[int, Chronicle] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Showing, (self._batch, self._render_mode)

    def chronicle(self, row: int = 0) -> Chronicle:
        check_was_reset(self._batch)
        if row not in self._batch.episodes:
            raise BadInput("no_such_environment", last=len(self._batch.episodes) - 1)
        episode, known = self._batch.episodes[row], self._chronicles.get(row)
        if known is None or known.episode is not episode:
            known = self._chronicles[row] = Chronicle(self._batch.machine, episode)
        return known

    def frame(self, row: int = 0) -> Frame | None:
        if self._render_mode is None:
            logger.warn(texts.say("envs.no_render_mode"))
            return None
        return RENDERERS[self._render_mode](self.chronicle(row).position())


def check_was_reset(batch: Batch) -> None:
    if not batch.episodes:
        raise ResetNeeded(texts.say("envs.reset_first"))
