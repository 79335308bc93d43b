"""The real `dinotable` command."""

import os
import subprocess
import sys


def dinotable(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "dinotable", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
        timeout=60,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
