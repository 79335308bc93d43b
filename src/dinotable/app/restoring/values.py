"""Mends a backup's plain values, and the ids by which its rows name each other."""

import re
import sqlite3
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationError
from pydantic.fields import FieldInfo

from dinotable.app.restoring.mending import ScratchBackup, parse_stored
from dinotable.contract.family import Look
from dinotable.contract.table import Settings
from dinotable.core.models import Model
from dinotable.expedition.stops import stops
from dinotable.store.family import HOUSEHOLD
from dinotable.store.game_rows import board_digest


def _known_stop(name: str) -> str:
    if all(stop.id != name for stop in stops()):
        raise ValueError("no such stop")
    return name


def _json_of(model: type[Model]) -> AfterValidator:
    return AfterValidator(lambda text: model.model_validate(parse_stored(text)))


Count = Annotated[int, Field(strict=True, ge=0, le=1 << 40)]
Flag = Annotated[int, Field(strict=True, ge=0, le=1)]
Id = Annotated[str, Field(strict=True, pattern=r"^[0-9a-f]{16}$")]
Owner = Annotated[str, Field(strict=True, pattern=rf"^({HOUSEHOLD}|[0-9a-f]{{32}})$")]
StopId = Annotated[str, Field(strict=True), AfterValidator(_known_stop)]
Text = Annotated[str, Field(strict=True)]
Time = Annotated[float, Field(strict=True, ge=0, le=1e11)]

_DIGEST = re.compile("[0-9a-f]{64}")

NEW_ID = "a new id"
"""As a default, it stands for an id that is made from the damaged one, the same every time."""


class _Thing(Model):
    id: Id = NEW_ID
    owner: Owner = HOUSEHOLD
    changed: Time = 0.0
    binned: Time | None = None


class _Child(_Thing, Look):
    pass


class _Game(_Thing):
    settings: Annotated[Text, _json_of(Settings)] = "{}"
    stop: StopId | None = None
    is_try: Flag = 0
    seed: Annotated[Text, Field(pattern=r"^-?[0-9]{1,100}$")] = "0"
    seq: Count = 0
    played: Time = 0.0


class _Board(_Thing):
    revision: Count = 0
    on_photo: Flag = 1


class _Try(Model):
    stop: StopId
    game: Id = NEW_ID
    won: Flag
    changed: Time = 0.0


class _Identity(Model):
    identity: Annotated[Text, Field(pattern=r"^[0-9a-f]{12}$")]


class _Owned(Model):
    owner: Owner = HOUSEHOLD


class _HouseRules(_Owned):
    changed: Time = 0.0


ROWS: dict[str, tuple[type[Model], str]] = {
    "children": (_Child, "children"),
    "identities": (_Identity, "details"),
    "tries": (_Try, "eggs"),
    "games": (_Game, "games"),
    "boards": (_Board, "boards"),
    "originals": (_Owned, "originals"),
    "house_rules": (_HouseRules, "house_rules"),
}
"""The plain values of each table, and what a row counts as that lacks one without a default."""


def mend_values(backup: ScratchBackup) -> None:
    """Afterwards every row has an owner, and names only children who are there."""
    for table, (model, loss) in ROWS.items():
        for row in backup.rows(table, ", ".join(model.model_fields)):
            _mend_row(backup, table, row, model, loss)
    _forget_unknown_children(backup)
    _find_again(backup, "played_boards", "board", named_in=("games",))
    _find_again(backup, "photos", "photo", named_in=("games", "boards"))
    _find_original_again(backup)


def _mend_row(
    backup: ScratchBackup, table: str, row: sqlite3.Row, model: type[Model], loss: str
) -> None:
    damaged = _damaged_fields(row, model)
    usual = {
        name: board_digest(tuple(row))[:16] if field.default == NEW_ID else field.default
        for name, field in damaged.items()
    }
    if any(field.is_required() for field in damaged.values()):
        backup.drop(table, row, loss)
    elif model is _Child and damaged.keys() & Look.model_fields.keys():
        backup.update(table, row, **usual | {"changed": 0.0})  # So any other look counts.
        backup.lost[loss] += 1
    else:
        backup.correct(table, row, **usual)


def _damaged_fields(row: sqlite3.Row, model: type[Model]) -> dict[str, FieldInfo]:
    try:
        model.model_validate(dict(row))
    except ValidationError as error:
        names = (str(each["loc"][0]) for each in error.errors())
        return {name: model.model_fields[name] for name in names}
    return {}


def _forget_unknown_children(backup: ScratchBackup) -> None:
    unknown = "WHERE child NOT IN (SELECT id FROM children) AND child IS NOT NULL"
    seated = "SELECT child FROM seats WHERE seats.game = number ORDER BY child IS NULL, seat"
    for loss, change in (
        ("eggs", "DELETE FROM tries"),
        ("details", "DELETE FROM identities"),
        ("details", "UPDATE seats SET child = NULL"),
        ("details", f"UPDATE games SET child = ({seated})"),
    ):
        backup.lost[loss] += backup.execute(f"{change} {unknown}").rowcount


def _find_again(backup: ScratchBackup, table: str, column: str, named_in: Sequence[str]) -> None:
    """Only what is in use is stored, so the one row that nobody names is the one that is missed."""
    named = " UNION ".join(
        f"SELECT {column} FROM {each} WHERE {column} NOT NULL" for each in named_in
    )
    missed = backup.execute(f"{named} EXCEPT SELECT digest FROM {table}").fetchall()
    query = f"SELECT digest FROM {table} WHERE typeof(digest) = 'text' AND digest NOT IN ({named})"
    unnamed = backup.execute(query).fetchall()
    if len(missed) == len(unnamed) == 1 and not _DIGEST.fullmatch(str(missed[0][0])):
        for each in named_in:
            is_missed = f"{column} NOT IN (SELECT digest FROM {table} WHERE digest NOT NULL)"
            change = f"UPDATE {each} SET {column} = ? WHERE {is_missed}"
            backup.lost["details"] += backup.execute(change, tuple(unnamed[0])).rowcount


def _find_original_again(backup: ScratchBackup) -> None:
    """An original is kept only with its owner's board, so it tells that board's damaged photo."""
    boards = backup.execute(
        "SELECT rowid AS row, photo, owner FROM boards"
        " WHERE photo NOT IN (SELECT digest FROM photos) AND photo NOT NULL"
    ).fetchall()
    originals = backup.execute(
        "SELECT photo, owner FROM originals WHERE photo IN (SELECT digest FROM photos)"
        " EXCEPT SELECT photo, owner FROM boards"
    ).fetchall()
    if len(boards) == len(originals) == 1 and boards[0]["owner"] == originals[0]["owner"]:
        backup.correct("boards", boards[0], photo=originals[0]["photo"])
