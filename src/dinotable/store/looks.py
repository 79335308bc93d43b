"""How a child is shown: as an animal on a colour, with a name if they like."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, Field

from dinotable.core.errors import DinotableError
from dinotable.core.models import Model

L = TypeVar("L", bound="Look")

LONGEST_NAME = 20

Animal = Literal[
    "frog",
    "parrot",
    "turtle",
    "monkey",
    "fox",
    "panda",
    "lion",
    "elephant",
    "rabbit",
    "owl",
    "penguin",
    "cat",
]
Colour = Literal["yellow", "orange", "red", "pink", "purple", "blue", "turquoise", "green"]
ANIMALS: tuple[Animal, ...] = get_args(Animal)
COLOURS: tuple[Colour, ...] = get_args(Colour)


def _one_line(name: str) -> str:
    return " ".join(name.replace("\0", " ").split())


class Look(Model):
    """No two children of one owner have the same animal on the same colour."""

    animal: Animal = ANIMALS[0]
    colour: Colour = COLOURS[0]
    name: Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_one_line)] = ""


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
