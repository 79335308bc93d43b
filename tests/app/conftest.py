import logging
from contextlib import ExitStack
from functools import partial
from itertools import count
from random import Random

import pytest

from dinotable.store.backups.writing import back_up
from dinotable.store.family import HOUSEHOLD
from dinotable.table import new_games
from tests.released.sample import unpack_database
from tests.support.application import LocalDevices


@pytest.fixture(autouse=True)
def same_dice_in_every_run(monkeypatch):
    monkeypatch.setattr(new_games, "new_seed", partial(Random(1).getrandbits, 63))


@pytest.fixture
def devices(tmp_path, caplog):
    with LocalDevices(tmp_path) as made:
        yield made
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def family(devices):
    return devices.new(owner=HOUSEHOLD)


@pytest.fixture
def elsewhere(tmp_path):
    """Makes the family's device at another database."""
    with ExitStack() as stack:
        folders = (tmp_path / f"other{number}" for number in count())
        yield lambda: stack.enter_context(LocalDevices(next(folders))).new(owner=HOUSEHOLD)


@pytest.fixture
def released(tmp_path):
    """As `dinotable backup` wrote it in the release a3df1a3."""
    (folder := tmp_path / "released").mkdir()
    unpack_database(folder)
    back_up(folder, folder / "backup")
    return (folder / "backup").read_bytes()
