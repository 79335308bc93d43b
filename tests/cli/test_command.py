import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest

from dinotable.store.database import FILE_NAME, Database
from tests.support.command import dinotable
from tests.support.games import GAMES


def refusal(*arguments):
    done = dinotable(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


def failed_start(data, port=0):
    return refusal("--no-browser", "--port", port, "--data", data)


def test_version_and_help():
    assert dinotable("--version").stdout == f"dinotable {version('dinotable')}\n"
    assert all(command in dinotable("--help").stdout for command in ("serve", "replay", "board"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_shipped_board_is_exported(game):
    printed = dinotable("board", "export", game.name).stdout
    assert game.read_board(json.loads(printed)) == game.shipped_board()


def test_an_unknown_game_and_a_missing_file(tmp_path):
    assert "Allowed: dizzy, rallye" in refusal("board", "export", "chess")
    assert "gone.jsonl cannot be read" in refusal("replay", tmp_path / "gone.jsonl")


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in failed_start(tmp_path, port)


def test_an_unwritable_data_folder(tmp_path):
    # Permissions would not stop root. These do.
    (tmp_path / "file").touch()
    assert "cannot be written to" in failed_start(tmp_path / "file" / "data")
    (tmp_path / FILE_NAME).mkdir()
    assert "cannot be written to" in failed_start(tmp_path)


DAMAGE = {
    "no database": lambda content: b"a shopping list\n" * 100,
    "cut off": lambda content: content[: len(content) // 2],
    "overwritten": lambda content: content[:4096] + b"\xaa" * (len(content) - 4096),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_named_and_kept(tmp_path, damage):
    Database(tmp_path).close()
    file = tmp_path / FILE_NAME
    file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
    assert f"{file} is damaged" in failed_start(tmp_path)
    assert file.read_bytes() == damaged


def test_only_its_owner_may_read_a_new_database(tmp_path):
    with closing(Database(tmp_path)):
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


def test_a_newer_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 999")
    assert "newer dinotable" in failed_start(tmp_path)


def test_starting_loads_no_heavy_library():
    program = "import sys, dinotable.cli, dinotable.server.launch; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "starlette" in loaded
    assert not loaded & {"numpy", "numba", "PIL"}
