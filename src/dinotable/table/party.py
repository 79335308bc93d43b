"""The guests of a shared game: who has joined, who was sent away, and whether others may join."""

import hmac
import secrets
from itertools import count
from typing import Self

from pydantic import Field

from dinotable.core.errors import DinotableError
from dinotable.core.models import Model
from dinotable.store.errors import NotFound
from dinotable.table.seats import HOST

SPARE_BROWSERS_A_GUEST = 4
REMEMBERED = 60
"""How many old links, former guests and hosts' devices are kept, of each."""


class Excluded(DinotableError):
    """The refusal for a former guest, who was sent away or whose game is no longer shared."""


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


class Party(Model):
    """The membership of one shared game, stored as JSON with it. A device is one browser."""

    guests: dict[str, int] = Field(default_factory=dict)
    """Each guest's first device, and the number by which the others know that guest."""
    browsers: dict[str, str] = Field(default_factory=dict)
    """Further devices that have shown a guest's key, and whose key it was."""
    opened_by: str = ""
    hosts: tuple[str, ...] = ()
    """These devices have shown the link. Like `opened_by`, they stay hosts when they follow it."""
    sent_away: tuple[str, ...] = ()
    unshared: tuple[str, ...] = ()
    """The devices that had to leave because the sharing ended."""
    old_links: tuple[str, ...] = ()
    """They still lead guests to their game, but let nobody in."""
    locked: bool = False
    expired: bool = False
    rematch: str = ""
    """The game to which everybody has moved on."""
    chain: str = ""
    """A name that all games have in common which these people played one after another."""

    def guest_at(self, device: str) -> str | None:
        """The guest who uses this device, named by that guest's first device."""
        return device if device in self.guests else self.browsers.get(device)

    def is_hosting(self, device: str) -> bool:
        return device in (self.opened_by, *self.hosts) and not self.guest_at(device)

    def holder_at(self, device: str, owns_game: bool) -> str:
        """Whether this device acts as the host or as a guest. Anybody else is refused.

        A device of the game's owner that joined by the link is treated like any other guest.
        """
        if guest := self.guest_at(device):
            return guest
        if owns_game and device not in self.sent_away:
            return HOST
        raise self.refusal_of(device)

    def refusal_of(self, device: str) -> DinotableError:
        if device in self.sent_away:
            return Excluded("sent_away")
        if device in self.unshared:
            return Excluded("no_longer_shared")
        return NotFound("no_such_game")

    def key_of(self, guest: str, game_id: str) -> str:
        """A secret with which a guest gets back in from another browser, also after a rematch."""
        return hmac.new(guest.encode(), (self.chain or game_id).encode(), "sha256").hexdigest()[:32]

    def guest_with(self, key: str, game_id: str) -> str:
        """The guest whose secret this is. Refuses a wrong secret, and a former guest's."""
        for device in (*self.guests, *self.sent_away, *self.unshared):
            if hmac.compare_digest(self.key_of(device, game_id).encode(), key.encode()):
                if device not in self.guests:
                    raise self.refusal_of(device)
                return device
        raise NotFound("no_such_game")

    def with_host(self, device: str) -> Self:
        return self if self.is_hosting(device) else self.but(hosts=_latest(*self.hosts, device))

    def with_guest(self, device: str) -> Self:
        number = next(n for n in count(1) if n not in self.guests.values())
        return self.but(
            guests=self.guests | {device: number},
            sent_away=tuple(each for each in self.sent_away if each != device),
        )

    def with_browser(self, guest: str, device: str) -> Self:
        if guest not in self.guests or self.guest_at(device):
            return self
        forgotten = [*self._browsers_of(guest), device][:-SPARE_BROWSERS_A_GUEST]
        kept = {each: whose for each, whose in self.browsers.items() if each not in forgotten}
        return self.but(browsers=kept | {device: guest})

    def without_guest(self, guest: str) -> Self:
        return self.but(
            guests={each: number for each, number in self.guests.items() if each != guest},
            browsers={each: whose for each, whose in self.browsers.items() if whose != guest},
            sent_away=_latest(*self.sent_away, *self._browsers_of(guest), guest),
        )

    def without_link(self, invitation: str | None) -> Self:
        return self.but(old_links=_latest(*self.old_links, invitation)) if invitation else self

    def ended(self) -> "Party":
        """What is left when sharing ends: only enough to tell former guests why they are out."""
        gone = _latest(*self.unshared, *self.sent_away, *self.browsers, *self.guests)
        return Party(unshared=gone, rematch=self.rematch, chain=self.chain)

    def _browsers_of(self, guest: str) -> list[str]:
        return [device for device, whose in self.browsers.items() if whose == guest]


def _latest(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))[-REMEMBERED:]
