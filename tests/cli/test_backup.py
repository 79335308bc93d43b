import os
import resource
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from dinotable.core.game import game_named
from dinotable.store.backups.writing import back_up
from dinotable.store.database import FILE_NAME, Database, StoreError
from dinotable.store.family import HOUSEHOLD
from tests.released.sample import unpack_database
from tests.support.application import LocalDevices
from tests.support.backups import backup_of, restore, rows_in
from tests.support.children import add_child
from tests.support.command import dinotable
from tests.support.devices import RED_TO_MOVE
from tests.support.expedition import FIRST, position_of
from tests.support.family import save_family_game
from tests.support.manual import code_block
from tests.support.server import Server
from tests.support.talking import ask, hear, standing


@pytest.fixture
def data(tmp_path):
    Database(tmp_path / "data").close()
    return tmp_path / "data"


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_a_backup_taken_during_play_is_restored_as_the_manual_says(data, tmp_path):
    file = tmp_path / "família #1?.backup"
    with Server(data) as server, ThreadPoolExecutor() as meanwhile:
        game = server.new_game(game="rallye")
        token = server.http("POST", f"/api/games/{game}/invitation").json()["link"].split("/")[-1]
        with server.socket(game) as socket:
            assert ask(socket, type="roll", seq=hear(socket)["seq"])["type"] == "update"
        before = standing(server, game)
        backing_up = meanwhile.submit(dinotable, "backup", file, "--data", data)
        while not wait([backing_up], timeout=0.05).done:
            server.http("DELETE", f"/api/games/{server.new_game(game='dizzy')}").raise_for_status()
        assert (backing_up.result().returncode, backing_up.result().stderr) == (0, "")
        assert file.stat().st_mode & 0o777 == 0o600
        assert set(tmp_path.iterdir()) == {data, file}

        server.http("DELETE", f"/api/games/{game}").raise_for_status()
        server.kill()
        names = os.environ | {"DATA": str(data), "FILE": str(file)}
        subprocess.run(["sh", "-ec", code_block("hosting/upkeep.md", "sh")], env=names, check=True)
        server.start()
        assert standing(server, game) == before
        assert server.http("POST", "/api/invitations/join", json={"token": token}).is_success


def test_an_earlier_backup_is_replaced(data, tmp_path):
    file = tmp_path / "backup"
    back_up(data, file)
    with closing(Database(data)) as database:
        newer = database.secret("newer")
    back_up(data, file)
    assert newer.encode() in file.read_bytes()


@pytest.mark.parametrize(
    "name",
    ["letter", "link", "data", f"data/{FILE_NAME}", f"data/{FILE_NAME}-wal", f"served/{FILE_NAME}"],
)
def test_nothing_else_is_overwritten(data, tmp_path, name):
    (tmp_path / "letter").write_text("Dear Grandma")
    (tmp_path / "link").symlink_to(data / FILE_NAME)
    (tmp_path / "served").mkdir()
    back_up(data, tmp_path / "served" / FILE_NAME)
    shutil.copy(tmp_path / "served" / FILE_NAME, data)
    Database(tmp_path / "served").close()
    before = contents(tmp_path)
    with pytest.raises(StoreError, match="other than an earlier backup"):
        back_up(data, tmp_path / name)
    assert contents(tmp_path) == before


def test_a_wrong_folder_is_named(data, tmp_path):
    with pytest.raises(StoreError, match=r"no dinotable database in .*typo"):
        back_up(tmp_path / "typo", tmp_path / "backup")
    with pytest.raises(StoreError, match=r"typo.*No such file or directory"):
        back_up(data, tmp_path / "typo" / "backup")
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize("sound_bytes", [0, 8192])
def test_a_damaged_database_does_not_replace_a_good_backup(data, tmp_path, sound_bytes):
    back_up(data, tmp_path / "backup")
    whole = (data / FILE_NAME).read_bytes()
    (data / FILE_NAME).write_bytes(whole[:sound_bytes].ljust(len(whole), b"?"))
    before = contents(tmp_path)
    with pytest.raises(StoreError, match="damaged"):
        back_up(data, tmp_path / "backup")
    assert contents(tmp_path) == before


