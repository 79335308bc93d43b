"""Export, delete, import: the game or board is the same as before, as its owner sees it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dinotable.art.boards import photo_address
from dinotable.core.models import BOARD_LIMIT
from dinotable.records import record
from tests.support.cases import small_header
from tests.support.dense_boards import as_file, command_for, dense_rallye
from tests.support.games import GAMES
from tests.support.photos import saved
from tests.support.strategies import BOARDS, examples, games
from tests.support.talking import ask, hear

PHOTO = photo_address(saved(Image.new("RGB", (40, 40), "teal")))


def get(server, path):
    return server.http("GET", f"/api/{path}").raise_for_status()


def bring(server, content):
    return server.http("POST", "/api/boards/files", content=content).raise_for_status().json()["id"]


def board_again(server, board):
    file = get(server, f"boards/{board}/file").content
    server.http("DELETE", f"/api/boards/{board}").raise_for_status()
    return bring(server, file)


def game_again(server, game):
    file = get(server, f"games/{game}/record").content
    server.http("DELETE", f"/api/games/{game}").raise_for_status()
    return server.import_record(file)


def seen_board(server, board):
    photo = server.http("GET", f"/api/boards/{board}/photo.jpg").content
    return get(server, f"boards/{board}").json() | {"revision": 0, "photo": photo}


def seen_game(server, game):
    with server.socket(game) as socket:
        state = hear(socket)
    [shelved] = [each for each in get(server, "games").json()["games"] if each["id"] == game]
    scenes = get(server, f"games/{game}/scenes").json()
    state |= {"seq": 0, "events": []}  # Only the first screen to open a game sees its deal.
    return json.dumps([state, shelved | {"seq": 0}, scenes]).replace(game, "")


def assert_game_comes_back(server, game):
    before = json.loads(seen_game(server, game))
    again = game_again(server, game)
    assert json.loads(seen_game(server, again)) == before
    server.http("DELETE", f"/api/games/{again}")


@examples(8)
@given(
    board=st.one_of(*(boards() for boards in BOARDS.values())),
    name=st.text(),
    photo=st.booleans(),
    on_photo=st.booleans(),
)
def test_a_board_comes_back_the_same(server, board, name, photo, on_photo):
    board = board | {"name": name}
    first = bring(server, json.dumps(board | ({"background": PHOTO} if photo else {})))
    change = {"board": board, "revision": 0, "on_photo": on_photo or not photo}
    server.http("PUT", f"/api/boards/{first}", json=change).raise_for_status()
    before = seen_board(server, first)
    assert seen_board(server, board_again(server, first)) == before


@examples(8)
@given(data=st.data(), name=st.sampled_from(list(GAMES)), given_up=st.booleans())
def test_a_game_comes_back_the_same(server, data, name, given_up):
    first, *later = data.draw(games(name, most_moves=30))
    entries = [record.Entry(str(moment.move), moment.film) for moment in later]
    game = server.import_record(record.write_record(first.game, first.position, entries))
    with server.socket(game) as socket:
        if hear(socket)["view"]["next"] != "over" and given_up:
            assert ask(socket, type="give_up")["view"]["result"] == {"given_up": True}
    assert_game_comes_back(server, game)


def test_computers_animals_and_settings_come_back(server):
    animals = [seat["picture"] for seat in seats_of(server, players=4)][:0:-1]
    wish = {"players": ["person", "expert", "random"], "settings": {"gentle": False}}
    game = server.new_game(game="rallye", options={"players": 3}, pictures=animals, **wish)
    seen = seen_game(server, game)
    again = game_again(server, game)
    assert json.loads(seen_game(server, again)) == json.loads(seen)
    notes = json.loads(get(server, f"games/{again}/record").text.splitlines()[0])["dinotable"]
    assert notes["settings"] == {"gentle": False, "lesson": False}
    assert [seat["picture"] for seat in notes["seats"]] == animals
    assert [seat["player"] for seat in notes["seats"]] == wish["players"]


def seats_of(server, **options):
    game = server.new_game(game="rallye", options=options)
    return json.loads(get(server, f"games/{game}/record").text.splitlines()[0])["dinotable"][
        "seats"
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_comes_back_as_a_lesson(server, name):
    assert_game_comes_back(server, server.http("POST", f"/api/lessons/{name}").json()["id"])


def test_a_lesson_on_another_board_is_a_plain_game(server):
    notes = {"dinotable": {"settings": {"lesson": True}}}
    game = server.import_record(json.dumps(small_header("rallye") | notes))
    with server.socket(game) as socket:
        assert ask(socket, **command_for(hear(socket)))["events"]


def test_wrong_notes_are_refused_with_their_line(server):
    notes = {"dinotable": {"seats": [{"picture": "<img>"}] * 4}}
    answer = server.http("POST", "/api/records", content=json.dumps(small_header("dizzy") | notes))
    assert (answer.status_code, answer.json()["message"][:7]) == (400, "line 1:")


def full_of_accents():
    board = small_header("dizzy")["board"] | {"name": ""}
    return board | {"name": "é" * ((BOARD_LIMIT - len(as_file(board))) // 2)}


@pytest.mark.parametrize("make", [dense_rallye, full_of_accents])
def test_the_largest_board_comes_back_and_so_does_a_game_on_it(server, make):
    board = make()
    content = json.dumps(board, separators=(",", ":"), ensure_ascii=False)
    again = board_again(server, bring(server, content))
    game_again(server, server.new_game(game=board["game"], board=again))
