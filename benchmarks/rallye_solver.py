"""Perfect play of Dino-Rallye on a pocket-size board, by backward induction.

It takes every drive from the referee, and shares no code with the simulator or the players.
A `scene` is where the brothers are, what they have room for, and which tokens are left.
"""

from dataclasses import replace
from itertools import combinations, product

import numba
import numpy as np

from dinotable.core.game import Kind
from dinotable.games.rallye.rules.board import STATION
from dinotable.games.rallye.rules.notation import UseCard
from dinotable.games.rallye.rules.position import CARDS, RESEARCHERS, Position, Researcher
from dinotable.games.rallye.rules.referee import legal_moves, play
from dinotable.games.rallye.rules.routes import drives
from dinotable.sim.compiler import Ints

JOKER, SPINO, ALL_OPEN = 8, 16, 31
CARD_ORDER = (*range(SPINO, ALL_OPEN + 1), *range(1, SPINO))
"""Each set of open cards comes after those that a drive can turn it into."""
Tokens = tuple[tuple[str, str], ...]


def _subsets(whole: Tokens) -> list[Tokens]:
    return [part for size in range(len(whole) + 1) for part in combinations(whole, size)]


def _loads(tokens: Tokens) -> list[str]:
    return sorted({"".join(sorted(kind for _, kind in part)) for part in _subsets(tokens)})


