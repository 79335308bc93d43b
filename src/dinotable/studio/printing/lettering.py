"""The typeface, the styles of text, and what can be printed of a title.

`fonts/` holds Nunito at the weights 500 and 800, as ReportLab cannot use a variable font.
"""

import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from dinotable.art.palette import DEEP_LEAF, INK

REGULAR, BOLD = "nunito-regular", "nunito-bold"
LONGEST_TITLE = 60


@cache
def _font(name: str) -> TTFont:
    return TTFont(name, BytesIO((files(__package__) / "fonts" / f"{name}.ttf").read_bytes()))


registerFont(_font(REGULAR))
registerFont(_font(BOLD))


def _style(font: str, size: float, colour: str = INK, **more: Any) -> ParagraphStyle:
    return ParagraphStyle(
        font, fontName=font, fontSize=size, leading=1.3 * size, textColor=HexColor(colour), **more
    )


TITLE = _style(BOLD, 24, DEEP_LEAF, spaceAfter=4)
LONG_TITLE = _style(BOLD, 16, DEEP_LEAF)
HEADING = _style(BOLD, 14, DEEP_LEAF, spaceBefore=9, spaceAfter=2)
BODY = _style(REGULAR, 11, spaceAfter=5, allowWidows=0)


def paragraph(text: str, style: ParagraphStyle = BODY, mark: str = "") -> Paragraph:
    """Text stays text, whatever markup it holds. A `mark` goes before it, in bold."""
    lead = f'<font name="{BOLD}" color="{DEEP_LEAF}">{escape(mark)}</font> ' if mark else ""
    return Paragraph(lead + escape(text), style)


def printable(title: str) -> str:
    """The title without the symbols that the typeface lacks. If it lacks a letter, nothing."""
    known = _font(BOLD).face.charToGlyph
    whole = " ".join(unicodedata.normalize("NFC", title).split())
    shown = whole[:LONGEST_TITLE]
    if any(sign.isalnum() and ord(sign) not in known for sign in shown):
        return ""
    kept = "".join(sign for sign in shown if sign.isprintable() and ord(sign) in known)
    kept = " ".join(kept.split())
    return f"{kept}…" if kept and shown != whole else kept
