"""Describes Rallye to OpenSpiel: its returns, and the odds of the deal and of the die."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from dinotable.core.dice import face_odds
from dinotable.envs.engine import Drawn, GameModel, Observe
from dinotable.games.rallye.envs.actions import PartialMove
from dinotable.games.rallye.envs.observations import (
    PARTIAL_MOVE_SIZE,
    clear_partial_move,
    extend,
    observe,
    tables_of,
)
from dinotable.games.rallye.kernels.state import encode
from dinotable.games.rallye.rules.notation import FACES, Deal, Roll
from dinotable.games.rallye.rules.options import MOST_EGGS_AT_LEVEL
from dinotable.games.rallye.rules.position import CARDS, SPECIES, Position
from dinotable.sim.compiler import Ints

TOKENS = tuple(f"{species}{eggs}" for species in SPECIES for eggs in MOST_EGGS_AT_LEVEL.values())
NAMES = (*FACES, *TOKENS)
"""Of the outcomes."""


class RallyeModel(GameModel[Position]):
    TITLE = "Dino-Rallye"
    SEATS = range(1, 5)
    COOPERATIVE = True
    OUTCOMES = len(NAMES)

    def longest(self, start: Position) -> int:
        """Each step of the Spinosaurus takes a roll at most, or one round of the cards."""
        steps = len(start.board.trail) + 1 - start.spino
        return len(start.board.nests) + steps * len(CARDS) * (1 + PartialMove.LONGEST)

    def details(self, position: Position) -> str:
        return " ".join(("tokens", *map("=".join, position.tokens)))

    def returns(self, position: Position) -> list[float]:
        return [float(position.result == {"won": True})] * position.seats

    def odds(self, position: Position, drawn: Drawn) -> Mapping[int, float]:
        if position.dealt:
            odds = face_odds(position.options.die)
            return {NAMES.index(face): float(chance) for face, chance in odds.items()}
        left = Counter(map(NAMES.index, position.board.tokens)) - Counter(drawn)
        return {token: left[token] / left.total() for token in sorted(left)}

    def move(self, position: Position, drawn: Drawn) -> Deal | Roll | None:
        names, nests = [NAMES[outcome] for outcome in drawn], position.board.nests
        if position.dealt:
            return Roll(*names)
        return Deal(tuple(zip(nests, names, strict=True))) if len(names) == len(nests) else None

    def outcome_name(self, position: Position, outcome: int) -> str:
        return f"{'roll' if outcome < len(FACES) else 'deal'} {NAMES[outcome]}"

    def observer(self, start: Position) -> tuple[dict[str, slice], Observe]:
        tables, parts = tables_of(start)

        def fill(position: Position, so_far: Drawn, viewer: int, mask: Ints, seen: Ints) -> None:
            state = np.pad(encode(position), (0, PARTIAL_MOVE_SIZE))
            clear_partial_move(state)
            for action in so_far if position.dealt else ():
                extend(tables, state, action)
            observe(tables, state, mask, seen)

        return parts, fill


MODEL = RallyeModel()
