"""A game's toy on the screen, beside a real board whose toy is broken. Nothing of it is stored."""

from collections.abc import Callable
from typing import Any

from dinotable import art
from dinotable.app import limits
from dinotable.app.requests import SVG, Answer, Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.app.use_cases.boards import board_and_background
from dinotable.core.errors import BadInput
from dinotable.core.game import Json
from dinotable.core.models import BoardModel
from dinotable.core.parts import Part
from dinotable.core.reading import parse_json

TOY = Part[Callable[[Any, object], Json] | None]("presenter", "STAND_IN")
"""Lets the toy run once on a board, from what the page says stands on it. None without a toy."""


@route("GET", "/api/stand-in/{board_id}")
async def describe_board(app: Services, request: Request, board_id: str) -> Json:
    board, _, _ = await _board_with_toy(app, request, board_id)
    return {"layout": await app.platform.run(art.layout, board)}


@route("GET", "/api/stand-in/{board_id}/board.svg")
async def draw_board(app: Services, request: Request, board_id: str) -> Answer:
    board, photo, _ = await _board_with_toy(app, request, board_id)
    return Answer(await app.pictures.for_table(board, photo), SVG)


@route("POST", "/api/stand-in/{board_id}/runs")
async def run(app: Services, request: Request, board_id: str) -> Json:
    board, _, toy = await _board_with_toy(app, request, board_id)
    launch = parse_json((await request.read(limits.REQUEST_BYTES)).decode(errors="replace"))
    return await app.platform.run(toy, board, launch)


async def _board_with_toy(
    app: Services, request: Request, board_id: str
) -> tuple[BoardModel, bytes | None, Callable[[Any, object], Json]]:
    board, photo = await board_and_background(app, request, board_id)
    if not (toy := TOY.of(board.game)):
        raise BadInput("stand_in_needs_dizzy")
    return board, photo, toy
