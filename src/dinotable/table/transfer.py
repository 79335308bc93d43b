"""Exporting a saved game as a record file, and importing a record file as a saved game."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from dinotable.contract.table import Settings
from dinotable.core.models import Boolean, Model, Title
from dinotable.records.record import Entry, Moment, open_record, write_record
from dinotable.store.children import FIRST, ChildStore
from dinotable.store.family import identity
from dinotable.store.game_rows import SavedGame
from dinotable.store.games import GameStore
from dinotable.table.new_games import new_saved_game
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import PERSON
from dinotable.table.table import GIVEN_UP, opening_scene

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


def export_game(store: GameStore, game_id: str) -> str:
    saved, entries = store.load(game_id)
    opening = opening_scene(saved).moment
    whose = saved.child or ChildStore(store.database).load(saved.owner).id
    notes = _Notes.model_validate(
        {
            "seats": [seat | {"child": identity(seat["child"])} for seat in saved.seats],
            "child": "" if whose == FIRST else identity(whose),
            "settings": saved.settings,
            "changed": saved.changed,
            "given_up": saved.result == GIVEN_UP,
        }
    )
    return write_record(opening.game, opening.position, entries, notes.to_json())


def import_game(store: GameStore, owner: str, text: str, child: str = "") -> SavedGame:
    """Save a record as a new game. If unfinished, it gets fresh dice.

    It goes back to its own children if the family has them, and else to `child`.
    """
    record = open_record(text)
    with record.in_header():
        notes = _Notes.read(record.notes, "header.dinotable")
        saved = _as_noted(owner, record.opening, notes)
    last, entries = record.opening, []
    for last in record.later:
        entries.append(Entry(str(last.move), last.film))
    saved = _with_its_children(ChildStore(store.database), saved, notes, child)
    saved = replace(saved, result=last.position.result or saved.result)
    store.create(saved, entries)
    return saved


def _as_noted(owner: str, opening: Moment, notes: _Notes) -> SavedGame:
    players = [seat.player for seat in notes.seats]
    pictures = [seat.picture for seat in notes.seats]
    is_lesson = notes.settings.lesson and _fits_the_lesson(opening)
    settings = notes.settings.but(lesson=is_lesson)
    saved = new_saved_game(owner, opening.game, opening.position, players, settings, pictures)
    changed = saved.changed if notes.changed is None else notes.changed
    return replace(saved, changed=changed, result=GIVEN_UP if notes.given_up else None)


def _with_its_children(
    children: ChildStore, saved: SavedGame, notes: _Notes, importer: str
) -> SavedGame:
    """A child who is in the bin gets their seat too, but somebody must have it on their shelf."""
    known = children.by_identity(saved.owner)
    seated = [known.get(seat.child, "") for seat in notes.seats] or [""] * len(saved.seats)
    theirs = [each for each in (known.get(notes.child), *seated) if each]
    if not any(child.id in theirs for child in children.list_children(saved.owner)):
        theirs = [importer and children.keep(saved.owner, importer).id]
    seats = [seat | {"child": each} for seat, each in zip(saved.seats, seated, strict=True)]
    return replace(saved, child=theirs[0] or None, seats=seats)


def _fits_the_lesson(opening: Moment) -> bool:
    """Whether the game has the lesson's board and options, which its arranged dice need."""
    game = opening.game
    lesson = game.start(game.shipped_board("lesson"), PRESENTER.of(game.name).LESSON.options)
    return bool(opening.position == lesson)
