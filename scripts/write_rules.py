"""Write docs/families/rules.md from the rules that the page shows and the declared options."""

from collections.abc import Iterator
from pathlib import Path

from dinotable.core import rulebook
from dinotable.core.options import options_of
from dinotable.core.parts import GAME_NAMES
from dinotable.texts import say

PAGE = Path(__file__).parents[1] / "docs" / "families" / "rules.md"


def blocks() -> Iterator[str]:
    yield "<!-- Written by scripts/write_rules.py from the English texts and the options. -->"
    yield "# The rules"
    yield "In our own words. A **ruling** settles what the printed rulebook leaves open."
    for game in GAME_NAMES:
        yield f"## {say(f'name.{game}')}"
        for section in rulebook.sections(game):
            yield f"### {section.heading}"
            for paragraph in section.paragraphs:
                yield "**Ruling:** " * paragraph.ruling + paragraph.text
    yield "## Options"
    yield "Records, `--option`, Python and the environments all use the names in the second column."
    yield "\n".join(option_table())


def option_table() -> Iterator[str]:
    yield "| Game | Option | Values, the default first | Meaning |"
    yield "| --- | --- | --- | --- |"
    for game in GAME_NAMES:
        for option in options_of(game):
            yield f"| {game} | `{option.name}` | {option.spell_values()} | {option.meaning} |"


def page() -> str:
    return "\n\n".join(blocks()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
