"""`dinotable backup` and `dinotable restore`"""

import shutil
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from dinotable.cli.arguments import DataFolder, data_folder
from dinotable.core.errors import BadInput, quote
from dinotable.core.paths import user_path
from dinotable.texts import say

REMARKS = ("children", "tries", "updated", "kept_twice", "present", "binned", "house_rules")
"""The counts that are told unless they are 0."""


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new file, or an earlier backup to replace.")
    ],
    data: DataFolder = None,
) -> None:
    """Copy everything that is saved into one file. The server may go on running."""
    from dinotable.store.backup import back_up, damage_in

    games = back_up(data_folder(data), user_path(file))
    print(say("backups.saved", {"games": f"{games:,}", "file": file}))
    print("It also holds the family's key and the invitations, so keep it private.")
    if damaged := damage_in(user_path(file)):
        print("These are damaged. They were copied as they are, but do not open:", file=sys.stderr)
        for table, row_id, _ in damaged:
            print(f"  {table.removesuffix('s')} {quote(row_id)}", file=sys.stderr)
        print("Keep your earlier backups, which may hold them whole.", file=sys.stderr)


def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, from the page or `dinotable backup`.")
    ],
    data: DataFolder = None,
) -> None:
    """Add a backup's games and boards to those that are saved. The server may go on running."""
    from dinotable.app import restoring
    from dinotable.store.database import Database
    from dinotable.store.scratch import needing_room, scratch_file

    with (
        _opened(user_path(file)) as source,
        closing(Database(data_folder(data))) as database,
        needing_room(),
        scratch_file(database.path.parent) as scratch,
    ):
        with scratch.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        counts = restoring.restore(database, scratch).to_json()
    print(say("backups.added", counts))
    for name in filter(counts.get, REMARKS):
        remark = say(f"backups.{name}", {"count": counts[name]})
        print(remark, file=sys.stderr if name == "damaged" else sys.stdout)
    if counts["of_others"]:
        print(say("backups.stay_with_others", {"count": counts["of_others"]}))


def _opened(file: Path) -> BinaryIO:
    from dinotable.store.disk import size_of

    if size_of(Path(f"{file}-wal")):
        raise BadInput("backup_has_log", file=str(file))
    try:
        return file.open("rb")
    except OSError as error:
        raise BadInput("unreadable_file", file=str(file), cause=error.strerror or "") from None
