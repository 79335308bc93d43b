"""Each game's rules, as sections for a page or a booklet.

A text's key is `rulebook.<game>.<section>.<name>`. The name `heading` is the section's heading, and
one that begins with `ruling_` settles what the printed rulebook leaves open.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from dinotable.core.parts import Part
from dinotable.texts import catalogue

PREFIX = "rulebook."
PICTURES = Part[Mapping[str, str]]("art.board", "RULEBOOK_PICTURES")
"""The names of a game's sections in reading order, each with the sprite that illustrates it."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    ruling: bool


@dataclass(frozen=True)
class Section:
    heading: str
    picture: str
    paragraphs: tuple[Paragraph, ...]


def sections(game: str, language: str = "en") -> list[Section]:
    return [
        _section(f"{PREFIX}{game}.{name}.", picture, language)
        for name, picture in PICTURES.of(game).items()
    ]


def _section(prefix: str, picture: str, language: str) -> Section:
    texts, heading = catalogue(language), prefix + "heading"
    # English gives the order, so that a translation's file may be sorted in any way.
    keys = (key for key in catalogue("en") if key.startswith(prefix) and key != heading)
    paragraphs = (Paragraph(texts[key], key.startswith(prefix + "ruling_")) for key in keys)
    return Section(texts[heading], picture, tuple(paragraphs))
