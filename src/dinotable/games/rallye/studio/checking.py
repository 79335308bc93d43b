"""What can be wrong or odd about a Dino-Rallye board."""

from collections.abc import Iterator
from itertools import islice

from pydantic import Field

from dinotable import art
from dinotable.core.errors import Reason, quote
from dinotable.core.game import Json
from dinotable.core.models import Point
from dinotable.games.rallye.rules.board import MOST_FIELDS, MOST_NESTS, STATION, Board
from dinotable.games.rallye.rules.options import Options
from dinotable.studio.checking import Finding, off_the_board, overlaps

FEWEST_FOOTPRINTS = 3
MOST_FAULTS = 3 * MOST_FIELDS
"""Roads can name any number of unknown fields."""
TOUCHING = 0.9
"""In the widths of a field, as it is drawn."""


class Draft(Board):
    trail: tuple[str, ...] = Field(max_length=MOST_FIELDS)
    nests: tuple[str, ...] = Field(max_length=MOST_NESTS)


def blank(size: Point) -> Json:
    return {"fields": {}, "roads": [], "trail": [], "nests": [], "tokens": []}


def inspect(board: Draft) -> Iterator[Finding]:
    faults = list(islice(board.faults(), MOST_FAULTS))
    yield from (_placed(board, fault) for fault in faults)
    if len(board.trail) < FEWEST_FOOTPRINTS:
        yield Finding("fault", Reason("too_few_footprints"), "trail")
    if not board.nests:
        yield Finding("fault", Reason("no_nest"), "nests")
    if board.tokens and not any(map(Options().keeps, board.tokens)):
        yield Finding("warning", Reason("no_token_without_eggs"), "tokens")
    spots = {f"fields.{quote(name)}": at for name, at in board.fields.items()}
    yield from off_the_board(spots, board.size)
    if not {fault.code for fault in faults} & {"no_station", "unknown_field"}:
        yield from _layout_warnings(board)


def _layout_warnings(board: Draft) -> Iterator[Finding]:
    used = {*board.distances_from(STATION), *board.trail, *board.nests}
    for name in board.fields:
        if name not in used:
            yield _warning(board, "field_unreachable", name)
    if len(board.trail) >= FEWEST_FOOTPRINTS and len(board.fields) > 1:
        for name, other in overlaps(board.fields, TOUCHING * art.layout(board)["piece"]):
            yield _warning(board, "fields_overlap", name, other=quote(other))


def _warning(board: Draft, code: str, name: str, **more: str) -> Finding:
    reason = Reason(code, {"field": quote(name), **more})
    return Finding("warning", reason, f"fields.{quote(name)}", board.fields[name])


def _placed(board: Draft, fault: Reason) -> Finding:
    name = str(fault.values.get("field"))
    if "field" in fault.values and name in board.fields:
        return Finding("fault", fault, f"fields.{name}", board.fields[name])
    elsewhere = "tokens" if fault.code == "token_count" else fault.values.get("where", "fields")
    return Finding("fault", fault, str(elsewhere))
