"""Scenery for the room that a board leaves free: the largest things first, then ever smaller."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from dinotable.art.geometry import Point
from dinotable.art.ground import Ground

SPOT_SPACING = 11
OPEN_COUNTRY = 26
"""A board is sparse if a quarter of it has this much room."""
MARGIN = 1.2
"""Between scenery and anything that is played on."""


class Thing(NamedTuple):
    """A scenery file, in a colour of our choosing if it leaves that open."""

    picture: str
    fill: str | None = None


class Prop(NamedTuple):
    """A thing in its place."""

    thing: Thing
    at: Point
    radius: float
    mirrored: bool = False


class Tier(NamedTuple):
    """Things of about one size, which take turns. Lengths are in the ground's units."""

    things: Sequence[Thing]
    least: float
    most: float
    apart: float
    """From one to the next of this tier."""
    huddle: float = 0
    """How far one may reach into the scenery that is there already."""
    once_each: bool = False
    in_groves: bool = False
    """Leave glades on a sparse board, which would otherwise look like a plantation."""


def scatter(ground: Ground, tiers: Sequence[Tier], random: Random) -> list[Prop]:
    unit = ground.unit
    free = [
        (min(ground.room_at(spot) - MARGIN * unit, ground.inset(spot)), spot)
        for spot in _spots(ground, random)
    ]
    random.shuffle(free)
    free.sort(key=lambda entry: -entry[0])
    sparse = bool(free) and free[len(free) // 4][0] > OPEN_COUNTRY * unit
    planted = ground.blank()
    props: list[Prop] = []
    for tier in tiers:
        things = iter(tier.things) if tier.once_each else cycle(tier.things)
        siblings = ground.blank()
        for room, spot in free:
            if room < tier.least * unit:
                break
            if tier.in_groves and sparse and _is_glade(spot / unit):
                continue
            if siblings.room_at(spot) < 0:
                continue
            fits = min(room, planted.room_at(spot) + tier.huddle * unit)
            if fits < tier.least * unit:
                continue
            if (thing := next(things, None)) is None:
                break
            radius = min(fits, tier.most * unit * random.uniform(0.85, 1))
            props.append(Prop(thing, spot, radius, random.random() < 0.5))
            planted.take(spot, radius)
            siblings.take(spot, tier.apart * unit)
    return props


def _is_glade(spot: Point) -> bool:
    return math.sin(spot.real / 31 + 1) + math.sin(spot.imag / 27 + spot.real / 90) < 0.3


def _spots(ground: Ground, random: Random) -> Iterator[Point]:
    """A shaken grid, which is even without looking regular."""
    spacing = SPOT_SPACING * ground.unit
    for column in range(int(ground.width / spacing)):
        for row in range(int(ground.height / spacing)):
            yield spacing * complex(column + random.random(), row + random.random())