class Solution:
    """The chance of winning from every position that can follow `dealt`."""

    def __init__(self, dealt: Position) -> None:
        self._dealt, self._remains = dealt, _subsets(dealt.tokens)
        fields = dealt.board.distances_from(STATION)
        self._brothers = {
            brother: number
            for number, brother in enumerate(
                Researcher(name, at, load)
                for name, at, load in product(RESEARCHERS, fields, _loads(dealt.tokens))
                if Researcher(name).has_room_for(load) and not (load and at == STATION)
            )
        }
        self._sort_brothers()
        self._firsts = np.cumsum([0, *self._sizes.prod(axis=1)])
        shape = len(dealt.board.trail) + 1, ALL_OPEN + 1, self._firsts[-1]
        self._chances = np.zeros(shape, np.float32)
        for spino in range(len(dealt.board.trail), dealt.spino - 1, -1):
            self._solve(spino)

    def chance(self, position: Position) -> float:
        if position.next is Kind.MOVE:
            return max(self.chance(play(position, move)[0]) for move in legal_moves(position))
        if position.result:
            return float(position.result["won"])
        left = self._remains.index(position.tokens)
        kinds = [self._kinds[left, self._brothers[brother]] for brother in position.researchers]
        scene = self._firsts[left] + np.ravel_multi_index(kinds, self._sizes[left])
        cards = sum(1 << CARDS.index(card) for card in position.open)
        return float(self._chances[position.spino, cards, scene])

    def _sort_brothers(self) -> None:
        """Loads that leave the same room for the remaining tokens are of one kind."""
        self._kinds = np.zeros((len(self._remains), len(self._brothers)), np.int64)
        self._examples = np.zeros((len(self._remains), 3, len(self._brothers)), np.int64)
        self._sizes = np.zeros((len(self._remains), 3), np.int64)
        for left, tokens in enumerate(self._remains):
            wanted = _loads(tokens)
            gone = _loads(tuple(token for token in self._dealt.tokens if token not in tokens))
            seen: list[dict[object, int]] = [{}, {}, {}]
            for brother, number in self._brothers.items():
                if brother.load in gone:
                    driver = RESEARCHERS.index(brother.name)
                    room = brother.at, *map(brother.has_room_for, wanted)
                    kind = seen[driver].setdefault(room, len(seen[driver]))
                    self._kinds[left, number], self._examples[left, driver, kind] = kind, number
            self._sizes[left] = [len(kinds) for kinds in seen]

    def _survey(self, spino: int) -> tuple[Ints, Ints]:
        """The referee's drives, and the scenes that survive a step of the Spinosaurus to here."""
        brothers, found, alive = list(self._brothers), set(), []
        for left, tokens in enumerate(self._remains):
            bare = replace(self._dealt, tokens=tokens, spino=spino, number=5)
            safe = np.full(self._sizes[left], not bare.loss_at(spino))
            for driver in range(3 * safe.any()):
                for kind in range(self._sizes[left, driver]):
                    brother = brothers[self._examples[left, driver, kind]]
                    safe.swapaxes(0, driver)[kind] &= brother.at != bare.spino_field
                    team = (*bare.researchers[:driver], brother, *bare.researchers[driver + 1 :])
                    before = replace(bare, researchers=team)
                    for steps in drives(before, brother):
                        after = play(before, UseCard(brother.name, brother.name, steps))[0]
                        moved = self._brothers[after.researchers[driver]]
                        then = self._remains.index(after.tokens)
                        found.add((left, driver, kind, len(steps), then, moved))
            alive.append(safe.ravel())
        return np.array(sorted(found), np.int64).reshape(-1, 6), np.concatenate(alive)

    def _solve(self, spino: int) -> None:
        all_drives, alive = self._survey(spino)
        tables = self._kinds, self._examples, self._sizes, self._firsts
        chances, scenes = self._chances, len(alive)
        best = np.zeros((ALL_OPEN + 1, 5, scenes), np.float32)  # by open cards and number
        for cards in CARD_ORDER:
            for number in range(1, 6) if cards & SPINO else ():
                if spino + number < len(chances):
                    stomped = chances[spino + number, cards ^ SPINO or ALL_OPEN].copy()
                    for passed in range(spino + 1, spino + number + 1):
                        stomped *= chances[passed, 0]
                    np.maximum(best[cards, number - 1], stomped, out=best[cards, number - 1])
            total = best[cards].sum(axis=0)
            if spino + 1 < len(chances):
                total += chances[spino + 1, cards] * chances[spino + 1, 0]
            chances[spino, cards] = total / 6
            chances[spino, cards, 0] = 1  # No token is left, and all are at home.
            reached = np.tile(chances[spino, cards], (3, 5, 1))
            _drive(chances[spino, cards], reached, all_drives, *tables)
            for length in range(1, 5):
                np.maximum(reached[:, length], reached[:, length - 1], out=reached[:, length])
            for card, by_number in zip((1, 2, 4, JOKER), (*reached, reached.max(0)), strict=True):
                if cards == ALL_OPEN or not cards & card:
                    before = card if cards == ALL_OPEN else cards | card
                    np.maximum(best[before], by_number, out=best[before])
        chances[spino, 0] = alive  # The row of "no card open" is free for this.


@numba.njit  # type: ignore[untyped-decorator]
def _drive(
    chances: Ints,
    reached: Ints,
    all_drives: Ints,
    kinds: Ints,
    examples: Ints,
    sizes: Ints,
    firsts: Ints,
) -> None:
    """By driver, length and scene: the best chance after such a drive."""
    for row in range(len(all_drives)):
        left, driver, kind, length, then, moved = all_drives[row]
        old = sizes[left, 1] * sizes[left, 2], sizes[left, 2], 1
        new = sizes[then, 1] * sizes[then, 2], sizes[then, 2], 1
        second, third = (1, 2) if driver == 0 else (0, 2) if driver == 1 else (0, 1)
        best = reached[driver, length - 1]
        for one in range(sizes[left, second]):
            source = firsts[left] + kind * old[driver] + one * old[second]
            target = firsts[then] + kinds[then, moved] * new[driver]
            target += kinds[then, examples[left, second, one]] * new[second]
            for other in range(sizes[left, third]):
                chance = chances[target + kinds[then, examples[left, third, other]] * new[third]]
                scene = source + other * old[third]
                best[scene] = max(best[scene], chance)