def test_running_out_of_room_keeps_the_earlier_backup(data, tmp_path):
    back_up(data, tmp_path / "backup")
    with closing(Database(data)) as database:
        database.secret("long" * 100_000)
    before = contents(tmp_path)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "dinotable", "backup", tmp_path / "backup", "--data", data],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
    )
    assert (done.returncode, b"could not be made" in done.stderr) == (2, True)
    assert contents(tmp_path) == before


@pytest.fixture
def played(data):
    """A family with something of every kind."""
    with LocalDevices(data) as devices:
        family = devices.new(owner=HOUSEHOLD)
        devices.database.secret(HOUSEHOLD)
        restore(family, _released(data.parent / "release").read_bytes())
        shutil.rmtree(data.parent / "release")
        add_child(family, "fox", name="Leo")
        for statement in (
            "INSERT INTO tries SELECT id, ?, '0123456789abcdef', 1, 0 FROM children",
            "INSERT INTO originals SELECT DISTINCT photo, owner, '[[0,0],[1,0],[1,1],[0,1]]',"
            " x'ffd80000ffd9' FROM boards WHERE photo NOT NULL AND ? NOT NULL",
        ):
            devices.sql(statement, FIRST.id)
        yield devices, family


def _released(folder):
    folder.mkdir()
    unpack_database(folder)
    return back_up(folder, folder / "backup").file


def backups_in(folder):
    return sorted(file.name for file in folder.iterdir() if file.name != "data")


def test_a_nightly_backup_goes_on_whatever_the_family_does(played, data, tmp_path):
    family = played[1]
    game = family.made("/api/records", content=RED_TO_MOVE)
    board = family.http("GET", "/api/boards").json()["own"][0]["id"]
    one, other = (child["id"] for child in family.children())
    page = family.open(game)

    def edit():
        shown = family.http("GET", f"/api/boards/{board}").json()
        change = {"board": shown["board"] | {"name": "New"}, "revision": shown["revision"]}
        family.http(
            "PUT", f"/api/boards/{board}", json=change | {"on_photo": False}
        ).raise_for_status()

    def use(method, path, **arguments):
        return lambda: family.http(method, path, **arguments).raise_for_status()

    def do(kind, **values):
        assert page.do(kind, **values) is None

    position = position_of(family, game)
    move = str(next(iter(game_named("dizzy").legal_moves(position))))
    back_up(data, tmp_path / "nightly")
    for day in (
        lambda: do("move", move=move),
        lambda: do("undo"),
        edit,
        use("PUT", f"/api/children/{other}", json={"animal": "fox", "name": "Leon"}),
        use("POST", f"/api/children/{one}/join", json={"other": other}),
        use("DELETE", f"/api/games/{game}"),
        use("DELETE", f"/api/boards/{board}"),
        use("DELETE", f"/api/children/{one}"),
        use("DELETE", "/api/bin"),
    ):
        day()
        made = back_up(data, tmp_path / "nightly")
        assert (made.is_damaged, backups_in(tmp_path)) == (False, ["nightly"])
    assert rows_in(made.file.read_bytes())["games"] == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET options = '{'",
        "UPDATE moves SET move = 'move 0+1' WHERE ply = 1",
        "UPDATE moves SET film = x'00' WHERE film NOT NULL",
        "UPDATE boards SET board = '{'",
        "UPDATE photos SET jpeg = x'ffd8'",
        "UPDATE originals SET jpeg = x'00'",
        "UPDATE children SET animal = '?'",
        "UPDATE tries SET won = 7",
    ],
)
def test_damaged_data_goes_beside_the_good_backup(played, data, tmp_path, damage):
    file = tmp_path / "nightly.db"
    good = back_up(data, file).file.read_bytes()
    played[0].sql(damage)
    for _ in range(2):
        assert back_up(data, file).is_damaged
        assert backups_in(tmp_path) == ["nightly-damaged-1.db", "nightly.db"]
    assert file.read_bytes() == good


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET seed = '1'",
        "UPDATE moves SET film = NULL",
        "UPDATE originals SET jpeg = x'ffd80001ffd9'",
        "UPDATE children SET name = 'Lfo'",
        "UPDATE tries SET won = 0",
    ],
)
def test_damage_that_still_reads_well_keeps_the_earlier_backup(played, data, tmp_path, damage):
    good = back_up(data, tmp_path / "nightly").file.read_bytes()
    played[0].sql(damage)
    made = back_up(data, tmp_path / "nightly")
    assert (made.is_altered, made.earlier.read_bytes()) == (True, good)


