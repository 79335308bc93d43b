"""The toy's body: a disc with a tail, pulled along by a motor of limited force."""

import math

import pymunk

from dinotable.physics.bodies import Point
from dinotable.physics.toy import Drive

MASS = 30.0
BODY_RADIUS = 20.0
TAIL_LENGTH = 45.0
TAIL_RADIUS = 3.0
TAIL_TIP = BODY_RADIUS + TAIL_LENGTH
SET_FORWARD = TAIL_LENGTH / 2
"""He is set down this far ahead of the centre, so that his tail begins inside the cave."""
MOTOR_FORCE = 90_000.0
MOTOR_TORQUE = 2_500_000.0

Pose = tuple[float, float, float]
"""x, y and the angle."""


class Toy:
    """Angle 0 faces the top of the board. As y runs downwards, angles grow clockwise."""

    def __init__(self, space: pymunk.Space, centre: Point, heading: float) -> None:
        self.body = pymunk.Body(MASS, pymunk.moment_for_circle(MASS, 0, BODY_RADIUS) * 1.5)
        self.body.angle = heading
        self.body.position = pymunk.Vec2d(*centre) + pymunk.Vec2d(0, -SET_FORWARD).rotated(heading)
        trunk = pymunk.Circle(self.body, BODY_RADIUS)
        tail = pymunk.Segment(self.body, (0, 0), (0, TAIL_TIP - TAIL_RADIUS), TAIL_RADIUS)
        trunk.elasticity = tail.elasticity = 0.6

        # The wheels: joints that drag him towards the clockwork's speed, and can slip.
        self._clockwork = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._drive: Drive | None = None
        pull = pymunk.PivotJoint(self._clockwork, self.body, (0, 0), (0, 0))
        twist = pymunk.GearJoint(self._clockwork, self.body, 0, 1)
        pull.max_bias = twist.max_bias = 0
        pull.max_force, twist.max_force = MOTOR_FORCE, MOTOR_TORQUE
        space.add(self.body, self._clockwork, trunk, tail, pull, twist)

    def drive(self, drive: Drive, pose: Pose) -> None:
        if drive is not self._drive:  # A spin repeats one drive, whatever his angle.
            self._drive, (speed, turn_rate), angle = drive, drive, pose[2]
            self._clockwork.velocity = speed * math.sin(angle), -speed * math.cos(angle)
            self._clockwork.angular_velocity = turn_rate

    @property
    def pose(self) -> Pose:
        x, y = self.body.position
        return x, y, self.body.angle
