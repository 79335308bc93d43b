"""Playing a game again. The games that the same people play one after another form a chain."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from dinotable.core.errors import BadInput
from dinotable.core.streams import new_seed
from dinotable.store.children import ChildStore
from dinotable.store.errors import Damaged
from dinotable.store.games import GameStore
from dinotable.store.parties import PartyStore
from dinotable.table.company import Company
from dinotable.table.new_games import new_id
from dinotable.table.seats import FREE, HOST


def fork(store: GameStore, game_id: str, plies: int) -> str:
    """Save a copy of a game up to that many moves, with fresh dice and no guests."""
    saved, entries = store.load(game_id, films=plies > 0)
    if plies and plies >= len(entries):
        raise BadInput("above_most", where="plies", limit=max(0, len(entries) - 1))
    # Children who are in the bin do not play again.
    present = [child.id for child in ChildStore(store.database).list_children(saved.owner)]
    seated = [seat["child"] if seat["child"] in present else "" for seat in saved.seats]
    seats = [
        seat | {"holder": HOST, "since": 0, "child": child}
        for seat, child in zip(saved.seats, seated, strict=True)
    ]
    whose = saved.child and next((each for each in (saved.child, *seated) if each in present), None)
    again = replace(saved, id=new_id(), seed=new_seed(), seq=0, result=None, changed=math.inf)
    again = replace(again, child=whose, seats=seats, party={}, invitation=None)
    again = replace(again, is_try=bool(saved.stop) and not plies)
    store.create(again, entries[:plies])
    return again.id


class Chain:
    """A game with all its earlier and later rematches, read afresh for one change.

    Locking, dismissing a guest and ending the sharing apply to every game in the chain.
    """

    def __init__(self, games: GameStore, parties: PartyStore, game_id: str) -> None:
        self._games, self._parties = games, parties
        self.own = Company.read(*parties.load(game_id))
        self.companies: list[Company] = []
        """The newest first. A damaged game is left out, so that it cannot hold up the others."""
        for each in parties.chain_of(game_id):
            with suppress(Damaged), games.interpreting(each):
                self.companies += [
                    self.own if each == game_id else Company.read(*parties.load(each))
                ]

    def lock(self, locked: bool) -> None:
        self._change(lambda company: company.with_party(locked=locked))

    def dismiss(self, number: int) -> None:
        guest = self.own.guest(number)
        self._change(lambda company: company.without_guest(guest))

    def end_sharing(self) -> None:
        self._change(lambda company: company.unshared(self._parties.plies_of(company.game_id)))

    def recognise(self, guest: str, device: str) -> None:
        """Let a further device act as this guest."""
        self._change(lambda company: company.with_browser(guest, device))

    def rematch(self) -> str:
        """The id of a new game from the start, or of a shared rematch that is under way."""
        begun = self.own.party.rematch
        return begun if self._games.is_unfinished(begun) else self.play_again_from(0)

    def play_again_from(self, plies: int) -> str:
        """Fork the game, and move the guests, their seats and the link to the new one."""
        current = next((each for each in (self.own, *self.companies) if each.invitation), self.own)
        with self._parties.transaction():
            again = fork(self._games, self.own.game_id, plies)
            if current.invitation or current.party.guests:
                moved = _moved_on(self.own, current, again, plies)
                self._parties.save(company.written() for company in moved)
        return again

    def _change(self, change: Callable[[Company], Company]) -> None:
        self._parties.save([change(company).written() for company in self.companies])


def _moved_on(origin: Company, current: Company, again: str, plies: int) -> list[Company]:
    """The games to save, in order: the link is unique, so the old ones must give it up first."""
    name = current.party.chain or current.game_id
    seats = tuple(
        seat.but(
            holder=seat.holder if current.knows(seat.holder) else FREE, since=min(seat.since, plies)
        )
        for seat in origin.seats
    )
    left = [
        replace(each.with_party(rematch=again, chain=name), invitation=None)
        for each in (origin, current)
    ]
    return [*left, Company(again, seats, current.party.but(chain=name), current.invitation)]
