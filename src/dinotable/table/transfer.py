"""A saved game as a record file, and a record file as a saved game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from dinotable.contract.table import Settings
from dinotable.core.models import Boolean, Model, Title
from dinotable.records.record import Entry, Moment, open_record, write_record
from dinotable.table.new_games import set_up_at
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import PERSON
from dinotable.table.table import GIVEN_UP, SavedGame, opening_scene

_Identity = Annotated[Title, Field(max_length=100)]
"""Of a child. It is random, and means something only to the family that has that child."""


class _NotedSeat(Model):
    picture: str
    player: str = PERSON
    child: _Identity = ""


class _Notes(Model):
    """The `dinotable` key of a record's header. Guests may export, so it has no name or secret."""

    seats: tuple[_NotedSeat, ...] = Field(default=(), max_length=4)
    child: _Identity = ""
    settings: Settings = Field(default_factory=Settings)
    changed: float | None = Field(default=None, ge=0)
    given_up: Boolean = False


def as_record(saved: SavedGame, entries: Sequence[Entry]) -> str:
    """`saved` names its children by their identities."""
    opening = opening_scene(saved).moment
    notes = _Notes.model_validate(
        {
            "seats": [seat.to_json() for seat in saved.seats],
            "child": saved.child or "",
            "settings": saved.settings,
            "changed": saved.changed,
            "given_up": saved.result == GIVEN_UP,
        }
    )
    return write_record(opening.game, opening.position, entries, notes.to_json())


def from_record(owner: str, text: str) -> tuple[SavedGame, list[Entry]]:
    """A new game with fresh dice, which names its children by their identities."""
    record = open_record(text)
    with record.in_header():
        saved = _as_noted(owner, record.opening, _Notes.read(record.notes, "header.dinotable"))
    last, entries = record.opening, []
    for last in record.later:
        entries.append(Entry(str(last.move), last.film))
    return replace(saved, result=last.position.result or saved.result), entries


def _as_noted(owner: str, opening: Moment, notes: _Notes) -> SavedGame:
    players = [seat.player for seat in notes.seats]
    pictures = [seat.picture for seat in notes.seats]
    is_lesson = notes.settings.lesson and _fits_the_lesson(opening)
    settings = notes.settings.but(lesson=is_lesson)
    saved = set_up_at(owner, opening.position, players, settings, pictures)
    changed = saved.changed if notes.changed is None else notes.changed
    saved = replace(saved, changed=changed, result=GIVEN_UP if notes.given_up else None)
    return saved.with_children(notes.child, *(seat.child for seat in notes.seats or saved.seats))


def _fits_the_lesson(opening: Moment) -> bool:
    """Whether the game has the lesson's board and options, which its arranged dice need."""
    game = opening.game
    lesson = game.start(game.shipped_board("lesson"), PRESENTER.of(game.name).LESSON.options)
    return bool(opening.position == lesson)
