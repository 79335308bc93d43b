"""Difficulty: the trail's length sets it roughly, and the nests and tokens set it finely."""

from itertools import cycle, islice
from random import Random

from dinotable.core.game import Json
from dinotable.core.job_steps import Steps
from dinotable.games.rallye.rules import GAME
from dinotable.games.rallye.rules.options import MOST_EGGS_AT_LEVEL
from dinotable.games.rallye.studio.inventing.lettering import board_of
from dinotable.games.rallye.studio.inventing.sketch import STATION, Sketch
from dinotable.studio.trial.playing import play_all

TRIES = 25
FEWER_TOKENS, MORE_TOKENS = 2, 4
GLANCE, CHECK, PROOF = 400, 1500, 5000
"""In games."""
WORTH_PROVING = 0.04
NEAR_ENOUGH = 0.02
"""With the error of `PROOF` games, at most 0.0071, that is 4.2 deviations short of 0.05."""
MOST_EARLY_LOSSES = 0.01
SAFE_FOOTPRINTS = 11
"""No nest lies on these first ones: it would be trampled before anybody could get there."""
NEXT_LEVEL = (0.25, 0.97)
"""The least and the most of a level's wins that the next may have."""


def tuned(trails: list[Sketch], tokens: int, win_rate: float, random: Random) -> Steps[Json | None]:
    """`trails` differ only in the trail, and have the shortest first."""
    index, counts = len(trails) // 2, range(tokens - FEWER_TOKENS, tokens + MORE_TOKENS + 1)
    for _ in range(TRIES):
        bag = _bag(tokens, win_rate, random)
        board = board_of(trails[index], _nests(trails[index], len(bag), random), bag)
        miss = _won((yield from _played(board, GLANCE, random))) - win_rate
        if abs(miss) <= WORTH_PROVING and (yield from _is_proven(board, win_rate, random)):
            return board
        if abs(miss) > NEAR_ENOUGH:
            wanted = index + (1 if miss < 0 else -1)
            if wanted in range(len(trails)):
                index = wanted
            elif (tokens := tokens + (-1 if miss < 0 else 1)) not in counts:
                break
    return None


def _bag(plain: int, win_rate: float, random: Random) -> list[str]:
    """A hard board gets few tokens with eggs, or its higher levels could not be won."""
    with_eggs = max(1, round(plain * (0.04 + 0.22 * win_rate)))
    species = cycle(random.sample("TBS", 3))
    counts = enumerate((plain, with_eggs, with_eggs))
    return [f"{kind}{eggs}" for eggs, count in counts for kind in sorted(islice(species, count))]


def _nests(sketch: Sketch, count: int, random: Random) -> list[int]:
    """Spread out, and side by side only where there is no other room."""
    neighbours = sketch.neighbours()
    barred = {STATION, *neighbours[STATION], *sketch.trail[-SAFE_FOOTPRINTS:]}
    free = [field for field, others in enumerate(neighbours) if others and field not in barred]
    whims = {field: random.uniform(1, 1.7) for field in free}
    room = dict.fromkeys(free, sketch.side)
    nests: list[int] = []
    while len(nests) < count:
        nest = max(room, key=lambda field: room[field] * whims[field])
        nests.append(nest)
        del room[nest]
        for field, apart in room.items():
            room[field] = min(apart, abs(sketch.spots[field] - sketch.spots[nest]))
    return nests


def _is_proven(board: Json, win_rate: float, random: Random) -> Steps[bool]:
    """The cheap checks come first, since most boards fail."""
    first = yield from _played(board, CHECK, random)
    if abs(_won(first) - win_rate) > NEAR_ENOUGH or _early_losses(first) > MOST_EARLY_LOSSES:
        return False
    (least, most), easier = NEXT_LEVEL, _won(first)
    for level in list(MOST_EGGS_AT_LEVEL)[1:]:
        rate = _won((yield from _played(board, CHECK, random, level)))
        if not least * easier <= rate <= most * easier:
            return False
        easier = rate
    return abs(_won((yield from _played(board, PROOF, random))) - win_rate) <= NEAR_ENOUGH


def _early_losses(summary: Json) -> float:
    return float(summary["rates"]["timing"]["early"]["rate"])


def _played(board: Json, games: int, random: Random, level: str = "future") -> Steps[Json]:
    start = GAME.start(GAME.read_board(board), {"level": level})
    return play_all(start, games, random.getrandbits(32))


def _won(summary: Json) -> float:
    return float(summary["won"] / summary["games"])
