"""`dinotable board generate`"""

import sys
from typing import Annotated

import typer

from dinotable.cli.arguments import GameName


def generate(
    game: GameName,
    seed: Annotated[int, typer.Option(help="The same seed gives the same board.")],
    win_rate: Annotated[
        float | None,
        typer.Option(help="Rallye: how often `careful` should win.", show_default="0.7"),
    ] = None,
    length: Annotated[str, typer.Option(help="short, medium or long.")] = "medium",
) -> None:
    """Invent a board, check it in the lab, and print it."""
    from dinotable.core.job_steps import finish
    from dinotable.studio.inventing import invent
    from dinotable.studio.writing import write_board

    sys.stdout.write(write_board(finish(invent(game, seed, length, win_rate))))
