"""Piles of discs, which slide, topple and hit each other."""

import math
from dataclasses import dataclass, field
from itertools import combinations

import pymunk

from dinotable.physics.run import Floor, Pile

RADIUS = 8.0
MASS = 2.0
FLOOR_FRICTION = 0.35
GRAVITY = 9810.0
TOPPLING_SPEEDS = (300.0, 190.0, 90.0)
"""The jolt that throws a disc over, by its level: the higher up, the less it takes."""
THROW_PER_LEVEL = 1.0
"""A disc that falls off a pile lands beside it, and flies farther from higher up."""
COLLISION_TYPE = 1


@dataclass(eq=False)
class Disc:
    pile: int
    level: int
    body: pymunk.Body
    """Shared by all the discs that still stand on each other."""
    fell_at: int | None = None
    track: dict[int, tuple[float, float]] = field(default_factory=dict)
    """Its place at each frame at which that had changed."""


class Discs:
    def __init__(self, space: pymunk.Space, floor: Floor, piles: list[Pile]) -> None:
        self._space, self._floor, self._piles = space, floor, piles
        self._jolts: dict[pymunk.Body, pymunk.Vec2d] = {}
        self._grips: dict[pymunk.Body, pymunk.PivotJoint] = {}
        self.all: list[Disc] = []
        self.disturbed: list[Disc] = []
        self._sliding: list[Disc] = []
        for index, pile in enumerate(piles):
            body = self._add_body(pymunk.Vec2d(*pile.at), pile.height)
            self.all += [Disc(index, level, body) for level in range(pile.height)]
        # On a board drawn with overlaps, neighbours must not burst apart before he comes.
        self._overlapping = {
            frozenset((one.body, other.body))
            for one, other in combinations(self.all, 2)
            if math.dist(piles[one.pile].at, piles[other.pile].at) < 2 * RADIUS
        }
        space.on_collision(COLLISION_TYPE, None, begin=self._meet, post_solve=self._note_jolt)

    def judge(self, frame: int) -> None:
        """After a frame: topple those hit hard enough, and follow those that slide."""
        if not self._jolts and not self._sliding:
            return
        jolts, self._jolts = self._jolts, {}
        for body, jolt in jolts.items():
            hit = [disc for disc in self.all if disc.body is body]
            self.disturbed += [disc for disc in hit if not disc.track]
            self._sliding += [disc for disc in hit if disc not in self._sliding]
            self._topple([disc for disc in hit if disc.fell_at is None], jolt, frame)
        self._sliding = [disc for disc in self._sliding if self._follow(disc, frame)]

    @property
    def at_rest(self) -> bool:
        return not self._sliding

    def _follow(self, disc: Disc, frame: int) -> bool:
        """Film the disc and see whether it has left its spot. False once it lies still."""
        x, y = disc.body.position
        place = round(x, 1), round(y, 1)
        if place == next(reversed(disc.track.values()), None):
            return disc.body.velocity.length >= 1
        disc.track[frame] = place
        offset = math.dist(place, self._piles[disc.pile].at)
        if disc.fell_at is None and offset >= self._floor.spot_radius + RADIUS:
            disc.fell_at = frame
        return True

    def _topple(self, standing: list[Disc], jolt: pymunk.Vec2d, frame: int) -> None:
        for disc in reversed(standing):
            if jolt.length <= TOPPLING_SPEEDS[disc.level]:
                return
            disc.fell_at = frame
            if disc.level:
                self._throw_off(disc, jolt)

    def _throw_off(self, disc: Disc, jolt: pymunk.Vec2d) -> None:
        pile = disc.body
        self._weigh(pile, disc.level)
        side = jolt.normalized().rotated(0.6 if disc.level == 1 else -0.6)
        disc.body = self._add_body(pile.position + side * (2 * RADIUS + 0.5), 1)
        disc.body.velocity = side * jolt.length * (1 + THROW_PER_LEVEL * disc.level)

    def _add_body(self, at: pymunk.Vec2d, height: int) -> pymunk.Body:
        body = pymunk.Body(MASS, math.inf)
        body.position = at
        shape = pymunk.Circle(body, RADIUS)
        shape.elasticity, shape.collision_type = 0.6, COLLISION_TYPE
        # Seen from above, friction is a joint to the floor that holds only so much.
        self._grips[body] = grip = pymunk.PivotJoint(self._space.static_body, body, (0, 0), (0, 0))
        grip.max_bias = 0
        self._weigh(body, height)
        self._space.add(body, shape, grip)
        return body

    def _weigh(self, body: pymunk.Body, height: int) -> None:
        body.mass = MASS * height
        self._grips[body].max_force = FLOOR_FRICTION * body.mass * GRAVITY

    def _meet(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        if frozenset(arbiter.bodies) in self._overlapping:
            arbiter.process_collision = False

    def _note_jolt(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        impulse = arbiter.total_impulse
        for body, push in zip(arbiter.bodies, (impulse, -impulse), strict=True):
            if body in self._grips:
                jolt = push / body.mass
                self._jolts[body] = max(self._jolts.get(body, jolt), jolt, key=abs)
