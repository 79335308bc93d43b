"""Each limit refuses with its reason, and only whoever is past it. Large ones are scaled down."""

import pytest

from dinotable.app import limits
from dinotable.app.rooms.registry import IDLE_SECONDS
from dinotable.table.company import INVITATION_DAYS, MOST_GUESTS
from tests.support.cases import PLAYTHROUGHS
from tests.support.devices import RED_TO_MOVE, refusal

DAY = 24 * 3600
SMALL = {
    "MESSAGES": limits.Rate(20, 1),
    "NEW_GAMES": limits.Rate(6, 0.5),
    "UPLOADED_MEGABYTES": limits.Rate(4.5, 0.5),
    "UPLOADS_AT_ONCE": 3,
    "CONNECTIONS": 7,
    "CONNECTIONS_A_CLIENT": 4,
    "ROOMS": 3,
    "ROOMS_A_CLIENT": 2,
}


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for name, value in SMALL.items():
        monkeypatch.setattr(limits, name, value)


def refusals(requests):
    """None for each that is still waiting."""
    return [refusal(request.result()) if request.done() else None for request in requests]


def test_a_room_has_only_so_many_guests(devices):
    _, _, token = devices.room()
    guests = [devices.new() for _ in range(MOST_GUESTS)]
    assert {guest.knock(token).status_code for guest in guests} == {200}
    assert refusal(devices.new().knock(token)) == (400, "room_full")
    assert guests[0].knock(token, 1).status_code == 200


def test_a_flood_of_messages_is_refused_on_that_connection(devices):
    host, game, token = devices.room()
    hosts, guests = host.open(game), devices.new().join(token)
    for _ in range(25):
        guests.send("seen")
    assert guests.hear()["reason"]["code"] == "too_fast"
    assert hosts.do("move", move="move 0+1") is None
    guests.socket.close()
    hosts.wait_until(lambda: hosts.online() == [0])


def test_connections_are_limited_for_each_client_and_in_all(devices):
    host, game, token = devices.room()
    guest = devices.new()
    hosts = [host.open(game) for _ in range(5)]
    guests = [guest.join(token) for _ in range(4)]
    assert [page.closed for page in hosts] == [None] * 4 + ["too_many_at_once"]
    assert [page.closed for page in guests] == [None] * 3 + ["server_full"]
    for page in hosts:
        page.socket.close()
    guests[0].wait_until(lambda: guests[0].online() == [1])
    assert guest.open(game).closed is None


def test_rooms_are_limited_for_each_client_and_in_all(devices):
    one, other = devices.new(), devices.new()
    ones = [one.open(one.new_game(game="dizzy")).closed for _ in range(3)]
    others = [other.open(other.new_game(game="dizzy")).closed for _ in range(2)]
    assert (ones, others) == ([None, None, "too_many_at_once"], [None, "server_full"])


def test_a_flood_of_reactions_is_cut_short_and_the_game_goes_on(devices, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(1000, 1))
    host, game, _ = devices.room()
    page, allowed = host.open(game), limits.GESTURES.at_once
    outcomes = [page.do("react", picture="wow") for _ in range(allowed + 1)]
    assert outcomes == [None] * allowed + ["too_fast"]
    assert sum(message["type"] == "reacted" for message in page.messages) == allowed
    assert page.do("move", move="move 0+1") is None
    devices.loop.advance(1 / limits.GESTURES.a_second)
    assert page.do("react", picture="wow") is None


@pytest.mark.parametrize(
    ("allowed", "path", "content"),
    [
        (6, "/api/games", '{"game": "dizzy"}'),
        (4, "/api/records", RED_TO_MOVE),
        (2, "/api/records", RED_TO_MOVE.rstrip() + " " * 2**20),
    ],
    ids=["new games", "uploads", "megabytes"],
)
def test_a_rate_holds_for_a_client_whatever_its_device_and_refills(devices, allowed, path, content):
    def post(client):
        return devices.new(client).http("POST", path, content=content)

    assert [post("one").status_code for _ in range(allowed)] == [201] * allowed
    assert refusal(post("one")) == (429, "too_fast")
    assert post("other").is_success
    devices.loop.advance(5)
    assert post("one").is_success


def test_an_upload_is_stopped_as_soon_as_it_has_used_up_its_rate(devices):
    endless = devices.new().begin("POST", "/api/records", stalls=True, content=b" " * 3_700_000)
    assert refusals([endless]) == [(429, "too_fast")]


def test_uploads_are_limited_and_a_stalled_one_gives_up_its_place(devices):
    one, other = devices.new(), devices.new()
    uploads = [each.begin("POST", "/api/records", stalls=True) for each in [one] * 3 + [other] * 2]
    devices.loop.advance(limits.UPLOAD_SECONDS - 1)
    assert refusals(uploads) == [None, None, (429, "too_many_at_once"), None, (429, "server_full")]
    stalled = [upload for upload in uploads if not upload.done()]
    devices.loop.advance(2)
    assert refusals(stalled) == [(400, "upload_cut_off")] * 3
    assert one.http("POST", "/api/records", content=RED_TO_MOVE).is_success


def test_a_room_is_read_anew_only_after_it_has_been_idle(devices):
    host, game, token = devices.room()
    devices.sql("UPDATE rooms SET locked = 1")
    devices.loop.advance(IDLE_SECONDS - 1)
    assert devices.new().preview(token).is_success
    devices.loop.advance(IDLE_SECONDS + 1)
    assert host.open(game).company["locked"] is True


def test_an_abandoned_invitation_expires(devices):
    host, game, token = devices.room()
    guest = devices.new()
    devices.loop.advance((INVITATION_DAYS - 1) * DAY)
    assert guest.knock(token, 1).is_success
    devices.loop.advance((INVITATION_DAYS + 1) * DAY)
    assert refusal(devices.new().preview(token)) == (400, "invitation_expired")
    assert host.open(game).do("move", move="move 0+1") is None
    assert refusal(devices.new().knock(token)) == (400, "invitation_expired")
    assert guest.join(token).holders() == [0, 1]
    assert devices.new().knock(host.invite(game)).is_success
    assert refusal(devices.new().knock(token)) == (404, "no_such_invitation")


def test_heavy_jobs_are_queued_only_so_far_for_each_client_and_in_all(devices):
    """The game is one owner's, so that only a count by client gives these answers."""
    _, game, token = devices.room((PLAYTHROUGHS / "rallye.jsonl").read_bytes())
    share = limits.JOBS_A_CLIENT
    for client, queued in (("one", share), ("two", share), ("three", limits.JOBS - 2 * share)):
        browsers = [devices.new(client) for _ in range(queued + 1)]
        for browser in browsers:
            browser.knock(token).raise_for_status()
        reviews = [browser.begin("GET", f"/api/games/{game}/review") for browser in browsers]
        assert refusals(reviews) == [None] * queued + [(429, "coach_busy")]
