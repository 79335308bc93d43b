"""The forest round the board: a hedge along its edge, and ever darker trees behind that."""

from collections.abc import Iterator
from random import Random

from dinotable.art.geometry import Point
from dinotable.art.ground import Ground
from dinotable.art.palette import ORANGE, PINK, YELLOW
from dinotable.art.scatter import MARGIN, Prop, Thing

FLOOR = "#27694a"
GREENS_BY_DEPTH = (
    ("#4fae55", "#43a05a", "#62b850"),
    ("#3f9a52", "#379160", "#55a64c"),
    ("#338650", "#2e815c", "#43924a"),
)
HEDGE = ("bush", "fern", "bush", "leaves", "berry-bush", "fern", "bush")
TREES = ("palm", "tree", "bush", "bush", "fern", "bush", "leaves", "palm")
SURPRISES = (
    Thing("rocks"),
    Thing("cycad", "#62b850"),
    Thing("flowers", PINK),
    Thing("flowers", YELLOW),
    Thing("leaves", ORANGE),
    Thing("mushrooms"),
)
DEPTH = 0.37
"""Of the board's longer side. Farther out there is only the forest's floor."""


def forest(ground: Ground, random: Random) -> list[Prop]:
    """The same forest whatever part of it is shown, and clear of all that is on the ground."""
    props = []
    for prop in (*_hedge(ground, random), *_trees(ground, random)):
        room = ground.room_at(prop.at) - MARGIN * ground.unit
        if room > 0.4 * prop.radius:
            props.append(prop._replace(radius=min(prop.radius, room)))
    return props


def _hedge(ground: Ground, random: Random) -> Iterator[Prop]:
    unit = ground.unit
    for spot, outwards in round_the_edge(ground, 18 * unit):
        radius = random.uniform(13, 18) * unit
        at = spot + outwards * random.uniform(2, 8) * unit
        # It gives way to a field near the edge.
        at += outwards * 1.3 * max(0, radius + 2 * unit - ground.room_at(at))
        thing = Thing(random.choice(HEDGE), random.choice(GREENS_BY_DEPTH[0]))
        yield Prop(thing, at, radius, random.random() < 0.5)


def round_the_edge(ground: Ground, spacing: float) -> Iterator[tuple[Point, Point]]:
    """Spots on the board's edge, each with the direction that leads off the board."""
    corner = 0j
    for length, way in zip((ground.width, ground.height) * 2, (1, 1j, -1, -1j), strict=True):
        count = max(1, round(length / spacing))
        for step in range(count):
            yield corner + way * length * step / count, way * -1j
        corner += way * length


def _trees(ground: Ground, random: Random) -> Iterator[Prop]:
    # Larger trees on a larger board, so that every forest has about as many.
    longer = max(ground.width, ground.height, 200 * ground.unit)
    size = longer / 36 + 14 * ground.unit
    across, down = 1.38 * size, 1.08 * size
    depth = DEPTH * longer
    for row in range(int((ground.height + 2 * depth) / down) + 1):
        for column in range(int((ground.width + 2 * depth) / across) + 1):
            x = (column + row % 2 / 2 + random.uniform(-0.25, 0.25)) * across - depth
            at = complex(x, (row + random.uniform(-0.25, 0.25)) * down - depth)
            distance = -ground.inset(at)
            if distance < 0.7 * size:
                continue
            greens = GREENS_BY_DEPTH[1 if distance < 2.4 * size else 2]
            thing = Thing(random.choice(TREES), random.choice(greens))
            radius = min(distance, size * random.uniform(0.9, 1.2))
            yield Prop(thing, at, radius, random.random() < 0.5)
            if random.random() < 0.12:
                yield Prop(random.choice(SURPRISES), at + 0.55j * radius, 0.42 * radius)
