"""Each child has a look, a shelf and a seat of their own."""

import pytest

from dinotable import art, texts
from dinotable.contract.family import ANIMALS, COLOURS
from dinotable.store.children import MOST_CHILDREN
from dinotable.store.family import HOUSEHOLD
from tests.support.backups import backup_of, restore
from tests.support.children import add_child, fill_class, looks_of
from tests.support.devices import RED_TO_MOVE, refusal

FOR_THREE = {"game": "rallye", "options": {"players": 3}}


def pictures(page):
    return [seat["picture"] for seat in page.company["seats"]]


def test_every_animal_has_a_picture_and_every_part_of_a_look_a_name():
    assert len({art.picture(f"friend-{animal}") for animal in ANIMALS}) == 12
    assert {f"name.{part}" for part in (*ANIMALS, *COLOURS)} <= texts.catalogue("en").keys()


def test_the_first_player_is_there_without_anything_being_written(devices, family):
    commits = devices.database.commits
    assert family.children() == [{"id": "first", "animal": "frog", "colour": "yellow", "name": ""}]
    assert family.games("first") == []
    assert devices.database.commits == commits


def test_a_shelf_has_the_games_that_a_child_began_or_sits_in(family):
    unnamed, fox, owl = (
        family.new_game(game="dizzy"),
        *(add_child(family, a) for a in ("fox", "owl")),
    )
    lesson = family.made(f"/api/lessons/dizzy?child={fox}")
    imported = family.made(f"/api/records?child={owl}", content=RED_TO_MOVE)
    both = family.new_game(**FOR_THREE, child=fox, children=[fox, "", owl])
    again = family.made(f"/api/games/{both}/rematch")

    assert family.games("first") == [unnamed]
    assert set(family.games(fox)) == {lesson, both, again}
    assert set(family.games(owl)) == {imported, both, again}
    assert len(family.games()) == 5
    assert family.open(lesson).company["seats"][0]["child"]["id"] == fox


def test_a_child_keeps_their_animal_in_every_seat_and_nobody_else_has_it(family):
    turtle = add_child(family, "turtle", name="Zoë")
    rallye = family.new_game(**FOR_THREE, child=turtle, children=["", turtle, ""])
    dizzy = family.new_game(
        game="dizzy",
        child=turtle,
        options={"colours": ["red", "blue"]},
        players=["careful", "person"],
    )
    page = family.open(rallye)
    assert [seat["role"] for seat in page.company["seats"]] == ["grown-up", "player", "grown-up"]
    assert pictures(page)[1] == "friend-turtle"
    computer, own = family.open(dizzy).company["seats"]
    assert (computer["child"], own["picture"], own["child"]["animal"]) == (
        None,
        "mover-blue",
        "turtle",
    )

    family.http("PUT", f"/api/children/{turtle}", json={"animal": "owl", "name": "Zoë"})
    assert page.farewell() is None
    listed = family.http("GET", "/api/games?game=rallye").json()["games"][0]
    assert (
        pictures(family.open(rallye))
        == listed["seats"]
        == ["friend-frog", "friend-owl", "friend-turtle"]
    )


def test_neither_a_record_nor_a_links_preview_has_a_name(devices, family):
    zoe = add_child(family, "fox", name="Zoe")
    game = family.new_game(**FOR_THREE, child=zoe)
    record, preview = (
        family.http("GET", f"/api/games/{game}/record"),
        devices.new().preview(family.invite(game)),
    )
    assert "Zoe" not in record.text + preview.text
    assert preview.json()["seats"][0]["picture"] == "friend-fox"
    assert family.made("/api/records", content=record.text) in family.games(zoe)


def test_removing_a_child_deletes_what_was_theirs_alone(devices, family):
    fox = add_child(family, "fox")
    alone, own = family.new_game(game="dizzy"), family.new_game(game="dizzy", child=fox)
    both = family.new_game(**FOR_THREE, child="first", children=["first", fox, ""])
    devices.sql("INSERT INTO tries SELECT id, 'stack', ?, 1, 1.5 FROM children", both)
    page = family.open(alone)

    assert family.http("DELETE", "/api/children/first").status_code == 204
    page.farewell()
    assert set(family.games()) == set(family.games(fox)) == {own, both}
    family.http("DELETE", "/api/bin")
    assert devices.sql("SELECT child FROM tries") == [(fox,)]
    assert family.open(both).do("roll") is None

    family.http("DELETE", f"/api/children/{fox}")
    assert (family.games(), family.children()[0]["id"]) == ([], "first")
    family.http("DELETE", "/api/bin")
    assert devices.sql("SELECT * FROM played_boards") == []


