"""Dizzy's part of what the page is told. Its events are those of `rules/events.py`."""

from collections.abc import Sequence
from typing import Annotated, NotRequired

from pydantic import Field, Strict
from typing_extensions import TypedDict

from dinotable.contract.table import BaseLayout, BasePrompt, BaseView, Point, SentFilm
from dinotable.core.errors import Reason
from dinotable.core.models import Integer, Model
from dinotable.physics.toy import Spring

MOST_MOVERS = 5


class DizzyResult(TypedDict):
    ranking: list[str]


class DizzyView(BaseView):
    places: dict[str, list[int]]
    numbers: Sequence[int]
    """Those that are still to be played."""
    runs: int
    dice: int
    """How many are rolled next."""
    ranking: Sequence[str]
    rollOff: dict[int, int] | None
    """What each seat has rolled, while the dice decide who begins."""


class Advance(TypedDict):
    """With its move, or with the referee's refusal."""

    origin: int
    goal: int
    pips: int
    move: NotRequired[str]
    refused: NotRequired[Reason]


class DizzyPrompt(BasePrompt):
    colour: str
    advances: list[Advance]


class MoverRise(TypedDict):
    """In mover widths."""

    foot: float
    level: float


class MoverScale(TypedDict):
    print: float
    cave: float


class CavePlace(TypedDict):
    at: Point
    radius: float


class PathPlaces(TypedDict):
    start: Point
    camp: Sequence[Point]
    prints: Sequence[Point]
    home: Sequence[Point]


class DizzyLayout(BaseLayout):
    rise: MoverRise
    scale: MoverScale
    cave: CavePlace
    paths: dict[str, PathPlaces]


Prints = Annotated[tuple[Annotated[Integer, Field(ge=1)], ...], Field(max_length=MOST_MOVERS)]


class DizzyLaunch(Model):
    """One run of the toy beside a real board. `places` has each colour's movers on their way."""

    places: dict[str, Prints]
    degrees: Annotated[float, Strict(), Field(ge=0, le=360)]
    spring: Spring = "normal"


class ToyFall(TypedDict):
    colour: str
    place: int
    movers: int


class DizzyToyRun(TypedDict):
    falls: list[ToyFall]
    film: SentFilm
