import copy
import pickle
import tomllib
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import dinotable
from dinotable import BadInput, Game, IllegalMove, MalformedMove
from dinotable.api.arguments import first_position
from dinotable.lab.measuring import measure_from
from tests.support.cases import CASES

GAMES = ("dizzy", "rallye")


def played(name, moves=10_000, **keywords):
    game, random = Game(name, board="lesson", **keywords), Random(0)
    for _ in range(moves):
        if not game.over:
            game.play(random.choice(game.legal_moves))
    return game


def test_the_public_names_are_there_and_documented():
    manual = (CASES.parents[2] / "docs/programmers/python.md").read_text("utf-8")
    members = [name for kind in (Game, dinotable.Position) for name in dir(kind) if name[0] != "_"]
    assert all(getattr(dinotable, name) for name in dinotable.__all__)
    assert [name for name in [*dinotable.__all__, *members] if name not in manual] == []


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_decides_the_game_and_a_record_brings_it_back(name, tmp_path):
    game = played(name, seed=5)
    assert game.over
    assert game.moves == played(name, seed=5).moves != played(name, seed=6).moves
    game.save(tmp_path / "игра.jsonl")
    loaded = Game.load(tmp_path / "игра.jsonl")
    assert (loaded.history, loaded.record()) == (game.history, game.record())
    for before, move, after in zip(game.history, game.moves, game.history[1:], strict=False):
        assert before.after(move) == after


@pytest.mark.parametrize("name", GAMES)
def test_copies_go_on_alike_and_apart(name):
    game = played(name, moves=2, seed=1)
    twins = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    twins.append(Game.from_record(game.record(), seed=1))
    before = game.position
    game.play(game.ask())
    for twin in twins:
        assert {twin.position} == {before}
        twin.play(twin.ask())
        assert twin.moves == game.moves


@pytest.mark.parametrize("name", GAMES)
def test_a_position_cannot_be_changed(name):
    position = Game(name, seed=1).position
    position.board["size"][0], before = 1, repr(position)
    position.pieces.clear()
    with pytest.raises(AttributeError):
        position.seat = 3
    assert (repr(position), position.board) == (before, Game(name).position.board)
    assert position.pieces


def test_a_position_shows_what_stands_where():
    position = Game.load(CASES / "dizzy-stack-loses-one-and-still-stacks.jsonl", seed=0).position
    drawing = ElementTree.fromstring(position._repr_svg_())
    used = [element.get("href") for element in drawing if element.tag.endswith("use")]
    assert used.count("#mover-red") == 5 + (position.seat == 0)
    assert {href[1:] for href in used} <= {element.get("id") for element in drawing}
    assert " ".join(map(str, position.pieces["red"])) in str(position)
    rescue = Game("rallye", seed=1).position
    assert all(f"{nest}={kind}" in str(rescue) for nest, kind in rescue.pieces["tokens"].items())
    assert "Spinosaurus in its lair" in str(rescue)


@pytest.mark.parametrize(
    ("move", "error"), [("fly", MalformedMove), ("roll 5", IllegalMove), ("maxx t1", IllegalMove)]
)
def test_a_refused_move_changes_nothing(move, error):
    game = Game("rallye", seed=1)
    before = game.record()
    with pytest.raises(error):
        game.play(move)
    assert game.record() == before


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"levle": "super"}, "levle"),
        ({"players": 9}, "at most 4"),
        ({"seed": 3.0}, "seed must be a whole number"),
        ({"board": "huge"}, "pocket"),
        ({"board": {"game": "rallye"}}, "missing"),
    ],
)
def test_bad_arguments_are_named(keywords, words):
    with pytest.raises(BadInput, match=words):
        Game("rallye", **keywords)


def test_numpy_numbers_serve_as_options_and_seeds():
    game = Game("rallye", seed=np.int64(1), players=np.int64(3), stop_to_collect=np.True_)
    assert game.record() == Game("rallye", seed=1, players=3, stop_to_collect=True).record()


def test_a_position_asks_our_bots_when_a_player_is_due():
    game = Game("rallye", seed=1)
    assert game.position.ask() == game.ask()
    assert game.position.ask("random", Random(1)) == game.position.ask("random", Random(1))
    with pytest.raises(IllegalMove, match="cannot happen now"):
        game.history[0].ask()
    with pytest.raises(BadInput, match="careful"):
        game.position.ask("clever")


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda *_: None, "answered “None”"),
        (lambda *_: "roll 5", "cannot happen"),
        (3, "bot must be"),
        (lambda _: "spino", "bot must take two arguments"),
    ],
)
def test_a_bot_without_a_legal_answer_is_refused(bot, words):
    with pytest.raises(BadInput, match=words):
        Game("rallye", seed=1).ask(bot)


def test_bots_in_files_of_one_name_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)  # which also puts the path back afterwards
    game = Game("rallye", seed=1)
    for index in (0, -1):
        file = tmp_path / str(index) / "random.py"
        file.parent.mkdir()
        file.write_text(f"def bot(position, random): return position.legal_moves[{index}]")
        assert game.ask(f"{file}:bot") == game.legal_moves[index]


def test_measure_seats_the_bots_and_takes_the_options():
    bots = ["random", "careful", "careful"]
    measured = dinotable.measure("rallye", board="pocket", games=50, head_start=1, bots=bots)
    start = first_position("rallye", "pocket", {"players": 3, "head_start": 1})
    assert measured == measure_from(start, bots, 1, 50)
    with pytest.raises(BadInput, match="games must be at least 1"):
        dinotable.measure("rallye", games=0)
    with pytest.raises(BadInput, match="module:name"):
        dinotable.measure("rallye", games=1, bots="clever")