@pytest.mark.parametrize(
    ("look", "code"),
    [
        ({"animal": "unicorn"}, "not_one_of"),
        ({"animal": "fox", "colour": "#fff"}, "not_one_of"),
        ({"animal": "fox", "name": "n" * 21}, "text_too_long"),
        ({"animal": "fox", "name": 7}, "wrong_type"),
        ({"animal": "frog", "colour": "yellow"}, "look_taken"),
    ],
)
def test_a_look_that_cannot_be_is_refused(family, look, code):
    owl = add_child(family, "owl", name=" Ada \n Lou ")
    assert refusal(family.http("POST", "/api/children", json=look)) == (400, code)
    assert refusal(family.http("PUT", f"/api/children/{owl}", json=look)) == (400, code)
    assert looks_of(family) == [("frog", "yellow", ""), ("owl", "yellow", "Ada Lou")]


@pytest.mark.parametrize(
    ("wish", "code"),
    [
        ({"children": ["first", "first", ""]}, "child_misplaced"),
        ({"children": ["first", "", ""], "players": ["careful"] * 3}, "child_misplaced"),
        ({"children": ["first"]}, "seat_count"),
        ({"child": "nobody"}, "no_such_child"),
    ],
)
def test_children_who_cannot_sit_so_are_refused_and_nothing_is_stored(family, wish, code):
    assert refusal(family.http("POST", "/api/games", json=FOR_THREE | wish))[1] == code
    assert (family.games(), family.children()[0]["id"]) == ([], "first")


def test_there_is_room_for_a_class_and_no_more(family):
    fill_class(family)
    assert len(family.children()) == MOST_CHILDREN
    one_more = family.http("POST", "/api/children", json={"animal": "cat", "colour": "green"})
    assert refusal(one_more) == (400, "too_many_children")


def test_nobody_sees_or_touches_the_children_of_others(devices, family):
    fox, stranger = add_child(family, "fox"), devices.new()
    for answer in (
        stranger.http("GET", f"/api/games?child={fox}"),
        stranger.http("PUT", f"/api/children/{fox}", json={}),
        stranger.http("DELETE", f"/api/children/{fox}"),
        stranger.http("POST", "/api/games", json={"game": "dizzy", "child": fox}),
    ):
        assert refusal(answer) == (404, "no_such_child")
    assert len(stranger.children()) == 1


def test_a_damaged_look_does_not_cost_the_child(devices, family):
    add_child(family, "fox", colour="blue", name="Zoë")
    devices.sql("UPDATE children SET animal = x'ff' WHERE animal = 'fox'")
    assert looks_of(family)[1] == ("frog", "blue", "Zoë")


def test_a_browser_that_joins_the_family_brings_its_children(devices, family):
    visitor = devices.new()
    theirs = {visitor.new_game(game="dizzy"), visitor.new_game(game="dizzy", child="first")}
    ours, [child] = family.new_game(game="dizzy"), visitor.children()
    devices.loop.run(devices.application.hand_over(visitor.key, HOUSEHOLD))
    assert looks_of(family) == [("frog", "yellow", ""), ("frog", "orange", "")]
    assert (family.games("first"), set(family.games(child["id"]))) == ([ours], theirs)


def test_children_for_whom_the_family_has_no_room_follow_later(devices, family, elsewhere):
    fill_class(family)
    visitor = devices.new()
    games = [
        visitor.new_game(game="dizzy", child=child)
        for child in ("first", add_child(visitor, "fox"))
    ]
    joined = devices.new(owner=HOUSEHOLD, key=visitor.key)
    for arrived in (1, 2):
        assert joined.http("GET", "/api/children").json()["left_behind"] == 3 - arrived
        family.http("DELETE", f"/api/children/{family.children()[1]['id']}").raise_for_status()
        devices.loop.run(devices.application.hand_over(visitor.key, HOUSEHOLD))
        assert len(family.children()) == MOST_CHILDREN
        assert (set(family.games()), visitor.games()) == (set(games[:arrived]), games[arrived:])
        told = restore(elsewhere(), backup_of(family))
        assert told == {"children": 40, "games": arrived, "binned": arrived}
    assert "left_behind" not in joined.http("GET", "/api/children").json()
