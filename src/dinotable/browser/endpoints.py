"""Hands the page's requests and connections to the application. `workers/app.js` calls it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NoReturn
from urllib.parse import parse_qsl, unquote

from dinotable.app.application import Application
from dinotable.app.requests import Answer, Request, ScratchContent, Visitor, answer_to
from dinotable.browser.platform import ScratchFolders
from dinotable.browser.storage import Storage
from dinotable.contract.room import encode
from dinotable.core.errors import DinotableError
from dinotable.store.family import HOUSEHOLD

OWNER = Visitor(device="tablet", client="tablet", owner=HOUSEHOLD)
BACKUP_PATH = "/api/backup"
"""Its steps build on a scratch file, so only the whole request can be repeated."""

log = logging.getLogger(__name__)


class Endpoints:
    def __init__(self, application: Application, scratch: ScratchFolders, storage: Storage) -> None:
        self._application, self._scratch, self._storage = application, scratch, storage

    async def answer(
        self,
        method: str,
        route: str,
        read_body: Callable[[], Any],
        size: int,
        abandoned: Callable[[], Awaitable[object]],
    ) -> tuple[int, list[tuple[str, str]], object]:
        """The status, headers and content of the answer, which is bytes or a JavaScript blob."""

        async def is_abandoned() -> None:
            await abandoned()

        path, _, query = route.partition("?")
        values = dict(parse_qsl(query, keep_blank_values=True))

        async def attempt() -> tuple[int, list[tuple[str, str]], object]:
            body = _chunks(read_body())
            request = Request(
                method, unquote(path), values, OWNER, body, size, is_abandoned, _no_reach
            )
            try:
                answer = await self._application.answer(request)
            except Exception:
                log.exception("%s %s failed", method, path)
                answer = answer_to(DinotableError("unexpected"))
            headers = {"Content-Type": answer.media_type or "text/plain", **answer.headers}
            return answer.status, list(headers.items()), await self._content_of(answer)

        if path != BACKUP_PATH:
            return await attempt()
        return await self._storage.as_a_whole(attempt, lambda parts: parts[0] >= 400)

    def connect(self, game_id: str, send: Callable[[str | None], None]) -> "PageConnection":
        return PageConnection(self._application, unquote(game_id), send)

    async def _content_of(self, answer: Answer) -> object:
        if isinstance(content := answer.content, ScratchContent):
            async with content.held:
                return await self._scratch.handOver(str(content.file))
        return content.encode() if isinstance(content, str) else content


class PageConnection:
    """The page's connection to a room. In both directions, None ends it."""

    def __init__(
        self, application: Application, game_id: str, send: Callable[[str | None], None]
    ) -> None:
        self._send, self._inbox = send, asyncio.Queue[str | None]()
        self._serving = asyncio.ensure_future(self._serve(application, game_id))

    def deliver(self, text: str | None) -> None:
        self._inbox.put_nowait(text)

    async def receive(self) -> str:
        if (text := await self._inbox.get()) is None:
            raise ConnectionError
        return text

    async def send(self, text: str) -> None:
        self._send(text)

    async def _serve(self, application: Application, game_id: str) -> None:
        try:
            if reason := await application.connect(game_id, OWNER, self):
                self._send(encode({"type": "closed", "reason": reason.to_json()}))
        except ConnectionError:
            pass
        except Exception:
            log.exception("A room failed")
        self._send(None)


async def _chunks(body: Any) -> AsyncIterator[bytes]:
    """`body` yields JavaScript buffers."""
    try:
        async for buffer in body:
            yield buffer.to_bytes()
    except Exception as error:  # The file was moved or deleted after it had been picked.
        raise ConnectionError from error


def _no_reach() -> NoReturn:
    raise DinotableError("needs_computer", extra="invitations")
