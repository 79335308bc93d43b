"""A batch's games for people: as records, text and pictures."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import logger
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
    return np.array(Image.open(io.BytesIO(_png_of(draw_position(position)))).convert("RGB"))


@lru_cache(maxsize=4)  # A picture stays as it is while a move is being built.
def _png_of(svg: str) -> bytes:
    with from_the_extra():
        from resvg_py import svg_to_bytes

    side = PICTURE_SIDE
    return svg_to_bytes(svg, width=side, height=side, background="white", skip_system_fonts=True)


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
        self._batch.check_started()
        history = self._batch.history
        if row not in history.seeds:
            raise BadInput("no_such_environment", last=len(history.seeds) - 1)
        episode, known = history.episode(row), self._chronicles.get(row)
        if known is None or not known.follow(episode):
            known = self._chronicles[row] = Chronicle(self._batch.machine, episode)
        return known

    def frame(self, row: int = 0) -> Frame | None:
        if self._render_mode is None:
            logger.warn(texts.say("envs.no_render_mode"))
            return None
        return RENDERERS[self._render_mode](self.chronicle(row).position)
