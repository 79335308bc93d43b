"""Limits on how fast, and on how many at a time."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from dinotable.server.limits import Rate
from dinotable.server.refusals import TooMany

REMEMBERED_CLIENTS = 20_000


class Allowance:
    """A bucket that refills evenly."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._filled = rate, float(rate.at_once), time.monotonic()

    def spend(self, cost: float = 1) -> None:
        now = time.monotonic()
        gained = (now - self._filled) * self._rate.a_second
        self._left, self._filled = min(self._rate.at_once, self._left + gained), now
        if self._left < cost:
            raise TooMany("too_fast")
        self._left -= cost


class Allowances:
    """One for each client. Whoever has been quiet for longest is forgotten first."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._each = OrderedDict[str, Allowance]()

    def spend(self, client: str, cost: float = 1) -> None:
        self._each[client] = allowance = self._each.pop(client, None) or Allowance(self._rate)
        if len(self._each) > REMEMBERED_CLIENTS:
            self._each.popitem(last=False)
        allowance.spend(cost)


class Places:
    """So many in all, and so many for one client. Uses of the same thing share one place."""

    def __init__(self, in_all: int, a_client: int) -> None:
        self._in_all, self._a_client = in_all, a_client
        self._uses = Counter[object]()
        self._uses_by: dict[str, Counter[object]] = {}

    @contextmanager
    def taken(self, client: str, thing: object = None) -> Iterator[None]:
        thing = thing or object()
        own = self._uses_by.get(client) or Counter[object]()
        if thing not in own and len(own) >= self._a_client:
            raise TooMany("too_many_at_once", limit=self._a_client)
        if thing not in self._uses and len(self._uses) >= self._in_all:
            raise TooMany("server_full")
        self._uses_by[client] = own
        for uses in (own, self._uses):
            uses[thing] += 1
        try:
            yield
        finally:
            for uses in (own, self._uses):
                uses[thing] -= 1
                if not uses[thing]:
                    del uses[thing]
            if not own:
                del self._uses_by[client]
