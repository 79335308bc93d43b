"""Part of rooms.py: the same move in a short game, in a long one, and among many stored games."""

import sqlite3
import statistics
import tempfile
import time
from collections.abc import Generator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from crowd import Server

from dinotable.core.game import Kind, game_named
from dinotable.records.record import Entry, Moment, write_record
from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD
from dinotable.store.games import GameStore
from tests.support.talking import ask, hear

SHORT_PLIES = 20
ROUNDS = 400
MOST_TIMES = 1.2
"""What the noise between two equal set-ups leaves room for."""


def dawdling_game(plies: int) -> str:
    """Dizzy runs and runs, and hits nobody. At any length it ends on the same choice."""
    game = game_named("dizzy")
    start = game.start(game.shipped_board(), {})
    moment, entries = Moment(game, start), list[Entry]()
    while moment.position.next is not Kind.MOVE:
        position: Any = moment.position
        if position.next is Kind.ROLL:
            face = "2" if len(entries) >= plies else "D"
            face = str(5 - position.seat) if position.roll_off else face
            move = "roll" + f" {face}" * position.turn.dice_to_roll
        else:
            move = "aim 0" if position.next is Kind.AIM else "run"
        entries.append(Entry(move))
        moment = moment.after(entries[-1])
    return write_record(game, start, entries)


def fill(data: Path, games: int) -> None:
    """With copies of a short game, in the household's own list."""
    with closing(Database(data)) as database:
        GameStore(database).import_record(HOUSEHOLD, dawdling_game(SHORT_PLIES))
    with closing(sqlite3.connect(database.path)) as connection, connection:
        connection.execute(
            "WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)"
            " INSERT INTO games (number, id, changed, played, owner, game, board, options,"
            " settings, is_try, seed, seq) SELECT n, lower(hex(randomblob(8))), changed - n,"
            " played - n, owner, game, board, options, settings, is_try, seed, seq"
            " FROM copies, games WHERE number = 1",
            (games,),
        )
        connection.execute(
            "INSERT INTO seats SELECT number, seat, picture, player, NULL, 1, NULL, since"
            " FROM games CROSS JOIN seats ON seats.game = 1 WHERE number > 1"
        )
        connection.execute(
            "INSERT INTO moves (game, ply, move) SELECT number, ply, move"
            " FROM games CROSS JOIN moves ON moves.game = 1 WHERE number > 1"
        )


def timed_moves(server: Any, plies: int) -> Generator[float, None, None]:
    """The seconds from command to answer. Each move is taken back, so that all are the same."""
    with server.socket(server.import_record(dawdling_game(plies))) as socket:
        state = hear(socket)
        while True:
            move, began = state["prompt"]["advances"][0]["move"], time.perf_counter()
            state = ask(socket, type="move", seq=state["seq"], move=move)
            seconds = time.perf_counter() - began
            state = ask(socket, type="undo", seq=state["seq"])
            yield seconds


def judge(stored: int, plies: int) -> dict[str, bool]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        fill(Path(folder, "full"), stored)
        short, long, full = (
            stack.enter_context(Server(Path(folder, name))) for name in ("short", "long", "full")
        )
        cases = {
            f"after {SHORT_PLIES} moves": timed_moves(short, SHORT_PLIES),
            f"after {plies:,} moves": timed_moves(long, plies),
            f"with {stored:,} games stored": timed_moves(full, SHORT_PLIES),
        }
        rounds = [[next(moves) for moves in cases.values()] for _ in range(ROUNDS)]
        for moves in cases.values():
            moves.close()
    medians = dict(zip(cases, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    print(f"One move alone, median of {ROUNDS}")
    for case, seconds in medians.items():
        print(f"  {case:28}{1000 * seconds:6.2f} ms")
    (_, baseline), *others = medians.items()
    return {
        f"a move {case} costs {seconds / baseline:.2f} times as much, at most {MOST_TIMES}": (
            seconds <= MOST_TIMES * baseline
        )
        for case, seconds in others
    }
