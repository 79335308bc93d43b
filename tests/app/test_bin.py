"""What is deleted leaves the shelves, and comes back whole until it is deleted for good."""

import json

import pytest

from dinotable.store.bin import DAY_SECONDS
from dinotable.store.children import MOST_CHILDREN
from tests.released.sample import noted
from tests.support.backups import backup_of, restore, rows_in
from tests.support.children import add_child, fill_class, looks_of
from tests.support.devices import refusal
from tests.support.games import GAMES

LESSON = json.loads(GAMES["rallye"].shipped_text("lesson"))
ADDRESS = {"child": "children", "game": "games", "board": "boards"}


def delete(device, kind, thing):
    device.http("DELETE", f"/api/{ADDRESS[kind]}/{thing}").raise_for_status()


def bring_back(device, kind, thing):
    return device.http("POST", f"/api/bin/{kind}/{thing}/return")


def in_bin(device):
    return [(each["kind"], each["id"]) for each in device.http("GET", "/api/bin").json()["things"]]


def together(device, *children):
    wish = {"game": "rallye", "options": {"players": len(children)}}
    return device.new_game(**wish, child=children[0], children=children)


@pytest.fixture
def things(devices, family):
    fox = add_child(family, "fox")
    game = family.new_game(game="dizzy", child=fox)
    devices.sql("INSERT INTO tries VALUES (?, 'stack', ?, 1, 1.5)", fox, game)
    return {"child": fox, "game": game, "board": family.made("/api/boards/files", json=LESSON)}


@pytest.mark.parametrize("kind", ADDRESS)
def test_a_deleted_thing_is_in_the_bin_and_comes_back_as_it_was(family, things, kind):
    def shown():
        lists = (family.http("GET", f"/api/{each}").text for each in ADDRESS.values())
        return things[kind] in "".join(lists)

    before = rows_in(backup_of(family))
    delete(family, kind, things[kind])
    assert (shown(), in_bin(family)) == (False, [(kind, things[kind])])
    assert family.http("DELETE", f"/api/{ADDRESS[kind]}/{things[kind]}").status_code == 404
    assert bring_back(family, kind, things[kind]).status_code == 204
    assert refusal(bring_back(family, kind, things[kind])) == (404, "not_in_bin")
    assert (shown(), rows_in(backup_of(family))) == (True, before)


@pytest.mark.parametrize("kind", ADDRESS)
def test_only_the_owner_reaches_into_the_bin_and_only_for_what_is_in_it(
    devices, family, things, kind
):
    for_good, stranger = f"/api/bin/{kind}/{things[kind]}", devices.new()
    assert refusal(family.http("DELETE", for_good)) == (404, "not_in_bin")
    delete(family, kind, things[kind])
    stranger.http("DELETE", "/api/bin").raise_for_status()
    assert refusal(stranger.http("DELETE", for_good)) == (404, "not_in_bin")
    assert refusal(bring_back(stranger, kind, things[kind])) == (404, "not_in_bin")
    assert (in_bin(stranger), len(in_bin(family))) == ([], 1)
    family.http("DELETE", for_good).raise_for_status()
    assert things[kind] not in [row[0] for row in devices.sql(f"SELECT id FROM {ADDRESS[kind]}")]


def test_the_bin_keeps_things_for_thirty_days(devices, family, things):
    delete(family, "board", things["board"])
    devices.epoch += 29.5 * DAY_SECONDS
    delete(family, "child", things["child"])
    listed = family.http("GET", "/api/bin").json()["things"]
    assert [each["days_left"] for each in listed] == [30, 1]
    assert (listed[0]["games"], listed[0]["eggs"], listed[0]["child"]["animal"]) == (1, 1, "fox")
    devices.epoch += DAY_SECONDS
    assert in_bin(family) == [("child", things["child"])]
    devices.epoch += 30 * DAY_SECONDS
    assert in_bin(family) == []
    assert {table for table, rows in rows_in(backup_of(family)).items() if rows} == {"children"}


