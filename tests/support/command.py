"""The real `dinotable` command."""

import os
import subprocess
import sys


def dinotable(*arguments, typed="", env=None):
    done = subprocess.run(
        # As for the installed command, the current folder is not on the path.
        [sys.executable, "-P", "-m", "dinotable", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=240,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
