"""Lets a child-like player play a stop in the lab: through the referee, with the real physics."""

import hashlib
import json
from itertools import pairwise
from random import Random
from statistics import mean, median
from typing import NamedTuple

from dinotable import bots
from dinotable.api.players import load_bot
from dinotable.core.game import Move, Position
from dinotable.core.streams import kernel_seed
from dinotable.expedition.stops import Stop
from dinotable.lab.chunk import play_game
from dinotable.lab.tally import ANALYST
from dinotable.records.record import Moment

from .ideas import CHILD, IDEAS

GAMES = 1000
SEED = 1
RANDOM_SHARE = 1 / 4
SECONDS = {"rolls": 20, "turns": 15}


class Figures(NamedTuple):
    fingerprint: str
    won: float
    """In per cent of the games, like `idea`."""
    minutes: float
    idea: float | None
    """None for a stop that `IDEAS` does not know."""


def child(position: Position, random: Random) -> Move:
    bot = "random" if random.random() < RANDOM_SHARE else "careful"
    return bots.choose(position.board.game, position, random, bots.NOBODY, bot)


def play(stop: Stop, number: int) -> list[Moment]:
    spared = frozenset([CHILD] if stop.gentle else [])
    players = [child, *(load_bot(opponent, spared) for opponent in stop.opponents)]
    return play_game(stop.start(), players, kernel_seed(SEED), number)


def measure(stop: Stop, games: int = GAMES) -> Figures:
    analyst, idea = ANALYST.of(stop.game), IDEAS.get(stop.id)
    winning = next(iter(analyst.winners(stop.start()).values()))
    wins, lengths, shown = [], [], []
    for number in range(games):
        moments = play(stop, number)
        length, outcome, _, _ = analyst.judge(moments)
        wins.append(outcome == winning)
        lengths.append(length)
        if idea:
            moves = pairwise(moments)
            shown.append(any(idea.happens(before.position, after) for before, after in moves))
    return Figures(
        fingerprint(stop),
        won=round(100.0 * mean(wins), 1),
        minutes=round(median(lengths) * SECONDS[analyst.UNIT] / 60, 1),
        idea=round(100.0 * mean(shown), 1) if shown else None,
    )


def fingerprint(stop: Stop) -> str:
    """It changes with whatever in the stop's data could change its figures."""
    board = stop.board().but(name="", landscape=None).to_json()
    played = [board, stop.options, stop.opponents, stop.gentle, GAMES, SEED]
    return hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16]
