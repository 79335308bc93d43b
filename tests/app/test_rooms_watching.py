"""A game that is open on two of the family's devices."""

from dinotable.store.family import HOUSEHOLD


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


def test_a_program_that_knows_nothing_of_watching_plays_on(devices, family):
    game = family.new_game(game="dizzy")
    older = family.open(game)
    devices.new(owner=HOUSEHOLD).open(game).do("take_over")
    assert older.do("roll") is None
    assert {message["type"] for message in older.messages} == {"table", "company", "update", "pong"}


def test_a_guest_is_no_other_device_of_the_family_and_cannot_take_over(devices):
    host, game, token = devices.room()
    page, guest = host.open(game), devices.new().join(token, seat=1)
    assert guest.do("take_over") == "host_only"
    assert standing(page) == standing(guest) == set()
