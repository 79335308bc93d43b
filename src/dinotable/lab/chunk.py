"""Plays a range of an experiment's games. Such a chunk is the unit of work that a worker gets.

The worker also writes the chunk's rows of the two CSV tables: a row a game, or a row a move.
"""

import csv
import io
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import cache
from typing import NamedTuple

import numpy as np

from dinotable.api.players import Ask, load_bot
from dinotable.bots import dice_of, play_games
from dinotable.bots.batch import Batch, interleave
from dinotable.core.game import Kind, Position, game_named
from dinotable.core.streams import stream
from dinotable.lab.experiment import Experiment, Variant
from dinotable.lab.tally import ANALYST, Tally
from dinotable.records.record import MOST_MOVES, Entry, Moment, write_record

Row = Sequence[str | int | None]

MOVE_COLUMNS = ("game", "step", "seat", "bot", "kind", "move")
FORMULA_SIGNS = ("=", "+", "-", "@")
LONGEST_CELL = 200


class Chunk(NamedTuple):
    experiment: Experiment
    games: range
    with_rows: bool = False
    with_records: bool = False
    with_moves: bool = False

    @property
    def keeps_moves(self) -> bool:
        return self.with_records or self.with_moves


class Played(NamedTuple):
    games: range
    tallies: list[Tally]
    """One for each variant. Rows, records and moves are of the first."""
    rows: str
    records: list[str]
    moves: str
    seconds: float


def play_chunk(chunk: Chunk) -> Played:
    began = time.perf_counter()
    experiment, games = chunk.experiment, chunk.games
    first, *_ = batches = [
        _play(experiment, variant, games, chunk.keeps_moves and index == 0)
        for index, variant in enumerate(experiment.variants)
    ]
    records = [
        write_record(game_named(experiment.game), experiment.start, map(Entry, moves))
        for moves in (chunk.with_records and first.moves) or ()
    ]
    rows = as_csv(_game_rows(experiment, games, first) if chunk.with_rows else ())
    moves = as_csv(_move_rows(experiment, games, first) if chunk.with_moves else ())
    shifts = [number % experiment.period for number in games] if experiment.rotates else None
    tallies = [Tally.of(batch, first, shifts) for batch in batches]
    return Played(games, tallies, rows, records, moves, time.perf_counter() - began)


def warm_up_chunk(experiment: Experiment) -> Chunk:
    """One quick game, which makes a new worker load the kernels and the board's tables."""
    quick = Variant(experiment.start, ("careful",) * experiment.start.seats)
    return Chunk(
        experiment if experiment.has_own_bot else Experiment((quick,), seed=0, games=1), range(1)
    )


def _play(experiment: Experiment, variant: Variant, games: range, keep_moves: bool) -> Batch:
    play = play_refereed if variant.has_own_bot else play_games
    game, seed = experiment.game, experiment.kernel_seed
    seatings = len(variant.bots) if experiment.rotates else 1
    return interleave(
        [
            play(game, variant.start, variant.seating(alike[0] % seatings), seed, alike, keep_moves)
            for alike in (games[offset::seatings] for offset in range(min(seatings, len(games))))
        ]
    )


def play_refereed(
    game: str, start: Position, bots: Sequence[str], seed: int, games: range, keep_moves: bool
) -> Batch:
    """Through the referee, for a user's own bot, which cannot be compiled."""
    rows, heat, moves, seats = [], Counter[str](), [], []
    for number in games:
        with redirect_stdout(sys.stderr):
            moments = play_game(start, [load_bot(bot) for bot in bots], seed, number)
        turns, outcome, detail, places = ANALYST.of(game).judge(moments)
        rows.append((len(moments) - 1, turns, outcome, detail))
        heat.update(places)
        if keep_moves:
            moves.append([str(moment.move) for moment in moments[1:]])
            seats.append([moment.position.seat for moment in moments[:-1]])
    steps, lengths, outcomes, details = np.array(rows, np.int64).reshape(-1, 4).T
    return Batch(steps, lengths, outcomes, details, dict(heat), moves or None, seats or None)


def play_game(start: Position, players: Sequence[Ask], seed: int, number: int) -> list[Moment]:
    rules = game_named(start.board.game)
    dice = dice_of(rules.name, start, seed, number)
    streams = {kind: stream(seed, f"lab {kind}", number) for kind in Kind}
    moments = [Moment(rules, start)]
    while (position := moments[-1].position).next is not Kind.OVER and len(moments) <= MOST_MOVES:
        if position.next.is_chance:
            move = dice(position) or rules.chance(position, streams[position.next]).move
        else:
            move = players[position.seat or 0](position, streams[position.next])
        after, events = rules.play(position, move)
        moments.append(Moment(rules, after, move, events))
    return moments


def as_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def game_columns(experiment: Experiment) -> Row:
    analyst = ANALYST.of(experiment.game)
    seats = range(experiment.start.seats if experiment.rotates else 0)
    bots = (f"bot_{seat}" for seat in seats)
    return "game", "board", "steps", analyst.UNIT, *analyst.COLUMNS, *bots


def _game_rows(experiment: Experiment, games: range, batch: Batch) -> Iterator[Row]:
    start, seatings = experiment.start, _seatings(experiment)
    cells, board = ANALYST.of(experiment.game).cells, _as_text(start.board.name)
    for number, steps, turns, outcome, detail in zip(
        games, *(array.tolist() for array in batch.columns), strict=True
    ):
        bots = seatings[number % len(seatings)] if experiment.rotates else ()
        yield number, board, steps, turns, *cells(start, outcome, detail), *bots


def _move_rows(experiment: Experiment, games: range, batch: Batch) -> Iterator[Row]:
    seatings, parse_move = _seatings(experiment), game_named(experiment.game).parse_move
    kind_of = cache(lambda move: parse_move(move).kind.value)
    for number, moves, seats in zip(games, batch.moves or (), batch.seats or (), strict=True):
        bots = seatings[number % len(seatings)]
        for step, (move, seat) in enumerate(zip(moves, seats, strict=True), start=1):
            yield number, step, seat, None if seat is None else bots[seat], kind_of(move), move


def _seatings(experiment: Experiment) -> list[list[str]]:
    first = experiment.variants[0]
    return [[_as_text(bot) for bot in first.seating(shift)] for shift in range(experiment.period)]


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    plain = "".join(sign if sign.isprintable() else " " for sign in name[:LONGEST_CELL]).strip()
    return "'" + plain if plain.startswith(FORMULA_SIGNS) else plain
