"""What the documentation tells people to type, for tests to run."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def code_block(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    [block] = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    return block
