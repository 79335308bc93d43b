"""Scenery for the room that a board leaves free: the largest things first, then ever smaller."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from dinotable.art.geometry import Point
from dinotable.art.ground import Ground

SPOT_SPACING = 10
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


def scatter(ground: Ground, tiers: Sequence[Tier], random: Random) -> list[Prop]:
    unit = ground.unit
    free = [
        (min(ground.room_at(spot) - MARGIN * unit, ground.inset(spot)), spot)
        for spot in _spots(ground, random)
    ]
    free.sort(key=lambda entry: -entry[0])
    planted = ground.blank()
    props: list[Prop] = []
    for tier in tiers:
        things = cycle(tier.things)
        siblings = ground.blank()
        for room, spot in free:
            if room < tier.least * unit:
                break
            if siblings.room_at(spot) < 0:
                continue
            fits = min(room, planted.room_at(spot) + tier.huddle * unit)
            if fits >= tier.least * unit:
                radius = min(fits, tier.most * unit * random.uniform(0.85, 1))
                props.append(Prop(next(things), spot, radius, random.random() < 0.5))
                planted.take(spot, radius)
                siblings.take(spot, tier.apart * unit)
    return props


def _spots(ground: Ground, random: Random) -> Iterator[Point]:
    """A shaken grid, which is even without looking regular."""
    spacing = SPOT_SPACING * ground.unit
    for column in range(int(ground.width / spacing)):
        for row in range(int(ground.height / spacing)):
            yield spacing * complex(column + random.random(), row + random.random())
