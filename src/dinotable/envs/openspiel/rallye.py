"""Rallye's chance: the deal, one nest after another, and the die."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from dinotable.envs.openspiel.model import Drawn, Model
from dinotable.envs.rallye.draft import RallyeDraft
from dinotable.games.rallye.notation import FACES, Deal, Roll
from dinotable.games.rallye.options import MOST_EGGS_AT_LEVEL, Options
from dinotable.games.rallye.position import CARDS, SPECIES, Position

TOKENS = tuple(f"{species}{eggs}" for species in SPECIES for eggs in MOST_EGGS_AT_LEVEL.values())
NAMES = (*FACES, *TOKENS)
"""Of the outcomes."""
DIE = dict.fromkeys(range(len(FACES)), 1 / len(FACES))


class RallyeModel(Model[Position]):
    TITLE = "Dino-Rallye"
    SEATS = range(1, 5)
    COOPERATIVE = True
    PARAMETERS: ClassVar = Options().to_json()
    OUTCOMES = len(NAMES)

    def longest(self, start: Position) -> int:
        """Each step of the Spinosaurus takes a roll at most, or one round of the cards."""
        steps = len(start.board.trail) + 1 - start.spino
        return len(start.board.nests) + steps * len(CARDS) * (1 + RallyeDraft.LONGEST)

    def details(self, position: Position) -> str:
        return " ".join(("tokens", *map("=".join, position.tokens)))

    def returns(self, position: Position) -> list[float]:
        return [float(position.result == {"won": True})] * position.seats

    def odds(self, position: Position, drawn: Drawn) -> Mapping[int, float]:
        if position.dealt:
            return DIE
        left = Counter(map(NAMES.index, position.board.tokens)) - Counter(drawn)
        return {token: left[token] / left.total() for token in sorted(left)}

    def move(self, position: Position, drawn: Drawn) -> Deal | Roll | None:
        names, nests = [NAMES[outcome] for outcome in drawn], position.board.nests
        if position.dealt:
            return Roll(*names)
        return Deal(tuple(zip(nests, names, strict=True))) if len(names) == len(nests) else None

    def outcome_name(self, position: Position, outcome: int) -> str:
        return f"{'roll' if outcome < len(FACES) else 'deal'} {NAMES[outcome]}"
