"""Finds the keys of a board that mean nothing here. In a typed board, most are misspellings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from dinotable.core.errors import Reason, nearest, quote
from dinotable.core.game import AnyGame
from dinotable.core.models import Model

PHOTO_KEYS = ("background", "on_photo", "original")
MOST_NAMED = 20


def unknown_keys(game: AnyGame, data: object) -> list[tuple[str, Reason]]:
    """Each with its place in the file. The board need not be valid."""
    return list(islice(_search(data, game.shipped_board("lesson"), "", PHOTO_KEYS), MOST_NAMED))


def _search(
    data: object, example: object, place: str, also_known: Collection[str] = ()
) -> Iterator[tuple[str, Reason]]:
    """`example` is the same part of a valid board."""
    if isinstance(example, Model) and isinstance(data, Mapping):
        fields = type(example).model_fields
        for key, value in data.items():
            where = f"{place}.{quote(key)}" if place else quote(key)
            if key in fields:
                yield from _search(value, getattr(example, key), where)
            elif key not in also_known:
                yield where, _warning(key, [*fields, *also_known])
    elif isinstance(example, tuple) and isinstance(example[0], Model) and isinstance(data, list):
        for index, entry in enumerate(data):
            yield from _search(entry, example[0], f"{place}[{index}]")


def _warning(key: object, known: Sequence[str]) -> Reason:
    if alike := nearest(key, known):
        return Reason("unknown_key", {"key": quote(key), "nearest": alike})
    return Reason("unrelated_key", {"key": quote(key)})
