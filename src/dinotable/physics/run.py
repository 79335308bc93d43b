"""One run of the toy among piles of discs.

The verdict comes from the same simulation as the film.
"""

import math
from cmath import rect
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from dinotable.physics.bodies import FRAMES_PER_SECOND, STEPS_PER_FRAME, Body, Point, unit
from dinotable.physics.toy import Drive, Gait, Pose, Spring, Toy, wind_up
from dinotable.physics.world import RADIUS, World

SETTLING_FRAMES = FRAMES_PER_SECOND // 2

DISC_MASS = 2.0
FLOOR_FRICTION = 0.35
GRAVITY = 9810.0
TOPPLING_SPEEDS = (300.0, 190.0, 90.0)
"""The jolt that throws a disc over, by its level: the higher up, the less it takes."""
THROW_PER_LEVEL = 1.0
"""A disc that falls off a pile lands beside it, and flies farther from higher up."""


class Floor(NamedTuple):
    size: tuple[float, float]
    centre: Point
    """Where the toy is set down."""
    spot_radius: float
    """A disc that no longer touches its spot counts as fallen."""

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.size[0] and 0 <= y <= self.size[1]


class Pile(NamedTuple):
    at: Point
    height: int


class ToyRun(NamedTuple):
    fallen: list[int]
    """How many discs each pile lost, from the top."""
    film: dict[str, Any]


def run_toy(
    floor: Floor, piles: list[Pile], aim_degrees: float, random: Random, spring: Spring = "normal"
) -> ToyRun:
    gait = wind_up(aim_degrees, random, spring)
    toy = Toy(floor.centre, gait.heading)
    world = World(toy)
    discs = Discs(world, floor, piles)
    poses = [toy.pose()]
    for drive in _drives(gait, poses, floor, discs):
        toy.drive(drive)
        for _ in range(STEPS_PER_FRAME):
            world.step()
        discs.judge(frame=len(poses))
        poses.append(toy.pose())
    fallen = [0] * len(piles)
    for disc in discs.all:
        fallen[disc.pile] += disc.fell_at is not None
    return ToyRun(fallen, _film(poses, discs))


@dataclass(eq=False)
class Disc:
    pile: int
    level: int
    body: Body
    """Shared by all the discs that still stand on each other."""
    fell_at: int | None = None
    track: dict[int, tuple[float, float]] = field(default_factory=dict)
    """Its place at each frame at which that had changed."""


class Discs:
    def __init__(self, world: World, floor: Floor, piles: list[Pile]) -> None:
        self._world, self._floor, self._piles = world, floor, piles
        self.all: list[Disc] = []
        self.disturbed: list[Disc] = []
        self._sliding: list[Disc] = []
        self._of_body: dict[Body, list[Disc]] = {}
        for index, pile in enumerate(piles):
            body = Body(complex(*pile.at), *_mass_and_friction(pile.height))
            world.set_down(body)
            self._of_body[body] = [Disc(index, level, body) for level in range(pile.height)]
            self.all += self._of_body[body]

    def judge(self, frame: int) -> None:
        """After a frame: topple those hit hard enough, and follow those that slide."""
        if not self._world.jolts and not self._sliding:
            return
        jolts, self._world.jolts = self._world.jolts, {}
        for body, jolt in jolts.items():
            for disc in self._of_body[body]:
                if not disc.track:
                    self.disturbed.append(disc)
                if disc not in self._sliding:
                    self._sliding.append(disc)
            self._topple(self._of_body[body], jolt, frame)
        self._sliding = [disc for disc in self._sliding if self._follow(disc, frame)]

    @property
    def at_rest(self) -> bool:
        return not self._sliding

    def _follow(self, disc: Disc, frame: int) -> bool:
        """Film the disc and see whether it has left its spot. False once it lies still."""
        at = disc.body.at
        place = round(at.real * 10) / 10, round(at.imag * 10) / 10
        if place == next(reversed(disc.track.values()), None):
            return abs(disc.body.velocity + disc.body.drag) >= 1
        disc.track[frame] = place
        offset = math.dist(place, self._piles[disc.pile].at)
        if disc.fell_at is None and offset >= self._floor.spot_radius + RADIUS:
            disc.fell_at = frame
        return True

    def _topple(self, pile: list[Disc], jolt: complex, frame: int) -> None:
        for disc in pile[::-1]:
            if disc.fell_at is not None:
                continue
            if abs(jolt) <= TOPPLING_SPEEDS[disc.level]:
                return
            disc.fell_at = frame
            if disc.level:
                self._throw_off(disc, jolt)

    def _throw_off(self, disc: Disc, jolt: complex) -> None:
        pile = disc.body
        pile.weigh(*_mass_and_friction(disc.level))
        side = unit(jolt) * rect(1, 0.6 if disc.level == 1 else -0.6)
        disc.body = Body(pile.at + side * (2 * RADIUS + 0.5), *_mass_and_friction(1))
        disc.body.velocity = side * abs(jolt) * (1 + THROW_PER_LEVEL * disc.level)
        self._world.throw_in(disc.body)
        self._of_body[pile].remove(disc)
        self._of_body[disc.body] = [disc]


def _drives(gait: Gait, poses: list[Pose], floor: Floor, discs: Discs) -> Iterator[Drive]:
    """He runs until the spring is spent or he leaves the board. Then what slides comes to rest."""
    for drive in gait.drives:
        yield drive
        x, y, _ = poses[-1]
        if not floor.holds(x, y):
            break
    for _ in range(SETTLING_FRAMES):
        if discs.at_rest:
            return
        yield 0.0, 0.0


def _film(poses: list[Pose], discs: Discs) -> dict[str, Any]:
    return {
        "fps": FRAMES_PER_SECOND,
        # Faster than `round(x, 1)`, which goes through text.
        "toy": [
            [round(x * 10) / 10, round(y * 10) / 10, round(a * 100) / 100] for x, y, a in poses
        ],
        "discs": [
            {
                "pile": disc.pile,
                "level": disc.level,
                "fell_at": disc.fell_at,
                "track": [[frame, *place] for frame, place in disc.track.items()],
            }
            for disc in discs.disturbed
        ],
    }


def _mass_and_friction(height: int) -> tuple[float, float]:
    return DISC_MASS * height, FLOOR_FRICTION * DISC_MASS * height * GRAVITY
