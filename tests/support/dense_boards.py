"""The heaviest boards that the limits allow, as the files that a user would import."""

import json
from random import Random

from dinotable import bots
from dinotable.core.models import BOARD_LIMIT
from dinotable.games.dizzy.rules.board import MOST_PRINTS
from dinotable.games.rallye.rules.board import MOST_FIELDS, MOST_NESTS
from dinotable.records.record import Entry, write_record
from tests.support.games import GAMES

COLOURS = ("red", "blue", "green", "yellow")


def as_file(board):
    return json.dumps(board, separators=(",", ":"))


def _six_ways():
    """Roads that seldom meet again, so that a roll of 5 has nearly all the 4,686 routes it can."""
    hops = (1, 31, 237)
    return [[n, (n + hop) % MOST_FIELDS] for n in range(MOST_FIELDS) for hop in hops]


def _from_the_station(roads):
    order = [0]
    for here in order:
        order += [n for road in roads if here in road for n in road if n not in order]
    return order


def dense_rallye(letters=0, letters_at_station=0, size=1000):
    """The nests lie round the station, the trail takes every other field, and roads fill 1 MB."""
    random, roads = Random(1), _six_ways()
    order = _from_the_station(roads)
    names = {n: f"f{n}".ljust(letters, "_") for n in order}
    names |= {n: names[n].ljust(letters_at_station, "_") for n in order[1:7]} | {0: "station"}
    board = {
        "format": 1,
        "game": "rallye",
        "size": [size, size],
        "fields": {names[n]: [round(random.uniform(0, size), 3) for _ in "xy"] for n in order},
        "roads": [[names[n] for n in road] for road in roads],
        "trail": [names[n] for n in order[:0:-1]],
        "nests": [names[n] for n in order[1 : MOST_NESTS + 1]],
        "tokens": ["TBS"[n % 3] + "0" for n in range(MOST_NESTS)],
    }
    to_and_fro = [names[500], names[501]]
    room = BOARD_LIMIT - len(as_file(board)) - 100
    board["roads"].append(to_and_fro * (room // (len(as_file(to_and_fro)) - 1)))
    return board


def dense_dizzy(size=400, spread=20, radius=9):
    """All 800 prints lie within `spread` of the cave."""
    random = Random(1)

    def spot():
        return [size / 2 + random.uniform(-spread, spread) for _ in "xy"]

    paths = [
        {"colour": colour, "start": spot(), "prints": [spot() for _ in range(MOST_PRINTS)]}
        for colour in COLOURS
    ]
    return {
        "format": 1,
        "game": "dizzy",
        "size": [size, size],
        "cave": {"at": [size / 2, size / 2], "radius": radius},
        "print_radius": radius,
        "paths": paths,
    }


DENSE_BOARDS = {
    "rallye, dense": dense_rallye,
    "rallye, long names": lambda: dense_rallye(letters=120),
    "rallye, six huge names": lambda: dense_rallye(letters_at_station=17_000),
    "rallye, 1 km wide": lambda: dense_rallye(size=1_000_000),
    "dizzy, in a heap": dense_dizzy,
    "dizzy, 1 mm wide": lambda: dense_dizzy(size=1, spread=0.5, radius=0.001),
    "dizzy, 1 km wide": lambda: dense_dizzy(size=1_000_000, spread=500_000, radius=1),
    "dizzy, huge prints": lambda: dense_dizzy(spread=200, radius=1_000_000),
}


def careful_record(board, most_moves, random):
    game, entries = GAMES[board["game"]], []
    position = start = game.start(game.read_board(board), {})
    while len(entries) < most_moves - 1 and position.result is None:
        if position.next.is_chance:
            move = game.chance(position, random).move
        else:
            move = bots.choose(game.name, position, random, bots.NOBODY)
        position, _ = game.play(position, move)
        entries.append(Entry(str(move)))
    return write_record(game, start, entries)


def start_on(server, board, players):
    """As a user does: import the file, then start a game on it."""
    answer = server.http("POST", "/api/boards/files", content=as_file(board)).raise_for_status()
    options = {"dizzy": {"colours": COLOURS[: len(players)]}, "rallye": {"players": len(players)}}
    wish = {"game": board["game"], "options": options[board["game"]], "players": players}
    return server.new_game(board=answer.json()["id"], **wish)


def after_a_five(server, game_id):
    """A copy of a Rallye game that is only dealt, in which every card has the most routes."""
    record = server.http("GET", f"/api/games/{game_id}/record").text
    return server.import_record(record + json.dumps({"move": "roll 5"}))


def longest_move(state):
    """What a person might choose from the prompt alone."""
    view, prompt = state["view"], state["prompt"]
    if view["next"] == "aim":
        return "aim 90"
    if "advances" in prompt:
        return next(advance["move"] for advance in prompt["advances"] if "move" in advance)
    for name, driver in prompt["drivers"].items():
        if driver["routes"]:
            route = max(driver["routes"], key=lambda route: route.count(" "))
            fields = [driver["fields"][int(step.rstrip("*"))] for step in route.split()]
            return " ".join(["joker"] * (name not in view["open"]) + [name, *fields])
    return view["open"][0]


def command_for(state):
    if state["view"]["next"] == "roll":
        return {"type": "roll", "seq": state["seq"]}
    return {"type": "move", "seq": state["seq"], "move": longest_move(state)}


def add_blank_board(server, game):
    blank = server.http("GET", f"/api/blanks/{game}").json()["board"]
    return server.http("POST", "/api/boards/files", json=blank).raise_for_status().json()["id"]
