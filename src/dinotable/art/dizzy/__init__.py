"""Dizzy's board: a prehistoric valley round a volcano."""

from dinotable.art.dizzy.plan import layout
from dinotable.art.dizzy.tracks import rings
from dinotable.art.dizzy.valley import paint

__all__ = ["layout", "paint", "rings"]
