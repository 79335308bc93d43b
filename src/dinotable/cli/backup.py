"""`dinotable backup`"""

from pathlib import Path
from typing import Annotated

import typer

from dinotable.cli.arguments import DataFolder, data_folder


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new file, or an earlier backup to replace.")
    ],
    data: DataFolder = None,
) -> None:
    """Copy everything that is saved into one file. The server may go on running."""
    from dinotable.records.backup import back_up

    games = back_up(data_folder(data), file.expanduser())
    print(f"Saved {games:,} game{'' if games == 1 else 's'} in {file}")
    print("It also holds the family's key and the invitations, so keep it private.")
