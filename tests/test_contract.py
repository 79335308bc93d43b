"""The page's types say what the application declares."""

import runpy
from pathlib import Path

WRITER = runpy.run_path(Path(__file__).parents[1] / "scripts" / "write_contract.py")


def test_the_generated_files_are_fresh():
    stale = [
        file.name for file, text in WRITER["files"]().items() if file.read_text("utf-8") != text
    ]
    assert stale == [], "Run: python scripts/write_contract.py"
