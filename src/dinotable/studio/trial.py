"""Lets bots play a board from the editor, to tell its author how hard or how fair it is."""

from typing import Any, Protocol

from dinotable.contract.boards import Trial
from dinotable.core.errors import check_one_of
from dinotable.core.game import Json, game_named
from dinotable.core.jobs import Steps
from dinotable.core.parts import Part
from dinotable.texts import LANGUAGES


class Tester(Protocol):
    def try_out(
        self, board: Any, language: str, photo: bytes | None, options: Json
    ) -> Steps[Trial]: ...
    def warm_up(self) -> None: ...


TESTER = Part[Tester]("studio.trial")


def try_out(
    board: Json, language: str, photo: bytes | None = None, options: Json | None = None
) -> Steps[Trial]:
    check_one_of("language", language, LANGUAGES)
    game = game_named(str(board.get("game")))
    return TESTER.of(game.name).try_out(game.read_board(board), language, photo, options or {})


def warm_up(game: str) -> None:
    """Compile what testing and inventing need. A board of that game then takes seconds."""
    TESTER.of(game_named(game).name).warm_up()
