import json
import subprocess
import sys
from pathlib import Path


def test_damaged_input_is_read_or_refused():
    command = [sys.executable, "-m", "tests.fuzz.fuzzer", "200"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(set(endings) == {"read", "refused"} for endings in json.loads(done.stdout).values())
