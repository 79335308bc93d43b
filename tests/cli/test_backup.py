import os
import resource
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from dinotable.store.backup import back_up
from dinotable.store.database import FILE_NAME, Database, StoreError
from tests.support.command import dinotable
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
        subprocess.run(["sh", "-ec", code_block("hosting.md", "sh")], env=names, check=True)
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
