import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from dinotable import art
from dinotable.core.errors import BadInput
from dinotable.core.jobs import finish
from dinotable.lab.measuring import measure_from
from dinotable.studio import trial
from tests.support.games import GAMES


def try_out(*arguments, **named):
    return finish(trial.try_out(*arguments, **named))


def shipped(game, **changes):
    return json.loads(GAMES[game].shipped_text("short")) | changes


def with_prints(*paths):
    board = shipped("dizzy")
    pairs = zip(board["paths"], paths, strict=False)
    return board | {"paths": [path | {"prints": prints} for path, prints in pairs]}


@pytest.mark.parametrize(
    ("game", "language", "verdict", "labels"),
    [
        (
            "rallye",
            "en",
            "Easy:",
            ["Future researchers", "Advanced explorers", "Super researchers"],
        ),
        ("dizzy", "fr", "Équitable", ["Rouge", "Bleu", "Vert", "Jaune"]),
    ],
)
def test_a_result_is_worded_drawn_and_plain(game, language, verdict, labels):
    trial.warm_up(game)
    result = try_out(shipped(game), language)
    assert result["verdict"].startswith(verdict)
    assert [bar["label"] for bar in result["bars"]] == labels
    assert all(art.picture(part["picture"]) for part in result["bars"] + result["facts"])
    plain = art.draw_board(GAMES[game].shipped_board("short"))
    assert len(ElementTree.fromstring(result["map"])) > len(ElementTree.fromstring(plain)) + 5
    assert pickle.loads(pickle.dumps(result)) == json.loads(json.dumps(result))


def test_the_bars_agree_with_the_lab():
    game = GAMES["rallye"]
    bars = try_out(shipped("rallye"), "de")["bars"]
    for bar, level in zip(bars, ("future", "advanced", "super"), strict=True):
        start = game.start(game.shipped_board("short"), {"level": level})
        won = measure_from(start, ["careful"], 7, 2000)["won"]
        assert bar["share"] == pytest.approx(won / 2000, abs=0.06)


def test_a_rallye_is_tested_with_the_familys_own_die():
    bars = try_out(shipped("rallye"), "en", options={"die": "1SSSSS"})["bars"]
    assert [bar["share"] for bar in bars] == [0, 0, 0]


def test_a_hopeless_rallye_is_named_with_its_cause():
    result = try_out(shipped("rallye", trail=["t1", "t2", "t3"], tokens=["B0"] * 13), "en")
    assert "won none" in result["verdict"]
    assert "station in 100" in result["facts"][1]["words"]


def test_a_rallye_with_eggs_on_every_token_has_nothing_to_play_for():
    result = try_out(shipped("rallye", tokens=["T1"] * 13), "en")
    assert "won before it begins" in result["verdict"]
    assert "No game was lost" in result["map_words"]


def test_a_very_dense_rallye_is_tested_at_the_first_level_only():
    names = ["station", *(f"f{number}" for number in range(1, 140))]
    roads = [[name, names[index - far]] for index, name in enumerate(names) for far in (1, 11, 12)]
    fields = {name: [30 * (index % 11), 30 * (index // 11)] for index, name in enumerate(names)}
    parts = {"fields": fields, "roads": roads, "trail": names[1:30], "nests": names[60:73]}
    result = try_out(shipped("rallye", **parts), "en")
    assert len(result["bars"]) == 1
    assert "only the first level" in result["facts"][-1]["words"]


def test_a_shorter_path_is_unfair():
    red, blue, *_ = (path["prints"] for path in shipped("dizzy")["paths"])
    assert try_out(with_prints(red, blue[:4]), "en")["verdict"].startswith("Not fair: Blue")


def test_a_dizzy_that_never_ends_is_named():
    in_the_cave = [[150 + number % 14, 150 + number // 14] for number in range(200)]
    result = try_out(with_prints(in_the_cave, in_the_cave), "en")
    assert "hardly ever end" in result["verdict"]
    assert [fact["picture"] for fact in result["facts"]] == ["warning"]


def test_a_board_with_a_fault_is_refused():
    with pytest.raises(BadInput) as refusal:
        try_out(shipped("rallye", tokens=["T0"]), "en")
    assert refusal.value.reason.code == "token_count"


def test_the_server_can_import_both_without_the_lab():
    imports = "import sys, dinotable.studio.trial, dinotable.studio.inventing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", imports], text=True).split()
    assert not {"numba", "numpy"} & set(loaded)
