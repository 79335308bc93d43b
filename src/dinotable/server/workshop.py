"""The studio's heavy work. Each job loads its libraries itself, so the server starts without."""

from collections.abc import Sequence

from dinotable.core.game import Json
from dinotable.core.shapes import BoardShape, Point


def upright(content: bytes) -> bytes:
    from dinotable.studio import photos

    return photos.upright(content)


def thumbnail(content: bytes) -> bytes:
    from dinotable.studio import photos

    return photos.thumbnail(content)


def straighten(content: bytes, corners: Sequence[Point], size: Point) -> bytes:
    from dinotable.studio import photos

    return photos.straighten(content, corners, size)


def invent(game: str, seed: int, length: str, win_rate: float | None) -> Json:
    from dinotable.studio import inventing

    return inventing.invent(game, seed, length, win_rate)


def warm_up(game: str) -> None:
    from dinotable.studio import trial

    trial.warm_up(game)


def try_out(board: BoardShape, photo: bytes | None, language: str) -> Json:
    from dinotable.studio import trial

    return trial.try_out(board.to_json(), language, photo)


def print_board(board: BoardShape, photo: bytes | None, language: str, paper: str) -> bytes:
    from dinotable.studio import printing

    return printing.print_board(board, paper, language, photo)
