"""What a route reads from its request."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.requests import ClientDisconnect, HTTPConnection

from dinotable.core.errors import BadInput
from dinotable.core.reading import MEGABYTE, decode, parse_json
from dinotable.core.shapes import Shape
from dinotable.server import limits
from dinotable.server.refusals import Forbidden, TooLarge
from dinotable.server.rooms.house import House
from dinotable.server.visitors import Visitor

S = TypeVar("S", bound=Shape)


async def _house(request: HTTPConnection) -> House:
    house: House = request.app.state.house
    return house


async def _visitor(request: HTTPConnection) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


async def _owner(request: HTTPConnection) -> str:
    owner = (await _visitor(request)).owner
    if owner is None:
        raise Forbidden("key_needed")
    return owner


async def _founder(request: HTTPConnection) -> str:
    owner = await _owner(request)
    (await _house(request)).new_games.spend((await _visitor(request)).client)
    return owner


TheHouse = Annotated[House, Depends(_house)]
TheVisitor = Annotated[Visitor, Depends(_visitor)]
TheOwner = Annotated[str, Depends(_owner)]
TheFounder = Annotated[str, Depends(_founder)]
"""An owner who is about to store something new."""


def _too_large(limit: int) -> TooLarge:
    if limit >= MEGABYTE:
        return TooLarge("too_large", megabytes=limit // MEGABYTE)
    return TooLarge("message_too_large", kilobytes=limit // 1024)


async def read_body(
    request: Request, limit: int, pay: Callable[[int], None] = lambda _: None
) -> bytes:
    """Bytes are paid for as they come, so that a body that never ends well counts too."""
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > limit:
        raise _too_large(limit)
    body = bytearray()
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            async for chunk in request.stream():
                pay(len(chunk))
                body += chunk
                if len(body) > limit:
                    raise _too_large(limit)
    except (TimeoutError, ClientDisconnect):
        raise BadInput("upload_cut_off") from None
    return bytes(body)


@asynccontextmanager
async def upload(request: Request, limit: int) -> AsyncIterator[bytes]:
    """A file. It keeps its place among the uploads for as long as it is being worked on."""
    house, client = await _house(request), (await _visitor(request)).client
    with house.uploads.taken(client):
        house.uploaded.spend(client)
        yield await read_body(
            request, limit, lambda size: house.uploaded.spend(client, size / MEGABYTE)
        )


async def read_shape(request: Request, shape: type[S]) -> S:
    return shape.read(parse_json(decode(await read_body(request, limits.REQUEST_BYTES))), "request")
