"""Dizzy on paper: movers that stack, and two dice. The toy cannot be printed."""

from dinotable.art.palette import tint
from dinotable.games.dizzy.art.board import COLOURS
from dinotable.games.dizzy.art.plan import MOVERS
from dinotable.games.dizzy.rules.board import Board
from dinotable.games.dizzy.rules.options import Options
from dinotable.studio.printing.kit import Batch, Kit, Words, die, piece_size
from dinotable.studio.printing.pen import CUT, Figure, Pen

REWORDED = ("paths.board", "options.colours")


def kit(board: Board, options: Options, words: Words) -> Kit:
    field = 2 * board.print_radius
    movers = [_mover(colour, piece_size(field)) for colour in board.colours for _ in range(MOVERS)]
    batches = [
        Batch(words("movers"), words("movers.how"), movers, abreast=MOVERS),
        Batch(words("dice"), words.about_die(options.die), [die(options.die, "die-dino")] * 2),
    ]
    reworded = {rule: words(f"dizzy.{rule}") for rule in REWORDED}
    return Kit(field, words("dizzy.needs"), batches, reworded)


def _mover(colour: str, size: float) -> Figure:
    def paint(pen: Pen) -> None:
        centre = size * (0.5 + 0.5j)
        pen.disc(centre, size, COLOURS[colour], CUT)
        pen.disc(centre, 0.86 * size, tint(COLOURS[colour], 0.8))
        pen.sprite(f"mover-{colour}", centre - 0.03j * size, 0.68 * size)

    return Figure(size, size, paint)
