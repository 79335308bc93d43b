from contextlib import closing

import pytest

from dinotable.store.database import FILE_NAME, Database
from tests.support.command import dinotable
from tests.support.family import save_family_game
from tests.support.server import Server


def test_a_backup_is_added_to_a_running_servers_games(tmp_path):
    file, data = tmp_path / "família #1?.backup", tmp_path / "data"
    games = {save_family_game(tmp_path / "old"), save_family_game(data)}
    saved = dinotable("backup", file, "--data", tmp_path / "old")
    assert saved.stdout.startswith("Saved 1 game in ")
    content = file.read_bytes()
    with Server(data) as server:
        assert [dinotable("restore", file, "--data", data).stdout for _ in range(2)] == [
            "Added 1 game and 0 boards.\n",
            "Added 0 games and 0 boards.\n1 game or board was here already.\n",
        ]
        assert {game["id"] for game in server.http("GET", "/api/games").json()["games"]} == games
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    ("name", "words"),
    [("letter", "not a backup"), ("missing", "No such file"), (f"open/{FILE_NAME}", "in a log")],
)
def test_another_file_is_refused_in_words(tmp_path, name, words):
    (tmp_path / "letter").write_text("Dear Grandma")
    with closing(Database(tmp_path / "open")):
        done = dinotable("restore", tmp_path / name, "--data", tmp_path / "data")
    assert done.returncode
    assert words in done.stderr
