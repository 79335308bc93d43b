"""The real `dinotable` command."""

from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from tests.support.forks import start_command


def dinotable(*arguments, typed=""):
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("typed", "printed", "errors")]
        streams[0].write_text(typed, encoding="utf-8")
        process = start_command(arguments, streams)
        try:
            process.join(240)
            assert process.exitcode is not None, "the command does not end"
        finally:
            process.kill()
        printed, errors = (file.read_text(encoding="utf-8") for file in streams[1:])
    assert "Traceback" not in errors, errors
    return CompletedProcess(arguments, process.exitcode, printed, errors)
