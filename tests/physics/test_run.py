import gc
import math
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given

from dinotable.physics.film import Film
from dinotable.physics.run import Floor, Pile, run_toy
from dinotable.physics.toy import TAIL_TIP
from dinotable.physics.world import RADIUS
from tests.support.strategies import examples, games
from tests.support.toy_scenes import BOARD, FLOOR, heap, run_in

CROWD = [Pile(spot, 1 + n % 3) for path in BOARD.paths for n, spot in enumerate(path.prints[9::4])][
    :10
]


def runs(piles, aim, count, floor=FLOOR):
    return [run_toy(floor, piles, aim, Random(seed)) for seed in range(count)]


def percent_felled(spots, aim_off=0):
    felled = []
    for seed in range(400):
        x, y = spot = spots[seed % len(spots)]
        aim = math.degrees(math.atan2(x - FLOOR.centre[0], FLOOR.centre[1] - y)) + aim_off
        felled += run_toy(FLOOR, [Pile(spot, 1)], aim % 360, Random(seed)).fallen
    return 100 * sum(felled) / len(felled)


def test_the_seed_decides_the_run():
    first = runs(CROWD, 300, 10)
    assert first == runs(CROWD, 300, 10)
    assert len({str(run.film) for run in first}) == 10


@pytest.mark.parametrize(("aim", "way"), [(0, (0, -1)), (90, (1, 0)), (180, (0, 1))])
def test_aims_go_clockwise_from_the_top(aim, way):
    x, y, _ = runs([], aim, 1)[0].film["toy"][2]
    offset = x - FLOOR.centre[0], y - FLOOR.centre[1]
    assert [part / math.hypot(*offset) for part in offset] == pytest.approx(way, abs=0.15)


def test_what_is_shown_is_what_is_judged():
    filmed = runs(CROWD, 300, 60)
    assert any(sum(run.fallen) for run in filmed)
    for fallen, film in filmed:
        shown = [[] for _ in CROWD]
        for disc in film["discs"]:
            assert all(frame < len(film["toy"]) for frame, _, _ in disc["track"])
            if disc["fell_at"] is None:
                offset = math.dist(disc["track"][-1][1:], CROWD[disc["pile"]].at)
                assert offset < FLOOR.spot_radius + RADIUS + 0.1
            else:
                assert disc["fell_at"] < len(film["toy"])
                shown[disc["pile"]].append(disc["level"])
        for pile, lost, levels in zip(CROWD, fallen, shown, strict=True):
            assert sorted(levels) == list(range(pile.height - lost, pile.height))


def test_movers_hit_each_other():
    row = [Pile((200, 130 - 17 * n), 1) for n in range(6)]
    out_of_his_reach = 0
    for _, film in runs(row, 0, 40):
        for disc in film["discs"]:
            poses = film["toy"][: disc["track"][0][0] + 1]
            nearest = min(math.dist(pose[:2], row[disc["pile"]].at) for pose in poses)
            out_of_his_reach += nearest > TAIL_TIP + RADIUS + 1
    assert out_of_his_reach


def test_a_stack_falls_more_easily_and_may_lose_just_its_top():
    lone, stack = ([run.fallen[0] for run in runs([Pile((200, 60), n)], 0, 200)] for n in (1, 3))
    assert {0, 1, 3} <= set(stack)
    assert stack.count(0) < lone.count(0)


def test_aim_matters_but_is_never_sure():
    halfway = [path.prints[(len(path.prints) - 1) // 2] for path in BOARD.paths]
    assert 65 <= percent_felled(halfway) <= 85
    assert percent_felled(halfway, aim_off=180) < 5


def test_nowhere_is_safe():
    assert percent_felled([path.prints[0] for path in BOARD.paths]) >= 15


def test_a_run_lasts_three_to_seven_seconds():
    for aim in range(0, 360, 45):
        for _, film in runs(CROWD, aim, 10):
            assert 3 <= (len(film["toy"]) - 1) / film["fps"] <= 7


def test_the_run_ends_when_he_leaves_the_board():
    for _, film in runs([], 0, 5, Floor((60, 60), (30, 30), 9)):
        assert len(film["toy"]) < film["fps"] * 2


def test_overlapping_movers_stand_until_he_comes():
    huddle = [Pile((900, 900), 3), Pile((900, 900), 1), Pile((905, 900), 2)]
    for run in runs(huddle, 0, 3, Floor((1000, 1000), (300, 300), 9)):
        assert run.fallen == [0, 0, 0]


def test_a_run_leaves_nothing_for_the_garbage_collector():
    gc.collect()
    gc.disable()
    try:
        for seed in range(5):
            run_in(heap, run_toy, seed)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_the_toy_needs_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import dinotable.physics.run;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert loaded - sys.stdlib_module_names == {"dinotable"}


@examples(25)
@given(games("dizzy"))
def test_on_odd_boards_the_film_still_fits_a_record(moments):
    for moment in moments:
        if moment.film:
            assert Film.read(moment.film, "film").to_json() == moment.film
            fallen = [disc for disc in moment.film["discs"] if disc["fell_at"] is not None]
            assert len(fallen) == sum(fall.movers for fall in moment.move.falls)
