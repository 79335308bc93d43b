"""Dino-Rallye's board: roads through a jungle, and the Spinosaurus's trail across them."""

from dinotable.art.rallye.jungle import paint
from dinotable.art.rallye.plan import layout
from dinotable.art.rallye.ways import rings

__all__ = ["layout", "paint", "rings"]
