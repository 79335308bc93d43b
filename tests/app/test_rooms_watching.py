"""A game that is open on two of the family's devices."""

from dinotable.store.family import HOUSEHOLD
from tests.support.devices import RED_TO_MOVE


def standing(page):
    page.catch_up()
    return {name for name in ("elsewhere", "watching") if page.company[name]}


def test_the_second_device_is_told_and_either_may_take_over(devices, family):
    game = family.new_game(game="dizzy")
    first, same_device = family.open(game), family.open(game)
    assert standing(first) == standing(same_device) == set()
    second = devices.new(owner=HOUSEHOLD).open(game)
    assert standing(second) == {"elsewhere"}

    assert second.do("watch") is None
    assert (standing(first), standing(second)) == (set(), {"elsewhere", "watching"})
    assert second.do("take_over") is None
    assert standing(first) == standing(same_device) == {"elsewhere", "watching"}
    assert standing(second) == set()


def test_a_device_that_watches_changes_nothing_until_it_takes_over(devices, family):
    game = family.made("/api/records", content=RED_TO_MOVE)
    first = family.open(game)
    assert first.do("move", move="move 0+1") is None
    devices.new(owner=HOUSEHOLD).open(game).do("take_over")
    refusals = {first.do("roll"), first.do("move", move="move 0+2"), first.do("undo")}
    assert (refusals, first.state["seq"]) == ({"only_watching"}, 1)
    assert first.do("take_over") is None
    assert first.do("move", move="move 0+2") is None


def test_a_guest_is_no_other_device_of_the_family_and_cannot_take_over(devices):
    host, game, token = devices.room()
    page, guest = host.open(game), devices.new().join(token, seat=1)
    assert guest.do("take_over") == "host_only"
    assert standing(page) == standing(guest) == set()
