"""Dino-Rallye's board: roads through a jungle, and the Spinosaurus's trail across them."""

from dinotable.art.rallye.jungle import paint
from dinotable.art.rallye.plan import layout

__all__ = ["layout", "paint"]
