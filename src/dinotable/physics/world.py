"""The toy among round bodies, a step at a time. What is at rest or out of reach costs nothing."""

import math
from collections.abc import Hashable

from dinotable.physics.bodies import Body, Contact, solve, unit
from dinotable.physics.toy import TAIL_TIP, Toy

RADIUS = 8.0
"""Of every body but the toy."""
DIAMETER = 2 * RADIUS
LOOK_AHEAD = 6.0
"""He may walk this far before the bodies near him are listed anew."""
NEIGHBOURHOOD = 30.0
"""Bodies with a smaller gap between them are neighbours."""
REMEMBERED_STEPS = 3
"""So long a contact's last impulse is the first guess for its next."""
CREEP = 1e-4
"""A body with less speed, drag and shift than this is at rest."""


class World:
    def __init__(self, toy: Toy) -> None:
        self._toy = toy
        self._bodies: list[Body] = []
        self._set_down_at: dict[Body, complex] = {}
        self._moving: list[Body] = []
        self._near: list[Body] = []
        """Those that he may touch: all that are within his reach or have moved since he looked."""
        self._looked_from = complex(math.inf)
        self._slid = 0.0
        """The ways of all bodies added up. No gap between two has closed by more."""
        self._neighbours: dict[Body, tuple[list[Body], float]] = {}
        """All that a body can touch, until `_slid` has grown to the number."""
        self._steps = 0
        self._impulses: dict[Hashable, tuple[int, float]] = {}
        self.jolts: dict[Body, complex] = {}
        """The hardest knock that each body got, as a change of velocity. The reader empties it."""

    def set_down(self, body: Body) -> None:
        """Add a body at rest, before the first step."""
        self._bodies.append(body)
        self._set_down_at[body] = body.at

    def throw_in(self, body: Body) -> None:
        """Add a moving body."""
        self._bodies.append(body)
        self._moving.append(body)
        self._near.append(body)
        self._neighbours.clear()

    def step(self) -> None:
        toy = self._toy.body
        self._steps += 1
        toy.move()
        for body in self._moving:
            before = body.at
            body.move()
            self._slid += abs(body.at - before)
        if abs(toy.at - self._looked_from) > LOOK_AHEAD:
            self._look_around()
        contacts = self._toy.contacts(self._near, RADIUS) if self._near else []
        if not contacts:
            toy.grip()
        if contacts or self._moving:
            self._push_and_drag(contacts)

    def _look_around(self) -> None:
        self._looked_from = at = self._toy.body.at
        reach, moving = TAIL_TIP + RADIUS + LOOK_AHEAD, self._moving
        self._near = [body for body in self._bodies if abs(body.at - at) < reach or body in moving]

    def _push_and_drag(self, contacts: list[Contact]) -> None:
        awake = self._moving
        for contact in contacts:
            if contact.other not in awake:
                awake.append(contact.other)
        for body in awake:  # The list grows, since a push passes through bodies at rest.
            neighbours, until = self._neighbours.get(body, ((), 0.0))
            for other in neighbours if self._slid < until else self._list_neighbours(body):
                if abs(other.at - body.at) < DIAMETER:
                    self._meet(body, other, awake, contacts)
        touched = self._solve(contacts) if contacts else ()
        self._moving = []
        for body in awake:
            if body not in touched:
                body.grip()
            if abs(body.velocity) > CREEP or abs(body.drag) + abs(body.shift) > CREEP:
                self._moving.append(body)

    def _list_neighbours(self, body: Body) -> list[Body]:
        at, reach = body.at, DIAMETER + NEIGHBOURHOOD
        neighbours = [
            other
            for other in self._bodies
            if abs(other.at - at) < reach
            and other is not body
            and not self._began_overlapping(body, other)
        ]
        self._neighbours[body] = neighbours, self._slid + NEIGHBOURHOOD
        return neighbours

    def _meet(self, body: Body, other: Body, awake: list[Body], contacts: list[Contact]) -> None:
        """Wake the other, and add their contact unless it was the other's turn first."""
        if other not in awake:
            awake.append(other)
            if other not in self._near:
                self._near.append(other)
        if awake.index(other) > awake.index(body):
            pair, offset = frozenset((body, other)), other.at - body.at
            contacts.append(Contact(pair, body, other, unit(offset), DIAMETER - abs(offset), 0.0))

    def _began_overlapping(self, one: Body, other: Body) -> bool:
        """Such neighbours, on a board drawn with overlaps, must not burst apart."""
        spots = self._set_down_at
        return one in spots and other in spots and abs(spots[one] - spots[other]) < DIAMETER

    def _solve(self, contacts: list[Contact]) -> set[Body]:
        """Returns the bodies that took part."""
        bodies = set()
        for contact in contacts:
            bodies.add(contact.one)
            bodies.add(contact.other)
            step, impulse = self._impulses.get(contact.name, (0, 0.0))
            if impulse and self._steps - step <= REMEMBERED_STEPS:
                contact.impulse = impulse
                if self._steps - step == 1:
                    contact.push(impulse)
        solve(contacts, bodies)
        for contact in contacts:
            self._impulses[contact.name] = self._steps, contact.impulse
            push = contact.normal * contact.impulse
            self._note_jolt(contact.other, push)
            if contact.one is not self._toy.body:
                self._note_jolt(contact.one, -push)
        return bodies

    def _note_jolt(self, body: Body, push: complex) -> None:
        jolt = push / body.mass
        if body not in self.jolts or abs(jolt) > abs(self.jolts[body]):
            self.jolts[body] = jolt
