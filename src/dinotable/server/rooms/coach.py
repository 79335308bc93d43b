"""Moves for computer seats, hints and reviews. Whenever `expert` cannot, `careful` steps in.

`client` is whose share of the thinker's queue is used.
"""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress

from dinotable import bots
from dinotable.core.errors import DinotableError
from dinotable.core.game import Json, Move, Position
from dinotable.core.streams import stream
from dinotable.records.record import Moment
from dinotable.server import limits, thoughts
from dinotable.server.thinker import Thinker, TooBusy
from dinotable.table.review import Chances, Review
from dinotable.table.table import Table

PATIENCE_SECONDS = 4.0
COMPILING_SECONDS = 180.0
POSITIONS_A_THOUGHT = 16


class Coach:
    def __init__(self, thinker: Thinker, table: Table) -> None:
        self._thinker, self._table = thinker, table
        self._game = table.saved.game

    async def warm_up(self, client: str) -> None:
        with suppress(TooBusy):
            given = (self._game, self._table.position)
            await self._thinker.think(client, PATIENCE_SECONDS, thoughts.warm_up, *given)

    async def move_for(self, client: str, bot: str) -> Move:
        move, _ = await self._choose(client, self._table.position, bot, self._table.spared_seats)
        return move

    async def hint(self, client: str, position: Position) -> Json:
        move, by = await self._choose(client, position, "expert", bots.NOBODY)
        advice = await to_thread(bots.explain, self._game, position, move)
        reason = advice.reason.to_json()
        return {"move": str(move), "by": by, "reason": reason, "pictures": advice.pictures}

    async def review(self, client: str) -> Json:
        if self._table.seat_to_act is not None:
            raise DinotableError("review_needs_the_end")
        if self._table.scene.plies > limits.REVIEWED_MOVES:
            raise DinotableError("too_long_to_review", limit=limits.REVIEWED_MOVES)
        moments = await to_thread(lambda: [scene.moment for scene in self._table.history()])
        review = await to_thread(Review, moments)
        return review.summary(await self._estimate(client, moments, review.playouts))

    async def _estimate(
        self, client: str, moments: Sequence[Moment], playouts: dict[int, int]
    ) -> dict[int, Chances]:
        """A few positions at a time, so that other tables get their turn."""
        plies, found = list(playouts), list[Chances]()
        for first in range(0, len(plies), POSITIONS_A_THOUGHT):
            some = plies[first : first + POSITIONS_A_THOUGHT]
            wanted = [(moments[ply].position, playouts[ply]) for ply in some]
            found += await self._thinker.think(
                client, COMPILING_SECONDS, thoughts.estimate, self._game, wanted
            )
        return dict(zip(plies, found, strict=True))

    async def _choose(
        self, client: str, position: Position, bot: str, spared: frozenset[int]
    ) -> tuple[Move, str]:
        random = stream(self._table.saved.seed, "computer", self._table.scene.plies)
        given = (self._game, position, random, spared)
        if bot == "expert":
            with suppress(TooBusy):
                think = self._thinker.think
                return await think(client, PATIENCE_SECONDS, bots.choose, *given, bot), bot
            bot = "careful"
        return await to_thread(bots.choose, *given, bot), bot
