"""One open page."""

import asyncio
import json
from dataclasses import dataclass, field

from dinotable.core.errors import Reason
from dinotable.core.game import Json, Position
from dinotable.server import limits
from dinotable.server.allowance import Allowance


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


@dataclass(eq=False)
class Screen:
    holder: str
    client: str
    seen: int | None = None
    """The last state that it has finished showing. None if it never says."""
    hint_wanted: tuple[int, Position] | None = None
    """The `seq` and position of its last request, until that is answered."""
    outbox: asyncio.Queue[str] = field(
        default_factory=lambda: asyncio.Queue(limits.UNSENT_MESSAGES)
    )
    dismissed: asyncio.Event = field(default_factory=asyncio.Event)
    farewell: Reason | None = None
    """Why it is dismissed for good. Without a reason, it connects afresh."""
    messages: Allowance = field(default_factory=lambda: Allowance(limits.MESSAGES))
    gestures: Allowance = field(default_factory=lambda: Allowance(limits.GESTURES))

    def post(self, text: str) -> None:
        """Never waits. A screen that falls too far behind is let go."""
        try:
            self.outbox.put_nowait(text)
        except asyncio.QueueFull:
            self.dismissed.set()
