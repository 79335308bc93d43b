"""The stored records: short rule cases, and a whole game of each kind."""

import json
import os
from pathlib import Path

from tests.support.games import GAMES

CASES = Path(__file__).parents[1] / "records" / "cases"
PLAYTHROUGHS = CASES.with_name("playthroughs")


def case_text(name):
    return (CASES / f"{name}.jsonl").read_text(encoding="utf-8")


def small_header(game):
    """A fresh copy of a header with a small board and the default options."""
    name = {"dizzy": "dizzy-play-on", "rallye": "rallye-future-level"}[game]
    return json.loads(case_text(name).splitlines()[0]) | {"options": {}}


def shipped_record(game, *moves, board="full", **options):
    header = {"format": 1, "game": game, "options": options}
    header["board"] = json.loads(GAMES[game].shipped_text(board))
    return "".join(json.dumps(line) + "\n" for line in [header, *({"move": m} for m in moves)])


def small_record(game, *moves, **options):
    lines = [small_header(game) | {"options": options}, *({"move": move} for move in moves)]
    return "".join(json.dumps(line) + "\n" for line in lines)


def seeds(usually):
    """For a seeded test. The environment's DINOTABLE_SEEDS asks for another number of them."""
    return range(int(os.environ.get("DINOTABLE_SEEDS", usually)))