def test_damage_is_told_and_its_last_good_copy_outlasts_deleting_it(data, tmp_path):
    file, first = tmp_path / "nightly", save_family_game(data)
    with closing(Database(data)) as database:
        database.secret(HOUSEHOLD)
    good = back_up(data, file).file.read_bytes()

    def spoil(game):
        with closing(sqlite3.connect(data / FILE_NAME)) as connection, connection:
            connection.execute("UPDATE games SET options = '{' WHERE id = ?", (game,))

    spoil(first)
    second = save_family_game(data)
    done = dinotable("backup", file, "--data", data)
    assert (done.returncode, "nightly-damaged-1" in done.stdout) == (1, True)
    assert f"game {first}" in done.stderr
    assert "left as it is" in done.stderr
    restored = dinotable("restore", tmp_path / "nightly-damaged-1", "--data", data / "other")
    assert "1 game is damaged, and was left out." in restored.stderr

    spoil(second)
    assert back_up(data, file).file.name == "nightly-damaged-2"
    with LocalDevices(data) as devices:
        for path in (f"games/{first}", f"games/{second}", "bin"):
            devices.new(owner=HOUSEHOLD).http("DELETE", f"/api/{path}").raise_for_status()
    done = dinotable("backup", file, "--data", data)
    assert (done.returncode, "nightly-earlier-1" in done.stderr) == (0, True)
    assert (tmp_path / "nightly-earlier-1").read_bytes() == good


@pytest.mark.parametrize("source", ["release", "page", "cut off"])
def test_the_backup_of_another_device_is_left_alone(data, tmp_path, source):
    content = _released(tmp_path / "other").read_bytes()
    if source == "page":
        with LocalDevices(tmp_path / "other") as devices:
            content = backup_of(devices.new(owner=HOUSEHOLD))
    (tmp_path / "theirs").write_bytes(content[:5000] if source == "cut off" else content)
    before = contents(tmp_path)
    done = dinotable("backup", tmp_path / "theirs", "--data", data)
    assert (done.returncode, "run dinotable restore" in done.stderr) == (2, True)
    assert contents(tmp_path) == before


def test_a_backup_of_the_release_is_kept_once_and_the_nightly_one_goes_on(tmp_path):
    file = _released(tmp_path / "data").rename(tmp_path / "nightly")
    before = file.read_bytes()
    for _ in range(2):
        save_family_game(tmp_path / "data")
        assert not back_up(tmp_path / "data", file).is_damaged
    assert backups_in(tmp_path) == ["nightly", "nightly-earlier-1"]
    assert (tmp_path / "nightly-earlier-1").read_bytes() == before


def test_a_database_that_was_put_back_keeps_the_newer_backup(played, data, tmp_path):
    (tmp_path / "put back").mkdir()
    shutil.copy(back_up(data, tmp_path / "nightly").file, tmp_path / "put back" / FILE_NAME)
    played[1].new_game(game="dizzy")
    newer = back_up(data, tmp_path / "nightly").file.read_bytes()
    assert back_up(tmp_path / "put back", tmp_path / "nightly").earlier.read_bytes() == newer
