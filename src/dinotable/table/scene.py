"""A game as it stands after some moves: the position, and what else lies on the table."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from dinotable.contract.table import BaseView, GameEvent, View
from dinotable.core.events import Rolled
from dinotable.core.game import Kind
from dinotable.records.films import with_tracks
from dinotable.records.record import Entry, Moment
from dinotable.table.presenters import PRESENTER


@dataclass(frozen=True)
class Scene:
    moment: Moment
    plies: int = 0
    chances: int = 0
    """How many moves chance has made. Taking a move back leaves it, and so the dice, as it was."""
    faces: tuple[str, ...] = ()
    """The last roll."""
    before: Scene | None = None
    """What taking the last move back would lead to. Chance and aims cannot be taken back."""
    rolled: Counter[tuple[int, str]] = field(default_factory=Counter)
    """How often each seat has rolled each face."""

    def after(self, entry: Entry) -> Scene:
        moment, kind = self.moment.after(entry), self.moment.position.next
        faces, rolled = self.faces, self.rolled
        for event in moment.events:
            if isinstance(event, Rolled):
                faces, rolled = event.faces, rolled.copy()
                rolled.update((event.seat, face) for face in faces)
        return Scene(
            moment,
            self.plies + 1,
            self.chances + kind.is_chance,
            faces,
            self if kind is Kind.MOVE else None,
            rolled,
        )

    def view(self) -> View:
        position = self.moment.position
        base: BaseView = {
            "next": position.next.value,
            "seat": position.seat,
            "faces": self.faces,
            "result": position.result,
        }
        return PRESENTER.of(self.moment.game.name).view(position, base)

    def tally(self) -> list[dict[str, int]]:
        position = self.moment.position
        die = PRESENTER.of(self.moment.game.name).die(position)
        return [{face: self.rolled[seat, face] for face in die} for seat in range(position.seats)]

    def events(self) -> list[GameEvent]:
        """What the last move brought about. A film goes with its first event."""
        events = [event.to_json() for event in self.moment.events]
        if self.moment.film and events:
            events[0]["film"] = with_tracks(self.moment.film)
        return events
