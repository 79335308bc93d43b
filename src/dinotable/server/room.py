"""A table with its screens. Commands are carried out one at a time, and all screens are told."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from dinotable import art
from dinotable.core.errors import DinotableError
from dinotable.core.game import Json, Kind
from dinotable.server.coach import Coach
from dinotable.server.commands import Command
from dinotable.server.screen import Screen, encode
from dinotable.server.thinker import Thinker
from dinotable.table.table import COMPUTER, Table

COMPUTER_PAUSE_SECONDS = 0.4
UNDO_GRACE_SECONDS = 2.5
LONGEST_ANIMATION_SECONDS = 15.0
RETRY_SECONDS = 5.0

log = logging.getLogger(__name__)


class Room:
    def __init__(self, table: Table, thinker: Thinker) -> None:
        self.table = table
        self.coach = Coach(thinker, table)
        self._errands: dict[str, asyncio.Task[None]] = {}
        self.screens: set[Screen] = set()
        self._lock = asyncio.Lock()
        self._state = table.state()
        self._layout = art.layout(table.position.board)
        self._shown = asyncio.Event()
        self._computer: asyncio.Task[None] | None = None

    def enter(self, screen: Screen) -> None:
        events, self.table.opening_events = self.table.opening_events, []
        self.screens.add(screen)
        screen.post(encode({"type": "table", **self.describe(), **self._state, "events": events}))
        if "warm up" not in self._errands and any(s.player == "expert" for s in self.table.seats):
            self._errands["warm up"] = asyncio.create_task(self.coach.warm_up())
        self._wake_computer()

    def leave(self, screen: Screen) -> None:
        self.screens.discard(screen)

    def close(self) -> None:
        for screen in self.screens:
            screen.dismissed.set()
        self.screens.clear()
        if self._computer:
            self._computer.cancel()

    def describe(self) -> Json:
        """What does not change with a move."""
        saved = self.table.saved
        return {
            "id": saved.id,
            "game": saved.game,
            "options": saved.options,
            "settings": self.table.settings.to_json(),
            "seats": [
                {"picture": seat.picture, "player": seat.player} for seat in self.table.seats
            ],
            "layout": self._layout,
        }

    async def obey(self, screen: Screen, command: Command) -> None:
        table, holder, seq = self.table, screen.holder, command.seq
        match command.type:
            case "ping":
                screen.post(encode({"type": "pong"}))
            case "seen":
                screen.seen = seq
                if seq == self._state["seq"]:
                    self._shown.set()
            case "roll":
                await self._change(lambda: table.roll(holder, seq))
            case "move":
                await self._change(lambda: table.move(holder, seq, command.move))
            case "hint":
                table.check_turn(holder, seq)
                if table.position.next.is_chance:
                    raise DinotableError("nothing_to_advise")
                if "hint" not in self._errands or self._errands["hint"].done():
                    self._errands["hint"] = asyncio.create_task(self._hint(screen, seq))
            case "give_up":
                await self._change(table.give_up)
            case "undo":
                await self._change(lambda: table.undo(holder, seq))

    async def _hint(self, screen: Screen, seq: int) -> None:
        screen.post(encode({"type": "hint", "seq": seq, **await self.coach.hint()}))

    async def _change(self, act: Callable[[], list[Json]]) -> None:
        # Shielded: once a move is being saved, the others hear of it even if its maker has left.
        await asyncio.shield(self._act_and_tell(act))

    async def _act_and_tell(self, act: Callable[[], list[Json]]) -> None:
        async with self._lock:
            events, self._state = await asyncio.to_thread(lambda: (act(), self.table.state()))
            self._shown.clear()
            self._tell({"type": "update", **self._state, "events": events})
        self._wake_computer()

    def _tell(self, message: Json) -> None:
        text = encode(message)
        for screen in self.screens:
            screen.post(text)

    def _computer_is_due(self) -> bool:
        seat = self.table.seat_to_act
        return bool(self.screens) and seat is not None and not seat.is_person

    def _wake_computer(self) -> None:
        if self._computer_is_due() and (self._computer is None or self._computer.done()):
            self._computer = asyncio.create_task(self._play_for_computer())

    async def _play_for_computer(self) -> None:
        while self._computer_is_due():
            seq = self.table.seq
            await self._let_people_follow()
            if seq != self.table.seq or not self._computer_is_due():
                continue
            try:
                await self._move_for_computer(seq)
            except DinotableError as refusal:
                if seq == self.table.seq:
                    log.warning("The computer could not move: %s", refusal)
                    self._tell({"type": "refused", "reason": refusal.reason.to_json()})
                    await asyncio.sleep(RETRY_SECONDS)

    async def _let_people_follow(self) -> None:
        """Wait until one screen has shown the last move, and its maker could take it back."""
        if any(screen.seen is not None for screen in self.screens):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._shown.wait(), LONGEST_ANIMATION_SECONDS)
        may_undo = self.table.seat_that_may_undo is not None
        await asyncio.sleep(UNDO_GRACE_SECONDS if may_undo else COMPUTER_PAUSE_SECONDS)

    async def _move_for_computer(self, seq: int) -> None:
        table = self.table
        if table.position.next is Kind.ROLL:
            return await self._change(lambda: table.roll(COMPUTER, seq))
        assert table.seat_to_act
        move = await self.coach.move_for(table.seat_to_act.player)
        return await self._change(lambda: table.move(COMPUTER, seq, str(move)))
