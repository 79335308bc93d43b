"""The map of the stops that ship. It never changes, so it is drawn only once."""

from functools import cache
from typing import cast
from zlib import crc32

from dinotable.contract.expedition import MapLayout
from dinotable.core.models import LandscapeName
from dinotable.expedition.map_drawing import draw_map
from dinotable.expedition.map_plan import MapPlan, Shape
from dinotable.expedition.stops import stops


def map_layout(shape: Shape) -> MapLayout:
    return {**_plan(shape).layout(), "revision": map_revision(shape)}


def map_revision(shape: Shape) -> str:
    """It changes when a stop's place or landscape does, so that no kept picture is out of date."""
    drawn_from = (_plan(shape).layout(), [stop.landscape for stop in stops()])
    return f"{crc32(repr(drawn_from).encode()):08x}"


@cache
def map_picture(shape: Shape) -> str:
    return draw_map(_plan(shape))


def _plan(shape: Shape) -> MapPlan:
    return MapPlan([cast(LandscapeName, stop.landscape) for stop in stops()], shape)
