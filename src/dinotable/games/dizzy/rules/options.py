"""The options that the players agree on before they begin, each declared here and nowhere else.

A default must be the game as it was before the option existed, since older saves do not name it.
"""

from collections import Counter
from typing import Annotated

from pydantic import Field

from dinotable.core.dice import Faces
from dinotable.core.errors import BadInput
from dinotable.core.models import AnyCase, Boolean, Integer, OptionsModel
from dinotable.core.options import Shown
from dinotable.games.dizzy.rules.board import Board, Colour
from dinotable.games.dizzy.rules.notation import DINOSAUR
from dinotable.physics.toy import Spring

TALLEST_STACK = 3


class Options(OptionsModel):
    colours: Annotated[tuple[Colour, ...], Shown(place="seats")] = Field(min_length=2, max_length=4)
    play_on: Annotated[Boolean, Shown("podium")] = False
    movers: Annotated[Integer, Shown("mover-red")] = Field(default=5, ge=2, le=5)
    relock: Annotated[Boolean, Shown("stack")] = False
    tallest_stack: Annotated[
        Integer, Shown("stack", ("stack-1", "stack-2", "stack"), printed=True)
    ] = Field(default=TALLEST_STACK, ge=1, le=TALLEST_STACK)
    die: Annotated[str, Faces(DINOSAUR, least_numbers=2), Shown("dice", printed=True)] = "12345D"
    spring: Annotated[
        Spring, AnyCase, Shown("key", ("spring-weak", "spring-normal", "spring-strong"))
    ] = "normal"


def read_options(data: object, board: Board) -> Options:
    """Check options from outside against the board. By default all its colours play."""
    given = {"colours": board.colours} | data if isinstance(data, dict) else data
    options = Options.read(given, "options")
    for colour, count in Counter(options.colours).items():
        if count > 1:
            raise BadInput("colour_twice", colour=colour)
        if colour not in board.colours:
            raise BadInput("colour_not_on_board", colour=colour)
    return options
