"""A real file system of 4 MB. This file runs itself in a namespace, where it may mount one."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from dinotable.core.errors import BadInput
from dinotable.core.files import write_file
from dinotable.store.backups.writing import back_up
from dinotable.store.database import StoreError
from tests.support.server import Server


def test_a_full_disk_is_named_and_games_can_still_be_deleted(tmp_path):
    script = 'mount -t tmpfs -o size=4m small "$1" && exec "$0" -m tests.server.test_full_disk "$1"'
    command = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        script,
        sys.executable,
        tmp_path,
    ]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def start_games_until_refused(server):
    games = []
    while (answer := server.http("POST", "/api/games", json={"game": "rallye"})).is_success:
        games.append(answer.json()["id"])
    assert (answer.status_code, answer.json()["reason"]["code"]) == (507, "disk_full")
    return games


def live_on(disk):
    with Server(disk / "data") as server:
        games = [server.new_game(game="dizzy") for _ in range(12)]
        fill(disk)
        games += start_games_until_refused(server)
        with pytest.raises(BadInput, match="the disk is full"):
            write_file(disk / "export", bytes(1 << 20))
        with pytest.raises(StoreError, match="the disk is full"):
            back_up(disk / "data", disk / "backup")
        assert {file.name for file in disk.iterdir()} == {"data", "filler"}

        for game in games[:6]:
            fill(disk)
            server.http("DELETE", f"/api/games/{game}").raise_for_status()
        server.stop()
        fill(disk)
        server.start()
        for game in games[6:]:
            server.http("DELETE", f"/api/games/{game}").raise_for_status()
        fill(disk)
        server.http("DELETE", "/api/bin").raise_for_status()
        assert server.http("GET", "/api/bin").json()["count"] == 0

        (disk / "filler").unlink()
        assert server.new_game(game="dizzy")
        assert "Traceback" not in server.log


if __name__ == "__main__":
    live_on(Path(sys.argv[1]))
