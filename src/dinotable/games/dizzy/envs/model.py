"""Describes Dizzy to OpenSpiel: its returns, and the odds of the dice and of the toy's runs."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

import numpy as np

from dinotable.core.game import Kind, Move
from dinotable.envs.engine import Drawn, GameModel, Observe
from dinotable.games.dizzy.envs.observations import observe, tables_of
from dinotable.games.dizzy.kernels.runs import runs_of
from dinotable.games.dizzy.kernels.state import MOVERS, SAMPLES, encode, heading_of, move_of
from dinotable.games.dizzy.rules.chance import roll_odds
from dinotable.games.dizzy.rules.notation import FACES, Roll
from dinotable.games.dizzy.rules.position import Position
from dinotable.records.record import MOST_MOVES
from dinotable.sim.compiler import Ints

ROLLS = tuple(
    Roll(faces) for dice in (1, 2) for faces in combinations_with_replacement(FACES, dice)
)
FIRST_RUN = len(ROLLS)


class DizzyModel(GameModel[Position]):
    TITLE = "Dizzy Dizzy Dinosaur"
    SEATS = range(2, 5)
    COOPERATIVE = False
    OUTCOMES = FIRST_RUN + SAMPLES

    def longest(self, start: Position) -> int:
        """The rules set no limit, so it is that of a record."""
        return MOST_MOVES

    def details(self, position: Position) -> str:
        turn, roll_off = position.turn, position.roll_off
        if roll_off:
            return f"roll-off of seats {list(roll_off.seats)}, rolled {list(roll_off.numbers)}"
        emptied = (player.colour for player in position.players if player.emptied_start)
        return (
            f"runs {turn.runs}, aim {turn.aim}, dice to roll {turn.dice_to_roll},"
            f" emptied start [{' '.join(emptied)}], ranking [{' '.join(position.ranking)}]"
        )

    def returns(self, position: Position) -> list[float]:
        """From 1 for the first to -1 for the last. Without `play_on`, the losers share the -1."""
        ranks, others = position.ranking, position.seats - 1
        return [
            1 - 2 * ranks.index(colour) / others if colour in ranks else -1 / others
            for colour in position.options.colours
        ]

    def odds(self, position: Position, drawn: Drawn) -> Mapping[int, float]:
        if position.next is Kind.RUN:
            return _run_odds(position)
        return _roll_odds(position)

    def move(self, position: Position, drawn: Drawn) -> Move:
        (outcome,) = drawn
        if outcome < FIRST_RUN:
            return ROLLS[outcome]
        state = encode(position).tolist()
        return move_of(position.options.colours, runs_of(position), state, outcome - FIRST_RUN)

    def outcome_name(self, position: Position, outcome: int) -> str:
        if outcome >= FIRST_RUN and position.next is not Kind.RUN:
            return f"run {outcome - FIRST_RUN}"
        return str(self.move(position, (outcome,)))

    def observer(self, start: Position) -> tuple[dict[str, slice], Observe]:
        tables, parts = tables_of(start, [None] * start.seats)

        def fill(position: Position, so_far: Drawn, viewer: int, mask: Ints, seen: Ints) -> None:
            observe(tables, encode(position), viewer, mask, seen)

        return parts, fill


def _roll_odds(position: Position) -> dict[int, float]:
    """The same faces in either order are one outcome."""
    odds = roll_odds(position)
    merged = (sum(odds.get(each, 0) for each in {roll, Roll(roll.faces[::-1])}) for roll in ROLLS)
    return {outcome: float(chance) for outcome, chance in enumerate(merged) if chance}


def _run_odds(position: Position) -> dict[int, float]:
    """Runs that fell the same movers are one outcome, numbered after the first of them."""
    runs = runs_of(position)[heading_of(position.turn.aim or 0)]
    effects = np.zeros(SAMPLES, np.int64)
    for seat, player in enumerate(position.players):
        for place in player.pieces:
            standing = np.minimum(runs[:, seat, place], player.height_at(place))
            effects = effects * (MOVERS + 1) + standing
    _, firsts, counts = np.unique(effects, return_index=True, return_counts=True)
    return dict(
        sorted(zip((FIRST_RUN + firsts).tolist(), (counts / SAMPLES).tolist(), strict=True))
    )


MODEL = DizzyModel()
