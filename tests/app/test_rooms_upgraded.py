"""Both releases kept a copy of a room's party in each of its games. These become rows."""

import hmac
import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from dinotable.store.database import FILE_NAME
from dinotable.store.family import HOUSEHOLD
from tests.support.application import LocalDevices
from tests.support.devices import refusal

DUMP = Path(__file__).parents[1] / "records" / "databases" / "3.sql"
GRANNY = {"guests": {"granny": 1}, "opened_by": "laptop"}
COPY = """
    INSERT INTO games (id, party, invitation, seats, changed, owner, game, board, options, settings,
        seed, seq)
    SELECT ?, ?, ?, replace(seats, 'a-device', 'granny'), 1.8e9, owner, game, board, options,
        settings, seed, seq FROM games WHERE number = 1
"""


@pytest.fixture
def upgraded(tmp_path):
    """Is given the games by their ids, each as its party and link. Granny has the second seat."""

    def upgrade(**games):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old, old:
            old.executescript(DUMP.read_text("utf-8"))
            for game, (party, link) in games.items():
                stored = json.dumps(party) if isinstance(party, dict) else party
                old.execute(COPY, (game, stored, link))
        devices = stack.enter_context(LocalDevices(tmp_path))
        assert devices.sql("PRAGMA foreign_key_check") == []
        return devices, devices.new(owner=HOUSEHOLD, key="laptop")

    with ExitStack() as stack:
        yield upgrade


def come_back(device, game, guest, chain):
    key = hmac.new(guest.encode(), chain.encode(), "sha256").hexdigest()[:32]
    return device.http("POST", "/api/invitations/return", json={"game": game, "key": key})


def test_a_chain_that_was_saved_without_a_name_is_found_by_its_rematches(upgraded):
    devices, host = upgraded(
        first=(GRANNY | {"rematch": "second"}, None),
        second=(GRANNY | {"rematch": "last"}, None),
        last=(GRANNY, "link"),
        other=(GRANNY, "other-link"),
    )
    assert host.open("first").company["rematch"] == "second"
    assert come_back(devices.new(), "first", "granny", "first").is_success
    assert host.open("last").do("dismiss", guest=1) is None
    granny = devices.new(key="granny")
    assert granny.open("first").closed == "sent_away"
    assert granny.open("other").holders() == [0, 1]


def test_keys_links_and_everybodys_standing_are_carried_over(upgraded):
    party = GRANNY | {"chain": "deleted", "locked": True, "old_links": ["old"], "hosts": ["phone"]}
    party |= {"browsers": {"tablet": "granny"}, "sent_away": ["rude"], "unshared": ["former"]}
    devices, host = upgraded(first=(party | {"rematch": "gone"}, None), last=(party, "link"))
    for game in ("first", "last"):
        page = devices.new(key="tablet").open(game)
        assert (page.company["you"], page.holders(), page.company["locked"]) == (1, [0, 1], True)
        assert come_back(devices.new(), game, "granny", "deleted").is_success
    assert devices.new(key="granny").preview("old").json()["id"] == "last"
    assert devices.new(owner=HOUSEHOLD, key="phone").join("link").company["you"] == 0
    assert refusal(devices.new().knock("old")) == (404, "no_such_invitation")
    assert refusal(devices.new().knock("link")) == (400, "room_locked")
    assert devices.new(key="rude").open("last").closed == "sent_away"
    assert devices.new(key="former").open("last").closed == "no_longer_shared"
    assert host.open("first").do("unlock") is None
    assert devices.new().join("link").company["you"] == 2


def test_an_expired_link_stays_expired(upgraded):
    devices, _ = upgraded(game=(GRANNY | {"expired": True}, "link"))
    assert refusal(devices.new().knock("link")) == (400, "invitation_expired")


def test_a_guest_whom_only_an_earlier_game_still_lists_does_not_get_back_in(upgraded):
    devices, host = upgraded(
        first=(GRANNY | {"rematch": "last"}, None), last=({"guests": {"uncle": 1}}, "link")
    )
    assert devices.new(key="granny").open("last").closed == "no_longer_shared"
    assert host.open("last").holders() == [0, None]


def test_guests_who_joined_different_games_of_a_chain_get_different_numbers(upgraded):
    devices, _ = upgraded(
        first=(GRANNY | {"chain": "first"}, "link"),
        last=({"guests": {"uncle": 1, "aunt": 2}, "chain": "first"}, "later-link"),
    )
    pages = [devices.new(key=key).open("first") for key in ("uncle", "aunt", "granny")]
    assert [page.company["you"] for page in pages] == [1, 2, 3]
    assert pages[-1].holders() == [0, 3]
    assert devices.new().knock("link").json()["id"] == "first"


@pytest.mark.parametrize(
    "damaged",
    [
        "{",
        "7",
        b"\xff",
        {"guests": 7, "browsers": [1], "hosts": {"a": None}, "old_links": [[]], "rematch": [3]},
        {"guests": {"granny": "one"}, "browsers": {"tablet": "granny"}, "chain": 5},
    ],
)
def test_a_damaged_party_costs_only_its_guests(upgraded, damaged):
    devices, host = upgraded(damaged=(damaged, "link"), whole=(GRANNY, "whole-link"))
    assert [person["number"] for person in host.open("damaged").company["people"]] == [0]
    assert devices.new().join(host.invite("damaged"), 1).holders() == [0, 1]
    assert devices.new(key="granny").join("whole-link").holders() == [0, 1]
