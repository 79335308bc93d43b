"""`dinotable board print`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from dinotable.cli.arguments import Settings, read_settings
from dinotable.cli.board.choosing import FileOrName, GameOfName, find_boards
from dinotable.core.errors import BadInput
from dinotable.core.files import user_path, write_file, writing_to


def print_and_play(
    file: FileOrName,
    out: Annotated[Path, typer.Option(metavar="PDF", help="A new file, or a PDF to replace.")],
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    language: Annotated[str, typer.Option(metavar="CODE", help="en, de, fr or it.")] = "en",
    option: Settings = None,
    game: GameOfName = None,
) -> None:
    """Make a PDF at true scale: the board, pieces to cut out, and the rules."""
    from dinotable.core.game import game_named
    from dinotable.records.board_files import warn_of_unknown_keys
    from dinotable.studio.checking import game_of
    from dinotable.studio.files import is_on_photo, unpack
    from dinotable.studio.photos import as_background
    from dinotable.studio.printing import print_board

    boards = find_boards(file, game)
    if len(boards) > 1:
        raise BadInput("board_of_which_game", name=file, allowed=", ".join(boards))
    [(data, background, board_file)] = boards.values()
    rules = game_named(game_of(data))
    warn_of_unknown_keys(rules, data, file)
    board = rules.read_board(data)
    photo = as_background(unpack(background)) if background and is_on_photo(data) else None
    options = read_settings(rules, board, option or [])
    target = Path(os.path.realpath(user_path(out)))
    with writing_to(out):
        _check_replaceable(target, board_file)
    pdf = print_board(board, paper.lower(), language.lower(), photo, options)
    write_file(user_path(out), pdf)
    print(f"Saved {out}. Print it at 100 %, on one side of the paper.")


def _check_replaceable(target: Path, board_file: Path | None) -> None:
    if not target.exists():
        return
    if board_file and target.samefile(board_file):
        raise BadInput("print_over_board", file=str(target))
    if not (target.is_file() and _is_pdf_or_empty(target)):
        raise BadInput("print_over_other", file=str(target))


def _is_pdf_or_empty(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(5) in (b"%PDF-", b"")
