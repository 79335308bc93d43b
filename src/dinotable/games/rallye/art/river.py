"""A river from the left edge to the right, which finds its way between the fields."""

import math
from typing import NamedTuple

from dinotable.art.geometry import Point, clamp, curves_through, loop_through, towards
from dinotable.art.ground import Ground
from dinotable.art.landscapes import Stream
from dinotable.art.palette import shade, tint
from dinotable.art.svg import Canvas, along, coordinates, line, shape

# In the ground's units.
STEP_ACROSS = 12
STEP_DOWN = 6
NARROWEST = 7.5
WIDEST = 14
BANK = 2.8
STEPS_BEYOND = 22
"""How far it runs on into the surround, on either side."""


class Reach(NamedTuple):
    """A short stretch of the river."""

    at: Point
    half_width: float


def find_river(fields: Ground, roads: Ground) -> list[Reach]:
    """Nothing, where there is no way through. It would rather cross a road than follow it."""
    unit = fields.unit
    if roads.is_full or min(fields.width, fields.height) < 10 * WIDEST * unit:
        return []
    course = _cheapest_course(fields, roads)
    if any(fields.room_at(at) < 0 for at in course):
        return []
    course = [*reversed(_run_on(course[0], -unit)), *course, *_run_on(course[-1], unit)]
    widths = [clamp(0.6 * fields.room_at(at), NARROWEST * unit, WIDEST * unit) for at in course]
    river = list(map(Reach, course, widths))
    return _smoothed(_smoothed(river))


def _cheapest_course(fields: Ground, roads: Ground) -> list[Point]:
    """Column by column, keep the cheapest way to each row."""
    unit = fields.unit
    columns = round(fields.width / (STEP_ACROSS * unit))
    rows = range(round(0.44 * fields.height / (STEP_DOWN * unit)))
    best: list[tuple[float, list[Point]]] = [(0, []) for _ in rows]
    for column in range(columns + 1):
        x = fields.width * column / columns
        meander = fields.height / 2 + 32 * unit * math.sin(x / (38 * unit))
        reached = []
        for row in rows:
            at = complex(x, 0.28 * fields.height + row * STEP_DOWN * unit)
            sources = rows[max(0, row - 2) : row + 3]
            cost, source = min((best[near][0] + 0.3 * (near - row) ** 2, near) for near in sources)
            cost += 0.12 * max(0, WIDEST + 4 - fields.room_at(at) / unit) ** 2
            cost += 4 * (roads.room_at(at) < NARROWEST * unit) + abs(at.imag - meander) / (
                25 * unit
            )
            reached.append((cost, [*best[source][1], at]))
        best = reached
    return min(best, key=lambda entry: entry[0])[1]


def _run_on(edge: Point, unit: float) -> list[Point]:
    steps = range(1, STEPS_BEYOND + 1)
    return [edge + unit * complex(STEP_ACROSS * n, 16 * (1 - math.cos(n / 2.6))) for n in steps]


def _smoothed(river: list[Reach]) -> list[Reach]:
    inner = [
        Reach((a.at + 2 * b.at + c.at) / 4, (a.half_width + 2 * b.half_width + c.half_width) / 4)
        for a, b, c in zip(river, river[1:], river[2:], strict=False)
    ]
    return [river[0], *inner, river[-1]]


def paint_river(canvas: Canvas, river: list[Reach], stream: Stream | None, unit: float) -> None:
    if not river or not stream:
        return
    bank, shallow, deep, afloat = stream
    canvas.add(
        shape(_outline(river, 1, BANK * unit), bank),
        shape(_outline(river, 1), shallow, stroke=shade(shallow, 0.2), stroke_width=0.7 * unit),
        shape(_outline(river, 0.55), deep),
    )
    ripples = []
    for index, curve in enumerate(curves_through([reach.at for reach in river])):
        aside = 1j * curve.direction_at(0) * river[index].half_width * 0.6 * math.sin(2.4 * index)
        if index % 6 == 3:
            radius = 0.36 * river[index].half_width
            canvas.stamp(afloat.picture, curve.start + aside, radius, fill=afloat.fill)
        elif index % 2 == 0:
            first, middle, last = (curve.at(share) + aside for share in (0, 0.35, 0.7))
            ripples.append(f"M{coordinates(first)}Q{coordinates(middle + 2j * unit, last)}")
    canvas.add(line("".join(ripples), tint(shallow, 0.75), 0.9 * unit))


def _outline(river: list[Reach], share: float, extra: float = 0) -> str:
    left, right = [], []
    for index in range(1, len(river) - 1, 2):
        at, half_width = river[index]
        aside = 1j * towards(river[index - 1].at, river[index + 1].at)
        left.append(at - aside * (share * half_width + extra))
        right.append(at + aside * (share * half_width + extra))
    return along(loop_through([*left, *reversed(right)]))
