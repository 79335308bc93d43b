import os

import numpy as np
import pytest

from dinotable.core.jobs import finish
from dinotable.games.dizzy.kernels.runs import runs_of
from dinotable.games.dizzy.kernels.state import HEADINGS, MOVERS, SAMPLES
from dinotable.games.dizzy.rules import GAME
from dinotable.sim import disk_cache as keeping
from dinotable.sim.disk_cache import kept
from tests.support.dizzy_runs import felled_by_physics, felled_by_table, positions_before_runs

START = GAME.start(GAME.shipped_board(), {})


def test_it_fells_as_many_movers_as_the_physics_does_with_the_same_gait():
    positions = positions_before_runs(START, "careful", SAMPLES // 2)
    real = np.array([felled_by_physics(at, f"track {n}") for n, at in enumerate(positions)])
    table = np.array([felled_by_table(at)[n] for n, at in enumerate(positions)])
    assert table.sum() == pytest.approx(real.sum(), rel=0.03)
    assert np.mean(table == real) > 0.8


def test_start_and_cave_are_safe_and_a_quarter_turn_changes_nothing():
    runs = runs_of(START)
    assert (runs[..., [0, -1]] == MOVERS).all()
    assert np.mean(np.roll(runs, (HEADINGS // 4, 1), axis=(0, 2)) != runs) < 1e-4


def test_another_geometry_has_another_table_and_another_name_does_not():
    def table(**changes):
        return runs_of(GAME.start(START.board.model_copy(update=changes), {}))

    assert table(name="Another") is runs_of(START)
    assert (table(size=(300, 300)) == 0).sum() < (runs_of(START) == 0).sum()


def test_a_board_with_very_many_prints_takes_every_second_track():
    red, blue, *_ = START.board.paths
    paths = tuple(path.model_copy(update={"prints": path.prints * 6}) for path in (red, blue))
    runs = runs_of(GAME.start(START.board.model_copy(update={"paths": paths}), {}))
    assert (runs[:, ::2, :, 1:19] == runs_of(START)[:, ::2, :2, 1:19]).all()
    assert (runs[:, 1::2] == runs[:, ::2]).all()


class TestKeeping:
    @pytest.fixture(autouse=True)
    def folder(self, tmp_path, monkeypatch):
        monkeypatch.setenv("DINOTABLE_CACHE", str(tmp_path / "cache"))
        self.fills = 0
        return tmp_path / "cache"

    def fill(self, array):
        self.fills += 1
        array[:] = range(100)
        yield

    def fetch(self, key="key"):
        assert finish(kept(key, (100,), np.uint8, self.fill)).tolist() == list(range(100))
        return self.fills

    def test_each_key_is_made_once(self):
        assert [self.fetch(), self.fetch(), self.fetch("other")] == [1, 1, 2]

    @pytest.mark.parametrize(
        "damage",
        [lambda _: b"", lambda whole: whole[:-9], lambda whole: whole[:30] + b"\xff" + whole[31:]],
    )
    def test_a_damaged_file_is_replaced(self, folder, damage):
        self.fetch()
        (file,) = (folder / "runs").iterdir()
        file.write_bytes(damage(file.read_bytes()))
        assert [self.fetch(), self.fetch()] == [2, 2]

    def test_the_longest_unused_go_when_the_folder_is_full(self, folder, monkeypatch):
        self.fetch("used again")
        self.fetch("unused")
        for file in (folder / "runs").iterdir():
            os.utime(file, (0, 0))
        monkeypatch.setattr(keeping, "MOST_BYTES", 2 * file.stat().st_size)
        keys = ["used again", "new", "used again", "new", "unused"]
        assert [self.fetch(key) for key in keys] == [2, 3, 3, 3, 4]
        assert len(list((folder / "runs").iterdir())) == 2

    def test_it_works_where_nothing_can_be_written(self, folder):
        folder.write_text("a file in the folder's place")
        assert [self.fetch(), self.fetch()] == [1, 2]


def test_smaller_prints_lose_more_movers_in_the_table_as_in_the_physics():
    board = GAME.shipped_board("lesson")
    small, large = (
        runs_of(GAME.start(board.but(print_radius=radius), {})) for radius in (2.0, 60.0)
    )
    assert (small <= large).all()
    assert 1.01 < (small == 0).sum() / (large == 0).sum() < 1.15
