"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

GameName = Annotated[str, typer.Argument(metavar="GAME", help="dizzy or rallye.")]
DataFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where games are saved.", show_default="your data folder"),
]


def data_folder(chosen: Path | None) -> Path:
    return (chosen or user_data_path("dinotable", appauthor=False)).expanduser().absolute()
