"""The family that the release 4dc8235 stored: how it came about, and what it looks like."""

import json
from hashlib import sha256
from pathlib import Path

from PIL import Image

from tests.support.children import add_child
from tests.support.expedition import begin, expedition, finish
from tests.support.photos import saved

FAMILY = Path(__file__).with_name("4dc8235")
TWO = {"game": "dizzy", "board": "lesson", "options": {"colours": ["red", "green"]}}
CORNERS = [[0.1, 0.1], [0.9, 0], [1, 1], [0, 0.9]]


def make_family(host, guest, unwelcome):
    """Returns the games by name, and the link that they are shared with."""
    games = {"nobody's": host.new_game(game="rallye", board="lesson")}
    host.http("PUT", "/api/children/first", json={"name": "Mia"}).raise_for_status()
    leo, gone = add_child(host, "lion", name="Léo", colour="blue"), add_child(host, "owl")
    for name, party, to_win in (
        ("lost together", {"companions": [leo]}, False),
        ("won", {"child": leo}, True),
        ("lost and deleted", {}, False),
    ):
        games[name] = begin(host, **party)
        finish(host, games[name], to_win)
    games["waiting at a stop"] = begin(host, companions=[gone])
    games["with the removed"] = host.new_game(**TWO, child=leo, children=[gone, leo])
    for name in ("nobody's", "waiting at a stop", "with the removed"):
        assert host.open(games[name]).do("roll") is None
    for path in (f"games/{games.pop('lost and deleted')}", f"children/{gone}"):
        host.http("DELETE", f"/api/{path}").raise_for_status()
    games["on the photo"] = host.new_game(game="rallye", board=_trace_board(host), child=leo)
    assert host.open(games["on the photo"]).do("roll") is None

    games["shared"] = host.new_game(**TWO, child="first")
    token = host.invite(games["shared"])
    guest.knock(token, 1).raise_for_status()
    unwelcome.knock(token).raise_for_status()
    assert host.open(games["shared"]).do("roll") is None
    games["rematch"] = host.made(f"/api/games/{games['shared']}/rematch")
    assert host.open(games["rematch"]).do("dismiss", guest=2) is None
    return {"games": games, "old_link": token, "link": host.invite(games["rematch"])}


def _trace_board(host):
    lesson = host.http("GET", "/api/boards/rallye-short").json()["board"]
    marks = json.dumps({"game": "rallye", "corners": CORNERS, "size": lesson["size"]})
    original = saved(Image.new("RGB", (120, 100), "tan"))
    board = host.made("/api/tracings", params={"marks": marks}, content=original)
    change = {"board": lesson | {"name": "Léo’s island"}, "revision": 0, "on_photo": True}
    host.http("PUT", f"/api/boards/{board}", json=change).raise_for_status()
    return board


def as_shown(host):
    """Only what both that release and today's program tell."""

    def get(path):
        return host.http("GET", f"/api/{path}").raise_for_status()

    def child(each):
        eggs = {
            stop["id"]: [stop[key] for key in ("cracks", "hatched", "won", "resume")]
            for stop in expedition(host, each["id"])[:2]
        }
        return each | {"games": host.games(each["id"]), "eggs": eggs}

    def game(listed):
        _, *moves = get(f"games/{listed['id']}/record").text.splitlines()
        return {key: listed[key] for key in ("id", "result", "changed")} | {
            "children": [each and each["id"] for each in listed["children"]],
            "board": [listed["board"][key] for key in ("digest", "photo")],
            "moves": ", ".join(json.loads(line)["move"] for line in moves),
        }

    def board(listed):
        path = f"boards/{listed['id']}"
        photos = {
            name: sha256(get(f"{path}/{name}.jpg").content).hexdigest()
            for name in ("photo", "original")
        }
        told = {key: listed[key] for key in ("id", "name", "playable")}
        return told | photos | get(f"{path}/corners").json()

    return {
        "children": list(map(child, host.children())),
        "games": list(map(game, get("games").json()["games"])),
        "boards": list(map(board, get("boards").json()["own"])),
    }
