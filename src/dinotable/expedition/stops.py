"""The expedition's stops. A stop is an entry in `stops.json`, and a board in its game's folder."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Annotated
from zlib import crc32

from pydantic import Field

from dinotable.bots import BOT_NAMES
from dinotable.core.errors import BadInput, DinotableError, Reason, check_one_of
from dinotable.core.game import Json, Position, game_named
from dinotable.core.models import BoardModel, Boolean, Model, Version
from dinotable.core.parts import GAME_NAMES, folder_of
from dinotable.core.reading import parse_json

MOST_STOPS = 100

Name = Annotated[str, Field(max_length=40, pattern=r"^[a-z][a-zA-Z0-9-]*$")]


class Stop(Model):
    id: Name
    """It names the board's file and the texts. Tries are stored under it, so it never changes."""
    game: Name
    dinosaur: Name
    """Who hatches from its egg."""
    options: Json
    """For a child who plays without a companion, and who has the first seat."""
    opponents: tuple[Name, ...] = ()
    """The computer players of the other seats."""
    gentle: Boolean = True
    pictures: tuple[Name, ...] = Field(min_length=2, max_length=3)
    """The sprites that show the stop's idea."""

    @property
    def landscape(self) -> str:
        return self.board().landscape or ""

    @property
    def revision(self) -> str:
        """It changes when the board does."""
        return f"{crc32(self.board().model_dump_json().encode()):08x}"

    def board(self) -> BoardModel:
        return _board(self.game, self.id)

    def start(self) -> Position:
        """The first position of a child who plays without a companion."""
        position: Position = game_named(self.game).start(self.board(), self.options)
        return position


class _Stops(Model):
    format: Version
    stops: tuple[Stop, ...] = Field(min_length=1, max_length=MOST_STOPS)

    def faults(self) -> Iterator[Reason]:
        for names in ([stop.id for stop in self.stops], [stop.dinosaur for stop in self.stops]):
            twice = (name for name, count in Counter(names).items() if count > 1)
            yield from (Reason("stops_share_name", {"name": name}) for name in twice)
        for stop in self.stops:
            try:
                _check(stop)
            except DinotableError as error:
                yield Reason("bad_stop", {"stop": stop.id, "cause": error.reason})


@cache
def stops() -> tuple[Stop, ...]:
    """In the order in which they are played."""
    return read_stops((files("dinotable.expedition") / "stops.json").read_text("utf-8"))


def read_stops(text: str) -> tuple[Stop, ...]:
    return _Stops.read(parse_json(text), "expedition").stops


def _check(stop: Stop) -> None:
    check_one_of("game", stop.game, GAME_NAMES)
    for opponent in stop.opponents:
        check_one_of("opponents", opponent, BOT_NAMES)
    start = stop.start()
    if not stop.landscape:
        raise BadInput("missing", where="board.landscape")
    if len(stop.opponents) != start.seats - 1:
        raise BadInput("stop_opponent_count", opponents=len(stop.opponents), seats=start.seats)


@cache
def _board(game: str, stop: str) -> BoardModel:
    file = folder_of(game) / "expedition" / f"{stop}.json"
    if not file.is_file():
        raise BadInput("missing", where=f"games/{game}/expedition/{stop}.json")
    board: BoardModel = game_named(game).read_board(parse_json(file.read_text("utf-8")))
    return board
