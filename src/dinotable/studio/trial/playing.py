"""Plays as many games between `careful` bots as a time limit allows, a few at a time."""

import math

from dinotable import bots
from dinotable.core.game import Json, Position
from dinotable.core.job_steps import STEP_SECONDS, Steps
from dinotable.lab.chunk import Chunk, play_chunk
from dinotable.lab.experiment import Experiment, Variant, seat_bots
from dinotable.lab.running import FASTEST_GROWTH
from dinotable.lab.summary import summarise
from dinotable.lab.tally import Tally

SEED = 0
"""Always the same dice, so that a change in the figures comes from the change to the board."""
FEWEST_TO_JUDGE = 100


def play_for(seconds: float, start: Position, most: int, seed: int = SEED) -> Steps[Json]:
    """The lab's summary of at least one game. Pauses do not count, nor do the board's tables."""
    experiment = Experiment((Variant(start, seat_bots(start, ["careful"])),), seed, most)
    yield from bots.make_tables(experiment.game, start)
    tally: Tally = play_chunk(Chunk(experiment, range(1))).tallies[0]
    size = 1
    while tally.games < most and seconds > 0:
        yield
        played = play_chunk(Chunk(experiment, range(tally.games, min(most, tally.games + size))))
        tally.add(played.tallies[0])
        seconds -= played.seconds
        size = max(1, int(size * STEP_SECONDS / max(played.seconds, STEP_SECONDS / FASTEST_GROWTH)))
    return summarise(experiment, [tally])


def play_all(start: Position, games: int, seed: int) -> Steps[Json]:
    return play_for(math.inf, start, games, seed)
