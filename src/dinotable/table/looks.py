"""Sees to it that no two children of one owner look the same."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import TypeVar

from dinotable.contract.family import ANIMALS, COLOURS, Look
from dinotable.core.errors import DinotableError

L = TypeVar("L", bound="Look")


def told_apart(look: L, others: Collection[Look]) -> L:
    """On another colour if one of the others looks the same, and as another animal if need be."""
    return next((each for each in _variations(look) if _is_free(each, others)), look)


def _variations(look: L) -> Iterator[L]:
    for animal, colour in product((look.animal, *ANIMALS), (look.colour, *COLOURS)):
        yield look.but(animal=animal, colour=colour)


def _is_free(look: Look, others: Collection[Look]) -> bool:
    return all((each.animal, each.colour) != (look.animal, look.colour) for each in others)


def check_free(look: Look, others: Collection[Look]) -> None:
    if not _is_free(look, others):
        raise DinotableError("look_taken")
