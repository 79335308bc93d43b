"""One run of the toy on the screen, beside a real board whose wind-up Dizzy is broken."""

from collections import Counter
from random import Random
from typing import Annotated

from pydantic import Field, Strict

from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Json
from dinotable.core.models import Integer, Model
from dinotable.games.dizzy.rules.board import Board
from dinotable.games.dizzy.rules.chance import Piece, let_go
from dinotable.games.dizzy.rules.options import TALLEST_STACK
from dinotable.physics.toy import Spring

MOST_MOVERS = 5

Prints = Annotated[tuple[Annotated[Integer, Field(ge=1)], ...], Field(max_length=MOST_MOVERS)]


class Launch(Model):
    places: dict[str, Prints]
    """For each colour, the print of every mover that is on its way."""
    degrees: Annotated[float, Strict(), Field(ge=0, le=360)]
    spring: Spring = "normal"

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


def run_toy(board: Board, request: object) -> Json:
    launch = Launch.read(request, "request")
    falls, film = let_go(board, launch.pieces_on(board), launch.degrees, Random(), launch.spring)
    return {"falls": [fall._asdict() for fall in falls], "film": film}
