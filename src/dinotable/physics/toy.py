"""The wind-up toy: a disc with a tail, pulled along by a motor of limited force.

Its clockwork tries to walk wobbly legs, joined by spins, on a fading spring. All randomness of a
run is drawn in `wind_up`, before the run starts.
"""

import math
from cmath import rect
from random import Random
from typing import Literal, NamedTuple

from dinotable.physics.bodies import FRAMES_PER_SECOND, Body, Contact, Point, unit

Spring = Literal["weak", "normal", "strong"]

SPRING_SECONDS = {"weak": (1.6, 2.8), "normal": (3.4, 5.4), "strong": (5.6, 7.0)}
LEG_SECONDS = (0.5, 1.1)
LEG_SPEED = 75.0
SPIN_RATE = 8.0
SPIN_ERROR = 1.2
AIM_ERROR = 0.8
WOBBLE_RATE = 1.6
WOBBLES_PER_SECOND = 2.5
FADE_SECONDS = 1.2


Drive = tuple[float, float]
"""The speed, and the rate of turning."""


class Gait(NamedTuple):
    heading: float
    """Radians clockwise from the top of the board."""
    drives: list[Drive]
    """One for each frame."""


def wind_up(aim_degrees: float, random: Random, spring: Spring = "normal") -> Gait:
    frames = round(random.uniform(*SPRING_SECONDS[spring]) * FRAMES_PER_SECOND)
    # The first leg swerves by the error, so that he sets off just as he was aimed.
    drives = _leg(random, swerve=random.gauss(0, AIM_ERROR))
    while len(drives) < frames:
        drives += _spin(random) + _leg(random, swerve=0)
    fade_frames = FADE_SECONDS * FRAMES_PER_SECOND
    for frame in range(frames - math.ceil(fade_frames), frames):
        strength = math.sqrt(min(1, (frames - frame) / fade_frames))
        speed, turn_rate = drives[frame]
        drives[frame] = speed * strength, turn_rate * strength
    return Gait(math.radians(aim_degrees), drives[:frames])


def _leg(random: Random, swerve: float) -> list[Drive]:
    frames = round(random.uniform(*LEG_SECONDS) * FRAMES_PER_SECOND)
    phase = random.uniform(0, math.tau)
    swerve_frames = FRAMES_PER_SECOND // 4
    swerve_rate = swerve * FRAMES_PER_SECOND / swerve_frames
    beat = math.tau * WOBBLES_PER_SECOND / FRAMES_PER_SECOND
    wobbles = [WOBBLE_RATE * math.sin(phase + beat * frame) for frame in range(frames)]
    wobbles[:swerve_frames] = [wobble + swerve_rate for wobble in wobbles[:swerve_frames]]
    return [(LEG_SPEED, wobble) for wobble in wobbles]


def _spin(random: Random) -> list[Drive]:
    angle = math.tau + random.uniform(-SPIN_ERROR, SPIN_ERROR)
    rate = random.choice((-SPIN_RATE, SPIN_RATE))
    return [(0.0, rate)] * round(angle / SPIN_RATE * FRAMES_PER_SECOND)


MASS = 30.0
BODY_RADIUS = 20.0
MOMENT = 1.5 * MASS * BODY_RADIUS**2 / 2
"""A disc's, and half as much again for the tail."""
TAIL_LENGTH = 45.0
TAIL_RADIUS = 3.0
TAIL_TIP = BODY_RADIUS + TAIL_LENGTH
TAIL_END = TAIL_TIP - TAIL_RADIUS
"""The centre of its round tip."""
SET_FORWARD = TAIL_LENGTH / 2
"""He is set down this far ahead of the centre, so that his tail begins inside the cave."""
MOTOR_FORCE = 90_000.0
MOTOR_TORQUE = 2_500_000.0
QUARTER_TURN = math.pi / 2

Pose = tuple[float, float, float]
"""x, y and the angle."""


class Toy:
    """Angle 0 faces the top of the board. As y runs downwards, angles grow clockwise."""

    def __init__(self, centre: Point, heading: float) -> None:
        at = complex(*centre) + rect(SET_FORWARD, heading - QUARTER_TURN)
        self.body = Body(at, MASS, MOTOR_FORCE, MOMENT, MOTOR_TORQUE)
        self.body.angle = heading

    def drive(self, drive: Drive) -> None:
        speed, self.body.wanted_turn_rate = drive
        self.body.wanted_velocity = rect(speed, self.body.angle - QUARTER_TURN)

    def pose(self) -> Pose:
        at = self.body.at
        return at.real, at.imag, self.body.angle

    def contacts(self, discs: list[Body], radius: float) -> list[Contact]:
        """With those that he touches of these discs, which all have this radius."""
        found = []
        body, trunk, tail = self.body, BODY_RADIUS + radius, TAIL_RADIUS + radius
        backwards = rect(1.0, body.angle + QUARTER_TURN)
        for disc in discs:
            offset = (disc.at - body.at) / backwards  # The tail lies along the real axis now.
            beside = offset.imag
            if not -trunk < beside < trunk:
                continue
            if (overlap := trunk - abs(offset)) > 0.0:
                normal = unit(offset) * backwards
                found.append(Contact(("trunk", disc), body, disc, normal, overlap, 0.0))
            if -tail < beside < tail and (behind := offset.real) > -tail:
                nearest = TAIL_END if behind > TAIL_END else behind if behind > 0.0 else 0.0
                if (overlap := tail - abs(offset - nearest)) > 0.0:
                    side = unit(offset - nearest)
                    normal, lever = side * backwards, nearest * side.imag
                    found.append(Contact(("tail", disc), body, disc, normal, overlap, lever))
        return found
