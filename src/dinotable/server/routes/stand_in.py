"""A stand-in for a broken wind-up Dizzy, beside a real board. The server keeps nothing of it."""

from asyncio import to_thread
from collections import Counter
from random import Random
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field, Strict

from dinotable import art
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Json
from dinotable.core.shapes import Shape, Whole
from dinotable.games.dizzy.board import Board
from dinotable.games.dizzy.chance import Piece, let_go
from dinotable.games.dizzy.rules import TALLEST_STACK
from dinotable.server.requests import TheHouse, read_shape
from dinotable.server.routes.boards import TheBoard, finished

router = APIRouter(prefix="/api/stand-in/{board_id}")

MOST_MOVERS = 5


Prints = Annotated[tuple[Annotated[Whole, Field(ge=1)], ...], Field(max_length=MOST_MOVERS)]


def _dizzy_board(saved: TheBoard) -> Board:
    board = finished(saved)
    if not isinstance(board, Board):
        raise BadInput("stand_in_needs_dizzy")
    return board


TheDizzyBoard = Annotated[Board, Depends(_dizzy_board)]


class Launch(Shape):
    places: dict[str, Prints]
    """For each colour, the print of every mover that is on its way."""
    degrees: Annotated[float, Strict(), Field(ge=0, le=360)]

    def pieces_on(self, board: Board) -> list[Piece]:
        pieces = []
        for colour, places in self.places.items():
            check_one_of("places", colour, board.colours)
            last = len(board.path_of(colour).prints)
            for place, height in sorted(Counter(places).items()):
                if place > last:
                    raise BadInput("above_most", where=f"places.{colour}", limit=last)
                if height > TALLEST_STACK:
                    raise BadInput("stand_in_stack", limit=TALLEST_STACK)
                pieces.append(Piece(colour, place, height))
        return pieces


@router.get("")
def describe_board(board: TheDizzyBoard) -> Json:
    return {"layout": art.layout(board)}


@router.get("/board.svg")
async def draw_board(saved: TheBoard, board: TheDizzyBoard, house: TheHouse) -> Response:
    photo = await to_thread(house.boards.photo, saved.background)
    return Response(await house.easel.draw(board, photo), media_type="image/svg+xml")


@router.post("/runs")
async def run(request: Request, board: TheDizzyBoard) -> Json:
    launch = await read_shape(request, Launch)
    falls, film = await to_thread(let_go, board, launch.pieces_on(board), launch.degrees, Random())
    return {"falls": [fall._asdict() for fall in falls], "film": film}