def test_measure_takes_lambdas_closures_and_classes():
    def nth(index, seats):
        return lambda position, _: seats.add(position.seat) or position.legal_moves[index]

    class Last:
        made = 0

        def __init__(self):
            Last.made += 1

        def choose(self, position, random):
            return position.legal_moves[-1]

    def measured(bots):
        return dinotable.measure("rallye", board="pocket", games=3, bots=bots)

    first, second = set(), set()
    result = measured([nth(0, first), nth(-1, second)])
    assert (first, second, result["bots"]) == ({0}, {1}, [f"{__name__}:<lambda>"] * 2)
    assert pickle.loads(pickle.dumps(result)) == result
    assert measured(Last)["steps"] == measured(nth(-1, set()))["steps"]
    assert Last.made == 6
    with pytest.raises(ZeroDivisionError):
        measured(lambda *_: 1 / 0)


def test_the_version_is_the_project_s():
    project = tomllib.loads((CASES.parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert dinotable.__version__ == project["version"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("source", ["seed", "record", "fork"])
def test_a_game_taken_back_to_its_start_meets_the_same_dice_again(name, source):
    game = played(name, seed=5)
    record, history = game.record(), game.history
    assert [position.over for position in history] == [False] * len(game.moves) + [True]
    choices = [(at, move) for at, move in zip(history, game.moves, strict=False) if at.legal_moves]
    if source != "seed":
        game = Game.from_record(record) if source == "record" else game.fork(len(game.moves))
    for position, _ in reversed(choices):
        game.undo()
        assert game.position == position
    with pytest.raises(IllegalMove, match="no move to take back"):
        game.undo()
    for _, move in choices:
        game.play(game.legal_moves[0])
        game.undo()
        game = copy.copy(game)
        game.play(move)
    assert game.record() == record


@pytest.mark.parametrize("name", GAMES)
def test_a_fork_shares_the_beginning_and_nothing_else(name):
    game = played(name, seed=5)
    moves = game.moves
    for kept in range(min(len(moves), 12)):
        fork = game.fork(kept, seed=5)
        assert len(fork.moves) >= kept
        assert fork.moves == moves[: len(fork.moves)]
        fork.play(fork.legal_moves[0])
    assert game.moves == moves
    assert len({tuple(game.fork(0).moves) for _ in range(30)}) > 1
    for kept in (-1, len(moves) + 1):
        with pytest.raises(BadInput, match="moves must be at"):
            game.fork(kept)


@pytest.mark.parametrize("name", GAMES)
def test_the_odds_cover_every_roll_that_comes(name):
    game = played(name, seed=5)
    for position in game.history:
        if position.next != "roll":
            with pytest.raises(IllegalMove):
                position.roll_odds()
            continue
        odds = position.roll_odds()
        assert sum(odds.values()) == pytest.approx(1)
        drawn = {position.after(position.chance(Random(seed))) for seed in range(20)}
        assert drawn <= set(map(position.after, odds))


@pytest.mark.parametrize("name", GAMES)
def test_win_chances_come_from_every_kind_of_position(name, monkeypatch):
    game = played(name, seed=5)
    for position in {position.next: position for position in game.history}.values():
        chances = position.win_chances(games=50, seed=-1)
        assert len(chances) == position.seats
        assert sum(chances) == pytest.approx(1) if name == "dizzy" else len(set(chances)) == 1
    assert set(game.position.win_chances()) <= {0, 1}
    monkeypatch.setattr("dinotable.api.position.PLAYOUTS_AT_ONCE", 70)
    measured = dinotable.measure(name, board="pocket" if name == "rallye" else "short", games=200)
    start = Game(name, board="pocket" if name == "rallye" else "short").history[0]
    wins = measured.get("wins") or [measured["won"]] * start.seats
    assert start.win_chances(games=200) == [won / 200 for won in wins]


@pytest.mark.parametrize(
    ("argument", "misuse"),
    [
        ("game", lambda _: Game(None)),
        ("board", lambda _: Game("rallye", board=3)),
        ("file", lambda _: Game.load(None)),
        ("text", lambda game: Game.from_record(game.record().encode())),
        ("file", lambda game: game.save(3)),
        ("move", lambda game: game.play(0)),
        ("moves", lambda game: game.fork(game.moves)),
        ("seed", lambda game: game.fork(0, seed="1")),
        ("move", lambda game: game.position.after(None)),
        ("bot", lambda game: game.position.ask(Random(1))),
        ("random", lambda game: game.position.ask("careful", 1)),
        ("random", lambda game: game.history[0].chance(np.random.default_rng())),
        ("games", lambda game: game.position.win_chances(games=1e3)),
        ("position", lambda _: dinotable.Position("rallye")),
        ("bots", lambda _: dinotable.measure("rallye", games=1, bots=[None])),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(argument, misuse):
    with pytest.raises(BadInput, match=rf"^{argument} must be .*, not \w+\.$"):
        misuse(Game("rallye", board="lesson", seed=1))


@pytest.mark.parametrize("path", ["a\0b", "~a\0b/c", "\ud800.json", "~nobody_at_all/game.json"])
def test_a_path_that_leads_nowhere_is_refused_as_bad_input(path):
    game = Game("rallye", board="lesson", seed=1)
    for use in (Game.load, game.save, lambda file: Game("rallye", board=file)):
        with pytest.raises(BadInput):
            use(path)


def test_a_name_with_a_tilde_that_is_no_users_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game("rallye", board="lesson", seed=1)
    game.save("~draft.jsonl")
    assert (tmp_path / "~draft.jsonl").is_file()
    assert Game.load("~draft.jsonl").moves == game.moves
