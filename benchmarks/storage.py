"""What a game takes on the disk, what deleting gives back, and starting with a large database."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from move_cost import fill

from dinotable.core.game import Kind, game_named
from dinotable.store.bin import Bin
from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD
from dinotable.store.games import GameStore
from dinotable.table.new_games import set_up_at
from dinotable.table.seats import HOST
from dinotable.table.table import Table

GAMES = 10
STORED = 30_000
MOST_BYTES = 30_000
MOST_EXTRA_SECONDS = 0.005


def play(store: GameStore, seed: int) -> Table:
    game, random = game_named("dizzy"), Random(seed)
    start = game.start(game.shipped_board(), {"colours": ["red", "blue", "green", "yellow"]})
    table = store.open_table(store.begin(replace(set_up_at(HOUSEHOLD, start, ()), seed=seed)))[0]
    while table.position.result is None:
        if table.position.next is Kind.ROLL:
            change = table.roll(HOST, table.seq)
        elif table.position.next is Kind.AIM:
            change = table.move(HOST, table.seq, f"aim {random.randrange(360)}")
        else:
            moves = list(game.legal_moves(table.position))
            change = table.move(HOST, table.seq, str(random.choice(moves)))
        table = store.save(change)
    return table


def judge_size(folder: Path) -> dict[str, bool]:
    def size() -> int:
        database.tidy()
        return database.path.stat().st_size

    with closing(Database(folder)) as database:
        store, empty = GameStore(database), size()
        tables = [play(store, seed) for seed in range(GAMES)]
        each = (size() - empty) / GAMES
        record = statistics.mean(len(store.export_record(table.saved.id)) for table in tables)
        for table in tables:
            Bin(database).put_game(HOUSEHOLD, table.saved.id)
        Bin(database).empty(HOUSEHOLD)
        left = size() - empty
    return {
        f"a game takes {each:,.0f} bytes (its record {record:,.0f}), under {MOST_BYTES:,}": (
            each < MOST_BYTES
        ),
        f"deleting all leaves {left:,} bytes more than an empty database, at most 0": left <= 0,
    }


def seconds_to_open(folder: Path) -> float:
    began = time.perf_counter()
    with closing(Database(folder)):
        return time.perf_counter() - began


def judge_start(small: Path, large: Path) -> dict[str, bool]:
    fill(small, 2)
    fill(large, STORED)
    rounds = [(seconds_to_open(small), seconds_to_open(large)) for _ in range(9)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    claim = f"opening takes {1000 * many:.1f} ms with {STORED:,} games, {1000 * few:.1f} ms with 2"
    return {claim: many < few + MOST_EXTRA_SECONDS}


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        verdicts = judge_size(folder / "played") | judge_start(folder / "small", folder / "large")
    for claim, holds in verdicts.items():
        print("met   " if holds else "MISSED", claim)
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
