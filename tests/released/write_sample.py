"""Lets a release write the sample that the tests beside this file open.

    git worktree add ../release a3df1a3
    python -m tests.released.write_sample a3df1a3 ../release/src

The same goes for 4dc8235. The release runs as a server of its own, and needs its own
dependencies. This only plays on it.
"""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dinotable.core.game import Kind
from dinotable.records.record import read_record
from dinotable.store.database import FILE_NAME
from tests.released import python_surface
from tests.released.family_sample import FAMILY, as_shown, make_family
from tests.released.sample import SAMPLE, family_of, photo, unpack_database, unwelcome_guest
from tests.support.backups import backup_of
from tests.support.devices import Devices
from tests.support.playing import carefully
from tests.support.server import Server


def play(host, game, pages, count):
    """Plays that many commands, or to the end. Returns them, each with the seat that gave it."""
    commands, random = [], Random(1)
    while len(commands) < count:
        *_, now = read_record(host.http("GET", f"/api/games/{game}/record").text)
        if now.position.next is Kind.OVER:
            break
        move = "" if now.position.next.is_chance else str(carefully(now.game, now.position, random))
        kind, seat = "move" if move else "roll", now.position.seat
        assert pages[seat % len(pages)].do(kind, move=move) is None
        commands.append({"seat": seat, "kind": kind, "move": move})
    return commands


def pages_of(name, game, host, guest):
    return [host.open(game), *([guest.open(game)] if name == "shared" else [])]


def fill(host, guest):
    marks = {"game": "dizzy", "corners": [[0, 0], [1, 0], [1, 1], [0, 1]], "size": [60, 50]}
    boards = {
        "traced": host.made("/api/tracings", params={"marks": json.dumps(marks)}, content=photo()),
        "copied": host.made("/api/boards/rallye-short/copy"),
    }
    two = {"colours": ["red", "green"]}
    games = {
        "dizzy-unfinished": host.new_game(game="dizzy"),
        "dizzy-finished": host.new_game(game="dizzy", board="lesson", options=two),
        "rallye-unfinished": host.new_game(game="rallye", board=boards["copied"]),
        "rallye-finished": host.new_game(game="rallye", board="lesson"),
        "shared": host.new_game(game="dizzy", board="short", options=two),
    }
    token = host.invite(games["shared"])
    guest.knock(token, 1).raise_for_status()
    for name, game in games.items():
        play(host, game, pages_of(name, game, host, guest), 999 if "-finished" in name else 14)
        (SAMPLE / f"{name}.jsonl").write_bytes(
            host.http("GET", f"/api/games/{game}/record").content
        )
    for name, board in boards.items():
        (SAMPLE / f"{name}.json").write_bytes(host.http("GET", f"/api/boards/{board}/file").content)
    return {"games": games, "boards": boards, "token": token}


def write(name, value, sample=SAMPLE):
    (sample / name).write_text(json.dumps(value, indent=1) + "\n", "utf-8")


def pack_database(data, sample):
    assert not (Path(data) / f"{FILE_NAME}-wal").exists()
    (sample / f"{FILE_NAME}.gz").write_bytes(gzip.compress((Path(data) / FILE_NAME).read_bytes()))


def write_family(release):
    FAMILY.mkdir(exist_ok=True)
    with TemporaryDirectory() as data:
        with Server(data, "--lan", env=release, seed=1) as server, Devices(server) as devices:
            host, guest = family_of(devices)
            notes = make_family(host, guest, unwelcome_guest(devices))
            write("notes.json", notes | {"shown": as_shown(host)}, FAMILY)
            (FAMILY / "backup.sqlite3.gz").write_bytes(gzip.compress(backup_of(host)))
        pack_database(data, FAMILY)


def write_first_release(release):
    SAMPLE.mkdir(exist_ok=True)
    with TemporaryDirectory() as data:
        with Server(data, "--lan", env=release) as server, Devices(server) as devices:
            notes = fill(*family_of(devices))
        pack_database(data, SAMPLE)
    with TemporaryDirectory() as data:
        unpack_database(Path(data))
        with Server(data, "--lan", env=release) as server, Devices(server) as devices:
            host, guest = family_of(devices)
            notes["next"] = {}
            for name, game in notes["games"].items():
                commands = play(host, game, pages_of(name, game, host, guest), 30)
                lines = host.http("GET", f"/api/games/{game}/record").text.splitlines()[1:]
                moves = [json.loads(line)["move"] for line in lines]
                notes["next"][name] = {"commands": commands, "moves": moves}
    write("notes.json", notes)
    listed = subprocess.check_output(
        [sys.executable, python_surface.__file__], env=os.environ | release
    )
    write("python.json", json.loads(listed))


if __name__ == "__main__":
    commit, source = sys.argv[1:]
    writer = {SAMPLE.name: write_first_release, FAMILY.name: write_family}[commit]
    writer({"PYTHONPATH": str(Path(source).resolve())})
