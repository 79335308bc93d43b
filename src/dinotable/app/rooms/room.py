"""A table with its screens. Changes are made one at a time, and all screens are told."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from dinotable import art
from dinotable.app import limits
from dinotable.app.platform import Platform
from dinotable.app.requests import Visitor
from dinotable.app.rooms.coach import Coach
from dinotable.app.rooms.screen import Screen, encode
from dinotable.core.game import Json
from dinotable.store.errors import StoreError
from dinotable.store.store import Store
from dinotable.table.company import Company
from dinotable.table.faces import faces
from dinotable.table.seats import HOST
from dinotable.table.table import SHARED_BOARDS, Change, Table

T = TypeVar("T")

_layout_of = lru_cache(SHARED_BOARDS)(art.layout)


class Room:
    def __init__(
        self,
        game_id: str,
        platform: Platform,
        store: Store,
        coach: Coach,
        after_change: Callable[["Room"], None],
    ) -> None:
        """Loads the game. `after_change` is also called when a screen enters."""
        self._platform, self._store = platform, store
        self.coach, self._after_change = coach, after_change
        table, self._opening_events = store.games.open_table(game_id)
        idle_seconds = store.now() - table.saved.changed
        if table.company.after_idle(idle_seconds) != table.company:
            store.rooms.change(game_id, lambda company, _: company.after_idle(idle_seconds))
            table = self._as_saved(table)
        self.table, self.state = table, table.state()
        self._children = store.children.list_children(table.saved.owner)
        self.screens: set[Screen] = set()
        self.shown = asyncio.Event()
        """Some screen has finished showing the last move."""
        self.closed = asyncio.Event()
        self.longest_command = max(limits.COMMAND_BYTES, len(encode(table.saved.board)))
        """A move may spell out very long names, but never more than the board does."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._lock = asyncio.Lock()
        self._layout = _layout_of(table.position.board)

    def holder_of(self, visitor: Visitor) -> str:
        """The host or a guest. To anybody else there is no such game."""
        owns_game = visitor.owner == self.table.saved.owner
        return self.table.company.party.holder_at(visitor.device, owns_game)

    def enter(self, screen: Screen) -> None:
        events, self._opening_events = self._opening_events, []
        is_news = all(other.holder != screen.holder for other in self.screens)
        self.screens.add(screen)
        company = self._company() | self._place_of(screen)
        yours = {"company": company, "events": events}
        screen.post(encode({"type": "table", **self.describe(), **self.state, **yours}))
        if is_news:
            self._tell_of_company(but=screen)
        if "warm up" not in self._tasks and any(s.player == "expert" for s in self.table.seats):
            self.start_task("warm up", lambda: self.coach.warm_up(screen.client, self.table))
        self._after_change(self)

    def leave(self, screen: Screen) -> None:
        self.screens.discard(screen)
        if all(other.holder != screen.holder for other in self.screens):
            self._tell_of_company()

    def watch(self, screen: Screen) -> None:
        screen.watching = True
        self._tell_of_company()

    def take_over(self, screen: Screen) -> None:
        """This screen plays, and the host's other devices watch."""
        screen.watching = False
        for other in self._playing_elsewhere(screen):
            other.watching = True
        self._tell_of_company()

    def close(self) -> None:
        self.closed.set()
        for screen in self.screens:
            screen.dismissed.set()
        self.screens.clear()
        for task in self._tasks.values():
            task.cancel()

    def describe(self) -> Json:
        """What does not change with a move."""
        saved, seats = self.table.saved, self.table.seats
        return {
            "id": saved.id,
            "game": saved.game,
            "options": saved.options,
            "settings": self.table.settings.to_json() | {"stop": self.table.stop},
            "seats": self.with_faces([{"player": seat.player} for seat in seats]),
            "layout": self._layout,
        }

    def with_faces(self, seats: list[Json]) -> list[Json]:
        """Each with the picture that is shown for it, and the child who sits there."""
        shown = faces(self.table.seats, self._children)
        return [seat | face for seat, face in zip(seats, shown, strict=True)]

    def tell(self, message: Json) -> None:
        text = encode(message)
        for screen in self.screens:
            screen.post(text)

    def start_task(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Until the room closes, and unless the last one of that name is still running."""
        if name not in self._tasks or self._tasks[name].done():
            self._tasks[name] = asyncio.create_task(work())

    async def play(self, command: Callable[[Table], Change]) -> None:
        """Change the position."""

        def make(table: Table) -> tuple[Table, list[Json]]:
            change = command(table)
            return self._store.games.save(change), change.events

        def announce(events: list[Json]) -> None:
            self.shown.clear()
            self.tell({"type": "update", **self.state, "events": events})

        try:
            await self._change(make, announce)
        except StoreError as refusal:
            if refusal.reason.code == "changed_elsewhere":
                self.close()  # Its screens connect afresh, and the game is loaded anew.
            raise

    async def rearrange(self, change: Callable[[Company, int], Company]) -> None:
        """Change who holds the seats, given the number of moves."""
        await self.change_company(lambda: self._store.rooms.change(self.table.saved.id, change))

    async def change_company(self, change: Callable[[], T]) -> T:
        """Show the company as `change` has saved it. `seq` stays, so no move is spoilt."""

        def make(table: Table) -> tuple[Table, T]:
            outcome = change()
            return self._as_saved(table), outcome

        return await self._change(make, lambda _: self._tell_of_company())

    def _as_saved(self, table: Table) -> Table:
        return replace(table, company=self._store.rooms.company(table.saved.id))

    async def _change(
        self, make: Callable[[Table], tuple[Table, T]], announce: Callable[[T], None]
    ) -> T:
        def make_with_state() -> tuple[Table, Json, T]:
            table, outcome = make(self.table)
            return table, table.state(), outcome

        async def commit_and_announce() -> T:
            async with self._lock:
                self.table, self.state, outcome = await self._platform.commit(make_with_state)
                announce(outcome)
            self._after_change(self)
            return outcome

        # Once a change is being saved, the others hear of it even if its maker has left.
        return await asyncio.shield(commit_and_announce())

    def _company(self) -> Json:
        company = self.table.company.describe({screen.holder for screen in self.screens})
        return company | {"seats": self.with_faces(company["seats"])}

    def _place_of(self, screen: Screen) -> Json:
        devices = {"watching": screen.watching, "elsewhere": bool(self._playing_elsewhere(screen))}
        return self.table.company.place_of(screen.holder) | devices

    def _playing_elsewhere(self, screen: Screen) -> list[Screen]:
        """For a screen of the host, those on the host's other devices that do not merely watch."""
        hosts = [each for each in self.screens if each.holder == screen.holder == HOST]
        return [each for each in hosts if each.device != screen.device and not each.watching]

    def _tell_of_company(self, but: Screen | None = None) -> None:
        company = self.table.company
        for screen in [each for each in self.screens if not company.knows(each.holder)]:
            self.screens.remove(screen)
            screen.dismissed_because = company.party.refusal_of(screen.holder).reason
            screen.dismissed.set()
        standing = {"seq": self.state["seq"], "undo": self.state["prompt"]["undo"]}
        message = {"type": "company", **self._company(), **standing}
        for screen in self.screens - {but}:
            screen.post(encode(message | self._place_of(screen)))
