"""Exporting a saved game as a record file, and importing a record file as a saved game."""

import time
from dataclasses import replace

from pydantic import Field

from dinotable.core.game import Json
from dinotable.core.models import Boolean, Model
from dinotable.records.record import Entry, Moment, open_record, write_record
from dinotable.store.game_rows import SavedGame
from dinotable.store.games import GameStore
from dinotable.table.new_games import new_saved_game, with_children
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import PERSON, Settings
from dinotable.table.table import GIVEN_UP, opening_scene


class _NotedSeat(Model):
    picture: str
    player: str = PERSON


class _Notes(Model):
    """The `dinotable` key of a record's header. Guests may export, so it has no secrets."""

    seats: tuple[_NotedSeat, ...] = Field(default=(), max_length=4)
    settings: Settings = Field(default_factory=Settings)
    changed: float = Field(default_factory=time.time, ge=0)
    given_up: Boolean = False


def export_game(store: GameStore, game_id: str) -> str:
    saved, entries = store.load(game_id)
    opening = opening_scene(saved).moment
    notes = _Notes.model_validate(vars(saved) | {"given_up": saved.result == GIVEN_UP})
    return write_record(opening.game, opening.position, entries, notes.to_json())


def import_game(store: GameStore, owner: str, text: str, child: str = "") -> str:
    """Save a record as a new game and return its id. If unfinished, it gets fresh dice."""
    record = open_record(text)
    with record.in_header():
        saved = _as_noted(owner, record.opening, record.notes, store.now())
    last, entries = record.opening, []
    for last in record.later:
        entries.append(Entry(str(last.move), last.film))
    saved = with_children(store, saved, child, [""] * len(saved.seats))
    store.create(replace(saved, result=last.position.result or saved.result), entries)
    return saved.id


def _as_noted(owner: str, opening: Moment, noted: Json, now: float) -> SavedGame:
    notes = _Notes.read(noted, "header.dinotable")
    players = [seat.player for seat in notes.seats]
    pictures = [seat.picture for seat in notes.seats]
    is_lesson = notes.settings.lesson and _fits_the_lesson(opening)
    settings = notes.settings.but(lesson=is_lesson)
    saved = new_saved_game(owner, opening.game, opening.position, players, settings, pictures)
    # A date in the future would keep the game at the top of the shelf.
    changed = min(notes.changed, now)
    return replace(saved, changed=changed, result=GIVEN_UP if notes.given_up else None)


def _fits_the_lesson(opening: Moment) -> bool:
    """Whether the game has the lesson's board and options, which its arranged dice need."""
    game = opening.game
    lesson = game.start(game.shipped_board("lesson"), PRESENTER.of(game.name).LESSON.options)
    return bool(opening.position == lesson)