def test_the_frog_takes_the_first_releases_games_along_and_brings_them_back(family, released):
    restore(family, released)
    games = family.games("first")
    told = family.http("GET", "/api/children/first/belongings").json()
    assert told == {"games": len(noted("notes")["games"]), "shared": 0, "eggs": 0}
    delete(family, "child", "first")
    assert family.games() == []
    bring_back(family, "child", "first").raise_for_status()
    assert (family.games("first"), len(family.children())) == (games, 1)


def test_a_new_first_players_games_stay_theirs_when_the_old_one_comes_back(family):
    old = family.new_game(game="dizzy")
    family.http("PUT", "/api/children/first", json={"name": "Mia"})
    [mia] = family.children()
    delete(family, "child", mia["id"])
    new = family.new_game(game="dizzy")
    bring_back(family, "child", mia["id"]).raise_for_status()
    assert looks_of(family) == [("frog", "yellow", "Mia"), ("frog", "orange", "")]
    assert [family.games(child["id"]) for child in family.children()] == [[old], [new]]


@pytest.mark.parametrize("returning", [0, 1])
def test_a_game_of_two_siblings_is_there_for_as_long_as_either_is(family, returning):
    siblings = [add_child(family, animal) for animal in ("fox", "owl")]
    game = together(family, *siblings)
    assert family.http("GET", f"/api/children/{siblings[0]}/belongings").json()["shared"] == 1
    delete(family, "child", siblings[0])
    assert family.games() == [game]
    delete(family, "child", siblings[1])
    assert (family.games(), family.open(game).closed) == ([], "no_such_game")
    family.http("DELETE", f"/api/bin/child/{siblings[1 - returning]}").raise_for_status()
    bring_back(family, "child", siblings[returning]).raise_for_status()
    assert family.games(siblings[returning]) == [game]


@pytest.mark.parametrize("kind", ["game", "child"])
def test_deleting_ends_the_link_at_once_and_for_good(devices, kind):
    host, game, token = devices.room()
    guest = devices.new()
    page, thing = guest.join(token, 1), game if kind == "game" else "first"
    delete(host, kind, thing)
    page.farewell()
    assert devices.new().knock(token).status_code == 404
    bring_back(host, kind, thing).raise_for_status()
    assert devices.new().knock(token).status_code == 404
    assert (guest.open(game).closed, host.open(game).holders()) == ("no_such_game", [0, 0])


def test_a_child_in_the_bin_makes_room_and_needs_room(family):
    fill_class(family)
    gone = family.children()[1]
    delete(family, "child", gone["id"])
    newcomer = add_child(family, gone["animal"], colour=gone["colour"])
    assert refusal(bring_back(family, "child", gone["id"])) == (400, "too_many_children")
    delete(family, "child", family.children()[2]["id"])
    bring_back(family, "child", gone["id"]).raise_for_status()
    assert len({look[:2] for look in looks_of(family)}) == MOST_CHILDREN
    assert gone | {"id": newcomer} in family.children()


def test_a_backup_carries_the_bin_and_brings_back_what_it_has_outside(family, elsewhere, things):
    before, tablet = backup_of(family), elsewhere()
    for kind in ("game", "board", "child"):
        delete(family, kind, things[kind])
    assert restore(tablet, backup_of(family)) == {"children": 1, "binned": 3, "tries": 1}
    assert sorted(in_bin(tablet)) == sorted(in_bin(family))
    assert restore(tablet, before) == {"games": 1, "boards": 1, "children": 1}
    assert restore(tablet, backup_of(family)) == {"present": 2}
    assert rows_in(backup_of(tablet)) == rows_in(before)


def test_the_count_has_a_deleted_game_whose_child_is_in_the_bin_too(family, things):
    for kind in ("game", "child"):
        delete(family, kind, things[kind])
    assert in_bin(family) == [("child", things["child"])]
    assert family.http("GET", "/api/bin").json()["count"] == 2
