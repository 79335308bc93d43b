"""A backup carries the children with their shelves and tries, and mixes nobody up."""

import pytest

from tests.support.backups import backup_of, changed, restore, rows_in
from tests.support.children import add_child, fill_class, looks_of
from tests.support.devices import refusal

FROG, FOX = ("frog", "yellow", ""), ("fox", "blue", "Zoë")


@pytest.fixture
def siblings(devices, family):
    """A backup in which the frog has a game that names nobody, and the fox has lost a try."""
    family.new_game(game="dizzy")
    fox = add_child(family, "fox", colour="blue", name="Zoë")
    game = family.new_game(game="rallye", child=fox)
    devices.sql("INSERT INTO tries VALUES (?, 'stack', ?, 0, 1.5)", fox, game)
    return backup_of(family)


def shelves(device):
    return [device.games(child["id"]) for child in device.children()]


def tries(device):
    return rows_in(backup_of(device))["tries"]


def test_an_untouched_first_player_gives_way_and_twice_is_once(family, elsewhere, siblings):
    tablet = elsewhere()
    assert restore(tablet, siblings) == {"games": 2, "children": 2, "tries": 1}
    assert (tablet.children(), shelves(tablet)) == (family.children(), shelves(family))
    once = rows_in(backup_of(tablet))
    assert restore(tablet, siblings) == {"present": 2}
    assert rows_in(backup_of(tablet)) == once


def test_so_does_one_whose_only_game_was_deleted_for_good(elsewhere, siblings):
    tablet = elsewhere()
    tablet.http("DELETE", f"/api/games/{tablet.new_game(game='dizzy', child='first')}")
    tablet.http("DELETE", "/api/bin")
    restore(tablet, siblings)
    assert looks_of(tablet) == [FROG, FOX]


@pytest.mark.parametrize("child", ["", "first"])
def test_the_first_players_of_two_devices_stay_two(family, elsewhere, siblings, child):
    tablet, before = elsewhere(), shelves(family)
    own = tablet.new_game(game="dizzy", child=child)
    restore(tablet, siblings)
    assert looks_of(tablet) == [FROG, ("frog", "orange", ""), FOX]
    assert shelves(tablet) == [[own], *before]
    assert restore(family, backup_of(tablet)) == {"games": 1, "children": 1, "present": 2}
    assert shelves(family) == [*before, [own]]


def test_a_backup_from_before_players_goes_to_the_first(family, released):
    family.http("PUT", "/api/children/first", json={"animal": "owl"})
    add_child(family, "fox")
    assert "children" not in restore(family, released)
    assert shelves(family) == [family.games(), []] != [[], []]


def test_the_look_that_was_chosen_last_counts(devices, family, elsewhere, siblings):
    tablet = elsewhere()
    restore(tablet, siblings)
    devices.epoch += 60
    family.http("PUT", f"/api/children/{family.children()[1]['id']}", json={"animal": "owl"})
    for file in (backup_of(family), siblings):
        restore(tablet, file)
        assert looks_of(tablet) == [FROG, ("owl", "yellow", "")]


def test_tries_are_united_and_a_win_is_never_lost(family, siblings):
    won = changed(siblings, "UPDATE tries SET won = 1")
    another = changed(siblings, "UPDATE tries SET game = '0123456789abcdef'")
    assert [restore(family, file).get("tries") for file in (won, siblings, another)] == [1, None, 1]
    assert sorted(won for _, _, _, won, _ in tries(family)) == [0, 1]


@pytest.mark.parametrize("for_good", [False, True])
def test_a_removed_child_comes_back_whole(family, siblings, for_good):
    before = family.children(), shelves(family), tries(family)
    family.http("DELETE", f"/api/children/{family.children()[1]['id']}")
    if for_good:
        family.http("DELETE", "/api/bin")
    restore(family, siblings)
    assert (family.children(), shelves(family), tries(family)) == before


def test_a_visitor_gets_children_of_their_own(devices, family, siblings):
    visitor, before = devices.new(), rows_in(siblings)
    restore(visitor, siblings)
    [[_], [game]], fox = shelves(visitor), visitor.children()[1]
    assert fox not in family.children()
    assert tries(visitor) == [(fox["id"], "stack", game, 0, 1.5)]
    assert restore(visitor, siblings) == restore(family, backup_of(visitor)) == {"present": 2}
    assert rows_in(backup_of(family)) == before
    assert visitor.open(game).company["seats"][0]["child"] == fox


def test_a_child_whose_id_is_damaged_keeps_their_games_and_tries(family, elsewhere, siblings):
    tablet = elsewhere()
    told = restore(tablet, changed(siblings, "UPDATE children SET id = '?' WHERE animal = 'fox'"))
    assert told["left_out"] == {"details": 1}
    assert (tablet.children(), shelves(tablet)) == (family.children(), shelves(family))
    assert tries(tablet) == tries(family)


def test_a_class_fits_on_a_new_device_but_not_beside_others(family, elsewhere, siblings):
    school, tablet = elsewhere(), elsewhere()
    fill_class(school)
    assert restore(tablet, backup_of(school)) == {"children": 40}
    answer = family.http("POST", "/api/backup", content=backup_of(school))
    assert refusal(answer) == (400, "backup_too_many_children")
    assert rows_in(backup_of(family)) == rows_in(siblings)
