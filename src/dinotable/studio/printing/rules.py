"""The rules pages."""

from collections.abc import Iterator

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Table

from dinotable.studio.printing.kit import Kit
from dinotable.studio.printing.lettering import BODY, HEADING, TITLE, paragraph
from dinotable.studio.printing.pen import icon
from dinotable.texts import rulebook, say

PICTURE = 14


def rules(game: str, kit: Kit, language: str) -> Iterator[Flowable]:
    reworded = {
        say(f"{rulebook.PREFIX}{game}.{rule}", language=language): text
        for rule, text in kit.reworded.items()
    }
    mark = f"[{say('rules.ruling', language=language)}]"
    yield paragraph(say("rules.title", language=language), TITLE)
    yield paragraph(say("rules.about_rulings", language=language), BODY, mark)
    for section in rulebook.sections(game, language):
        first, *others = (
            paragraph(reworded.get(text.text, text.text), BODY, mark if text.ruling else "")
            for text in section.paragraphs
        )
        yield KeepTogether([_heading(section), first])
        yield from others


def _heading(section: rulebook.Section) -> Table:
    return Table(
        [[icon(section.picture, PICTURE), paragraph(section.heading, HEADING)]],
        colWidths=[(PICTURE + 2) * mm, None],
        style=[("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("LEFTPADDING", (0, 0), (-1, -1), 0)],
        spaceBefore=2 * mm,
    )
