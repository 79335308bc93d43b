"""Rallye's part of what the page is told. Its events are those of `rules/events.py`."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from dinotable.contract.table import BaseLayout, BasePrompt, BaseView, Point
from dinotable.core.errors import Reason

Danger = list[tuple[int, float]]
"""Steps of the trail, each with the chance that the Spinosaurus goes there."""


class RallyeResult(TypedDict):
    won: bool
    cause: NotRequired[str]


class Jeep(TypedDict):
    at: str
    load: str


class RallyeView(BaseView):
    maxx: Jeep
    luis: Jeep
    flynn: Jeep
    spino: int
    tokens: dict[str, str]
    open: list[str]
    trailers: dict[str, str]
    """Each researcher's slots."""
    number: int | None
    danger: Danger
    distances: dict[str, list[int]]
    """To the station and to each waiting dinosaur: every researcher's fewest steps."""
    herd: str
    """The species of each dinosaur that stands in the station."""
    decided_at: Point | None
    """The spot on the board that shows why the game is over."""


class CardOnOffer(TypedDict, total=False):
    drivers: Sequence[str]
    danger: Danger
    stomps: int
    warning: Reason
    refused: Reason


class DriverOnOffer(TypedDict):
    fields: list[str]
    routes: list[str]
    """Each gives its steps as indices into `fields`, with a star where a token may be taken."""
    fits: list[str]
    refused: dict[str, Reason]


class RallyePrompt(BasePrompt):
    cards: dict[str, CardOnOffer]
    drivers: dict[str, DriverOnOffer]


class PieceScale(TypedDict):
    """In pieces."""

    token: float
    jeep: float
    spino: float


class SpinoRise(TypedDict):
    """Above its spot, in pieces."""

    trail: float
    lair: float


class JeepOffsets(TypedDict):
    """From the middle of a field, in pieces."""

    alone: Point
    sharing: Sequence[Point]


class AlarmRing(TypedDict):
    radius: float
    gap: float


class HerdPlaces(TypedDict):
    width: float
    sprites: dict[str, str]
    places: dict[str, Sequence[Point]]
    """For each species, in the order of arrival."""


class StationPlaces(TypedDict):
    at: Point
    radius: float
    parking: Sequence[Point]
    herd: HerdPlaces


class RallyeLayout(BaseLayout):
    fields: dict[str, Point]
    trail: list[str]
    lair: Point
    scale: PieceScale
    rise: SpinoRise
    jeeps: JeepOffsets
    alarm: AlarmRing
    station: StationPlaces
