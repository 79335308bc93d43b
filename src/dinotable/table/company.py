"""Inviting guests to a game, letting them join, and deciding who holds which seat."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

from dinotable.core.errors import DinotableError
from dinotable.core.game import Json
from dinotable.store.errors import NotFound
from dinotable.store.parties import SavedParty
from dinotable.table.party import Party, new_invitation
from dinotable.table.seats import FREE, HOST, PERSON, Seat

MOST_GUESTS = 30
INVITATION_DAYS = 14
SUBSTITUTE_BOT = "careful"


@dataclass(frozen=True)
class Company:
    """One game's seats, guests and invitation. Each change returns a new value, or is refused.

    A holder is the host or a guest's device. `plies` is the number of moves made so far. It is
    noted when a seat changes hands, so that the new holder cannot take earlier moves back.
    """

    game_id: str
    seats: tuple[Seat, ...]
    party: Party
    invitation: str | None

    @classmethod
    def read(cls, game_id: str, seats: list[Json], party: Json, invitation: str | None) -> Self:
        seated = tuple(map(Seat.model_validate, seats))
        return cls(game_id, seated, Party.model_validate(party), invitation)

    def written(self) -> SavedParty:
        seats = [seat.to_json() for seat in self.seats]
        return SavedParty(self.game_id, seats, self.party.to_json(), self.invitation)

    def with_party(self, **changes: Any) -> Self:
        return replace(self, party=self.party.but(**changes))

    def after_idle(self, seconds: float) -> Self:
        """The invitation expires if the game has not been touched for too long."""
        is_stale = self.invitation and seconds > INVITATION_DAYS * 24 * 3600
        return self.with_party(expired=True) if is_stale else self

    def knows(self, holder: str) -> bool:
        return holder == HOST or holder in self.party.guests

    def invite(self, device: str, plies: int) -> Self:
        """Make a link, unless a valid one exists.

        The first time, the host keeps one seat, and the other people's seats fall free.
        """
        party, company = self.party, self
        if self.invitation and not party.expired:
            return replace(self, party=party.with_host(device))
        if not party.guests and not self.invitation:
            for number in [n for n, seat in enumerate(self.seats) if seat.is_person][1:]:
                company = company.hand(number, FREE, plies)
        party = party.without_link(self.invitation).with_host(device)
        party = party.but(expired=False, rematch="", chain=party.chain or party.rematch)
        return replace(company, party=party, invitation=new_invitation())

    def has_admitted(self, device: str) -> bool:
        return self.party.is_hosting(device) or self.party.guest_at(device) is not None

    def check_welcome(self, invitation: str, device: str) -> None:
        """Refuse a device that may not join with this invitation."""
        if self.has_admitted(device):
            return
        if invitation != self.invitation:
            if device in self.party.sent_away:
                raise self.party.refusal_of(device)
            raise NotFound("no_such_invitation")
        if self.party.expired:
            raise DinotableError("invitation_expired", days=INVITATION_DAYS)
        if self.party.locked:
            raise DinotableError("room_locked")
        if len(self.party.guests) >= MOST_GUESTS:
            raise DinotableError("room_full", limit=MOST_GUESTS)

    def join(self, invitation: str, device: str, seat: int | None, plies: int) -> Self:
        self.check_welcome(invitation, device)
        if self.party.is_hosting(device):
            return self
        guest = self.party.guest_at(device)
        joined = self if guest else replace(self, party=self.party.with_guest(device))
        return joined if seat is None else joined.sit(guest or device, seat, plies)

    def sit(self, holder: str, number: int, plies: int) -> Self:
        if not self._seat(number).is_person or self._seat(number).holder not in (FREE, holder):
            raise DinotableError("seat_taken")
        return self.hand(number, holder, plies)

    def stand(self, holder: str, number: int, plies: int) -> Self:
        if self._seat(number).holder != holder or not self._seat(number).is_person:
            raise DinotableError("not_your_seat")
        return self.hand(number, FREE, plies)

    def hand(self, number: int, holder: str, plies: int) -> Self:
        if self._seat(number).is_person and self._seat(number).holder == holder:
            return self
        return self._with_seat(number, player=PERSON, holder=holder, since=plies)

    def lend(self, number: int) -> Self:
        """Let the computer play this seat, until it is handed to somebody again."""
        return (
            self._with_seat(number, player=SUBSTITUTE_BOT) if self._seat(number).is_person else self
        )

    def without_guest(self, guest: str) -> Self:
        """Send a guest away. The link is replaced, or another browser would let them rejoin."""
        return replace(
            self,
            seats=tuple(s.but(holder=FREE) if s.holder == guest else s for s in self.seats),
            party=self.party.without_guest(guest).without_link(self.invitation),
            invitation=self.invitation and new_invitation(),
        )

    def unshared(self, plies: int) -> Self:
        """The link dies, the guests leave, and the host holds every seat again."""
        seats = (s if s.holder == HOST else s.but(holder=HOST, since=plies) for s in self.seats)
        return replace(self, seats=tuple(seats), party=self.party.ended(), invitation=None)

    def with_browser(self, guest: str, device: str) -> Self:
        return replace(self, party=self.party.with_browser(guest, device))

    def guest(self, number: int) -> str:
        for device, each in self.party.guests.items():
            if each == number:
                return device
        raise DinotableError("no_such_guest")

    def describe(self, online: Collection[str]) -> Json:
        """The seats and people for every screen. The host is 0, and each guest has a number."""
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

    def place_of(self, holder: str) -> Json:
        """A holder's own number and secret key, which only that holder's screens are sent."""
        place: Json = {"you": self.numbers().get(holder)}
        if holder != HOST:
            place["key"] = self.party.key_of(holder, self.game_id)
        return place

    def numbers(self) -> dict[str, int]:
        return {HOST: 0} | self.party.guests

    def _seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise DinotableError("no_such_seat")
        return self.seats[number]

    def _with_seat(self, number: int, **changes: Any) -> Self:
        seats = (seat.but(**changes) if n == number else seat for n, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))
