"""How rigid bodies move on the floor, seen from above.

Vectors are complex numbers: x + y * 1j. Contacts are solved by the method of sequential impulses.
"""

import math
from collections.abc import Collection, Hashable

Point = tuple[float, float]

FRAMES_PER_SECOND = 30
STEPS_PER_FRAME = 2
STEP = 1 / (FRAMES_PER_SECOND * STEPS_PER_FRAME)
"""In seconds."""

ELASTICITY = 0.36
ALLOWED_OVERLAP = 0.1
OVERLAP_UNDONE_PER_STEP = 0.1
MOST_ROUNDS = 10
SMALL_IMPULSE = 1.0
"""It changes a disc's way by less than a hundredth of a millimetre in a step."""
SMALL_SHIFT = 0.01


def unit(vector: complex) -> complex:
    """Its direction. Bodies on the very same spot may part in any."""
    return vector / abs(vector) if vector else 1


class Body:
    """The floor drags and twists it towards a wanted motion, with limited force and torque.

    For a disc, which wants to stand, that is friction. For the toy it is wheels that can slip.
    Both are of this one class, as Python is much faster where it meets only one.
    """

    def __init__(
        self,
        at: complex,
        mass: float,
        most_force: float,
        moment: float = math.inf,
        most_torque: float = 0.0,
    ) -> None:
        self.at, self.angle = at, 0.0
        self.velocity, self.turn_rate = 0j, 0.0
        self.wanted_velocity, self.wanted_turn_rate = 0j, 0.0
        self.drag, self.twist = 0j, 0.0
        """What the floor adds to velocity and turn rate at the next move."""
        self.shift, self.angle_shift = 0j, 0.0
        """The way out of an overlap, which the next move adds without giving it any speed."""
        self.moment, self._most_twist = moment, most_torque * STEP / moment
        self.weigh(mass, most_force)

    def weigh(self, mass: float, most_force: float) -> None:
        self.mass, self._most_drag = mass, most_force * STEP / mass

    def move(self) -> None:
        self.velocity += self.drag
        self.turn_rate += self.twist
        self.at += self.velocity * STEP + self.shift
        self.angle += self.turn_rate * STEP + self.angle_shift
        self.shift, self.angle_shift = 0j, 0.0

    def grip(self) -> None:
        """Work out drag and twist anew, as is due after every move and push."""
        drag, most = self.wanted_velocity - self.velocity, self._most_drag
        size = abs(drag)
        self.drag = drag * (most / size) if size > most else drag
        twist, most = self.wanted_turn_rate - self.turn_rate, self._most_twist
        self.twist = most if twist > most else -most if twist < -most else twist


class Contact:
    """`one` pushes `other` along `normal`, and is turned by the recoil if that has a `lever`.

    The `name` is the same in each step in which the same two parts touch.
    """

    def __init__(
        self, name: Hashable, one: Body, other: Body, normal: complex, overlap: float, lever: float
    ) -> None:
        self.name, self.one, self.other, self.normal, self._lever = name, one, other, normal, lever
        self.impulse = self._shifted = 0.0
        self._along = normal.conjugate()
        """A vector times this has its part along the normal as its real part."""
        self._recoil, self._kick = normal / one.mass, normal / other.mass
        self._spin = lever / one.moment
        self._mass = 1.0 / (1.0 / one.mass + 1.0 / other.mass + lever * self._spin)
        closing = ((one.velocity - other.velocity) * self._along).real + one.turn_rate * lever
        self._rebound = ELASTICITY * closing
        excess = overlap - ALLOWED_OVERLAP
        self._wanted_shift = OVERLAP_UNDONE_PER_STEP * excess if excess > 0.0 else 0.0

    def push(self, impulse: float) -> None:
        self.one.velocity -= self._recoil * impulse
        self.one.turn_rate -= self._spin * impulse
        self.other.velocity += self._kick * impulse

    def correct_speeds(self) -> float:
        """Make the two rebound, never pulling in all. Returns the size of the correction."""
        one, other = self.one, self.other
        closing = ((one.velocity + one.drag - other.velocity - other.drag) * self._along).real
        more = (closing + (one.turn_rate + one.twist) * self._lever + self._rebound) * self._mass
        if more < -self.impulse:
            more = -self.impulse
        if more:
            self.impulse += more
            self.push(more)
        return abs(more)

    def correct_overlap(self) -> float:
        """The same for their places."""
        one, other = self.one, self.other
        closing = ((one.shift - other.shift) * self._along).real + one.angle_shift * self._lever
        more = (closing + self._wanted_shift) * self._mass
        if more < -self._shifted:
            more = -self._shifted
        self._shifted += more
        one.shift -= self._recoil * more
        one.angle_shift -= self._spin * more
        other.shift += self._kick * more
        return abs(more)


def solve(contacts: list[Contact], bodies: Collection[Body]) -> None:
    """Each correction upsets the others and the floor's drag, so go round until they agree."""
    for round_ in range(MOST_ROUNDS):
        corrected = 0.0
        for contact in contacts:
            corrected += contact.correct_speeds()
        if round_ and corrected < SMALL_IMPULSE:
            break
        for body in bodies:
            body.grip()
    for _ in range(MOST_ROUNDS):
        corrected = 0.0
        for contact in contacts:
            corrected += contact.correct_overlap()
        if len(contacts) == 1 or corrected < SMALL_SHIFT:
            break
