"""The people at one table: the host, the guests, and who holds which seat."""

import secrets
import time
from collections.abc import Collection
from itertools import count
from typing import Any

from pydantic import Field

from dinotable.core.errors import DinotableError
from dinotable.core.game import Json
from dinotable.core.shapes import Shape
from dinotable.records.store import GameStore, NotFound, SavedGame
from dinotable.table.seats import FREE, HOST, PERSON, Seat

MOST_GUESTS = 30
INVITATION_DAYS = 14
STAND_IN = "careful"


class Party(Shape):
    guests: dict[str, int] = Field(default_factory=dict)
    """The number by which each device is known to the others."""
    opened_by: str = ""
    """This device stays the host's when it follows the link. Any other becomes a guest."""
    locked: bool = False
    expired: bool = False
    rematch: str = ""
    """The game to which everybody has moved on."""


class Company:
    """Each change is saved before it counts. `plies` is how many moves have been made."""

    def __init__(self, store: GameStore, saved: SavedGame) -> None:
        self._store, self._game_id = store, saved.id
        self.seats = [Seat.model_validate(seat) for seat in saved.seats]
        self.party = Party.model_validate(saved.party)
        self.invitation = saved.invitation
        if self.invitation and time.time() - saved.changed > INVITATION_DAYS * 24 * 3600:
            self._save(self.seats, self.invitation, expired=True)

    def knows(self, holder: str) -> bool:
        return holder == HOST or holder in self.party.guests

    def invite(self, device: str, plies: int) -> None:
        """The first time, the host keeps one seat and the others fall free."""
        if self.invitation and not self.party.expired:
            return
        seats = list(self.seats)
        if not self.party.guests:
            people_first = sorted(range(len(seats)), key=lambda n: not seats[n].is_person)
            for number in people_first[1 : max(2, sum(seat.is_person for seat in seats))]:
                seats[number] = _handed(seats[number], FREE, plies)
        afresh = {"expired": False, "locked": False, "rematch": ""}
        self._save(seats, secrets.token_urlsafe(16), opened_by=device, **afresh)

    def check_welcome(self, invitation: str, device: str) -> None:
        if invitation != self.invitation:
            raise NotFound("no_such_invitation")
        if device in self.party.guests:
            return
        if self.party.expired:
            raise DinotableError("invitation_expired", days=INVITATION_DAYS)
        if self.party.locked:
            raise DinotableError("room_locked")
        if len(self.party.guests) >= MOST_GUESTS:
            raise DinotableError("room_full", limit=MOST_GUESTS)

    def join(self, invitation: str, device: str, seat: int | None, plies: int) -> None:
        self.check_welcome(invitation, device)
        guests = self.party.guests
        number = guests.get(device) or next(n for n in count(1) if n not in guests.values())
        seats = self.seats if seat is None else self._seated(device, seat, plies)
        self._save(seats, self.invitation, guests=guests | {device: number})

    def sit(self, holder: str, seat: int, plies: int) -> None:
        self._save(self._seated(holder, seat, plies), self.invitation)

    def stand(self, holder: str, seat: int, plies: int) -> None:
        if self._seat(seat).holder != holder or not self._seat(seat).is_person:
            raise DinotableError("not_your_seat")
        self.hand(seat, FREE, plies)

    def hand(self, seat: int, holder: str, plies: int) -> None:
        self._save(self._with(seat, _handed(self._seat(seat), holder, plies)), self.invitation)

    def lend(self, seat: int) -> None:
        if self._seat(seat).is_person:
            lent = self._seat(seat).model_copy(update={"player": STAND_IN})
            self._save(self._with(seat, lent), self.invitation)

    def guest(self, number: int) -> str:
        for device, each in self.party.guests.items():
            if each == number:
                return device
        raise DinotableError("no_such_guest")

    def lock(self, locked: bool) -> None:
        self._save(self.seats, self.invitation, locked=locked)

    def dismiss(self, device: str) -> None:
        guests = {each: number for each, number in self.party.guests.items() if each != device}
        free = {"holder": FREE}
        seats = [s.model_copy(update=free) if s.holder == device else s for s in self.seats]
        self._save(seats, self.invitation, guests=guests)

    def close(self, plies: int) -> None:
        """The link dies, the guests leave, and the host holds every seat again."""
        taken = {"holder": HOST, "since": plies}
        seats = [s if s.holder == HOST else s.model_copy(update=taken) for s in self.seats]
        self._save(seats, None, guests={}, locked=False)

    def move_on(self, successor: SavedGame) -> None:
        party = self.party.model_copy(update={"rematch": successor.id})
        self._store.succeed(self._game_id, party.to_json(), successor)
        self.party, self.invitation = party, None

    def describe(self, online: Collection[str]) -> Json:
        """For everybody's eyes: the host is 0, a guest is a number, and nobody is null."""
        numbers = self.numbers()
        return {
            "shared": bool(self.invitation or self.party.guests),
            "locked": self.party.locked,
            "rematch": self.party.rematch,
            "people": [{"number": n, "online": who in online} for who, n in numbers.items()],
            "seats": [
                {"picture": seat.picture, "player": seat.player, "holder": numbers.get(seat.holder)}
                for seat in self.seats
            ],
        }

    def numbers(self) -> dict[str, int]:
        return {HOST: 0} | self.party.guests

    def _seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise DinotableError("no_such_seat")
        return self.seats[number]

    def _seated(self, holder: str, number: int, plies: int) -> list[Seat]:
        seat = self._seat(number)
        if not seat.is_person or seat.holder not in (FREE, holder):
            raise DinotableError("seat_taken")
        return self._with(number, _handed(seat, holder, plies))

    def _with(self, number: int, seat: Seat) -> list[Seat]:
        return [*self.seats[:number], seat, *self.seats[number + 1 :]]

    def _save(self, seats: list[Seat], invitation: str | None, **changes: Any) -> None:
        party = self.party.model_copy(update=changes)
        if (seats, party, invitation) == (self.seats, self.party, self.invitation):
            return
        written = [seat.to_json() for seat in seats]
        self._store.rearrange(self._game_id, written, party.to_json(), invitation)
        self.seats, self.party, self.invitation = seats, party, invitation


def _handed(seat: Seat, holder: str, plies: int) -> Seat:
    if seat.is_person and seat.holder == holder:
        return seat
    return Seat(picture=seat.picture, player=PERSON, holder=holder, since=plies)
