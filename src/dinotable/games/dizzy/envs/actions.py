"""Dizzy's actions. One is a whole move: a mover with a way to play the dice, or an aim."""

from dataclasses import dataclass
from typing import ClassVar

from dinotable.core.game import Kind, Move
from dinotable.envs.actions import BasePartialMove
from dinotable.games.dizzy.kernels.state import AIM, HEADINGS, MOVERS, decode, heading_of
from dinotable.games.dizzy.rules.notation import Advance, Aim
from dinotable.games.dizzy.rules.position import Position
from dinotable.games.dizzy.rules.referee import legal_moves

WAYS = ("high", "low", "both")
FIRST_AIM = MOVERS * len(WAYS)
ACTIONS = FIRST_AIM + HEADINGS


@dataclass(frozen=True)
class PartialMove(BasePartialMove):
    """Movers are counted from the hindmost. The first of those on one place stands for them all."""

    NAMES: ClassVar = (
        *(f"mover {mover} {way}" for mover in range(MOVERS) for way in WAYS),
        *(str(decode(AIM, heading)) for heading in range(HEADINGS)),
    )
    LONGEST: ClassVar = 1
    position: Position

    def legal_actions(self) -> list[int]:
        if self.position.next is Kind.AIM:
            return list(range(FIRST_AIM, ACTIONS))
        return sorted(self._advances())

    def action_name(self, action: int) -> str:
        return str(self._advances().get(action, self.NAMES[action]))

    @staticmethod
    def nearest(move: Move) -> Move:
        return decode(AIM, heading_of(move.degrees)) if isinstance(move, Aim) else move

    def _after(self, action: int) -> Advance | Aim:
        return decode(AIM, action - FIRST_AIM) if action >= FIRST_AIM else self._advances()[action]

    def _advances(self) -> dict[int, Advance]:
        places, numbers = self.position.player.places, self.position.turn.numbers
        return {
            len(WAYS) * places.index(move.origin) + _way(numbers, move.pips): move
            for move in legal_moves(self.position)
            if isinstance(move, Advance)
        }


def _way(numbers: tuple[int, ...], pips: int) -> int:
    """A single number, and either of a double, counts as the high one."""
    return (max(numbers), min(numbers), sum(numbers)).index(pips)
