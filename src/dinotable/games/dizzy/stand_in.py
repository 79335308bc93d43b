"""One run of the toy on the screen, beside a real board whose wind-up Dizzy is broken."""

from collections import Counter
from random import Random

from dinotable.core.errors import BadInput, check_one_of
from dinotable.games.dizzy.contract import DizzyLaunch, DizzyToyRun
from dinotable.games.dizzy.rules.board import Board
from dinotable.games.dizzy.rules.chance import Piece, let_go
from dinotable.games.dizzy.rules.options import TALLEST_STACK


def run_toy(board: Board, request: object) -> DizzyToyRun:
    launch = DizzyLaunch.read(request, "request")
    falls, film = let_go(board, _pieces(launch, board), launch.degrees, Random(), launch.spring)
    return {
        "falls": [{"colour": f.colour, "place": f.place, "movers": f.movers} for f in falls],
        "film": film,
    }


def _pieces(launch: DizzyLaunch, board: Board) -> list[Piece]:
    pieces = []
    for colour, places in launch.places.items():
        check_one_of("places", colour, board.colours)
        last = len(board.path_of(colour).prints)
        for place, height in sorted(Counter(places).items()):
            if place > last:
                raise BadInput("above_most", where=f"places.{colour}", limit=last)
            if height > TALLEST_STACK:
                raise BadInput("stand_in_stack", limit=TALLEST_STACK)
            pieces.append(Piece(colour, place, height))
    return pieces
