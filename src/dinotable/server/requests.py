"""What a route reads from its request."""

from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from dinotable.core.reading import MEGABYTE, decode, parse_json
from dinotable.core.shapes import Shape
from dinotable.server import limits
from dinotable.server.gate import Visitor
from dinotable.server.house import House
from dinotable.server.refusals import TooLarge

S = TypeVar("S", bound=Shape)


async def _house(request: HTTPConnection) -> House:
    house: House = request.app.state.house
    return house


async def _visitor(request: HTTPConnection) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


TheHouse = Annotated[House, Depends(_house)]
TheVisitor = Annotated[Visitor, Depends(_visitor)]


def _too_large(limit: int) -> TooLarge:
    if limit >= MEGABYTE:
        return TooLarge("too_large", megabytes=limit // MEGABYTE)
    return TooLarge("message_too_large", kilobytes=limit // 1024)


async def read_body(request: Request, limit: int) -> bytes:
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > limit:
        raise _too_large(limit)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _too_large(limit)
    return bytes(body)


async def read_shape(request: Request, shape: type[S]) -> S:
    return shape.read(parse_json(decode(await read_body(request, limits.REQUEST_BYTES))), "request")
