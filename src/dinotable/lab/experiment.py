"""What is to be measured: which games, played by whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

from dinotable.api.players import is_own, read_bot_name
from dinotable.core.errors import BadInput
from dinotable.core.game import Json, Position, game_named
from dinotable.core.models import BoardModel
from dinotable.core.streams import kernel_seed
from dinotable.lab.tally import ANALYST


class Change(NamedTuple):
    """What one comparison does differently."""

    options: Json
    bots: tuple[str, ...] = ()
    board: BoardModel | None = None
    board_choice: str = ""
    """The name or path by which that board was asked for."""


class Variant(NamedTuple):
    start: Position
    bots: tuple[str, ...]
    changes: tuple[tuple[str, str], ...] = ()
    """How it differs from the experiment's first variant, as keys with their typed values."""

    @property
    def has_own_bot(self) -> bool:
        return any(map(is_own, self.bots))

    def seating(self, shift: int) -> tuple[str, ...]:
        """The bots by seat, once each has moved on by so many seats."""
        split = -shift % len(self.bots)
        return self.bots[split:] + self.bots[:split]


@dataclass(frozen=True)
class Experiment:
    variants: tuple[Variant, ...]
    """The first is what was asked for. The others are compared with it, game by game."""
    seed: int
    games: int
    rotates: bool = False
    """Whether the bots move on by one seat after each game."""

    @property
    def start(self) -> Position:
        return self.variants[0].start

    @property
    def game(self) -> str:
        return self.start.board.game

    @property
    def has_own_bot(self) -> bool:
        return any(variant.has_own_bot for variant in self.variants)

    @property
    def period(self) -> int:
        """After so many games, the bots of every variant sit where they began."""
        return lcm(*(len(variant.bots) for variant in self.variants)) if self.rotates else 1

    @property
    def kernel_seed(self) -> int:
        return kernel_seed(self.seed)


def seat_bots(start: Position, bots: Sequence[str]) -> tuple[str, ...]:
    """One bot fills every seat, or there is one for each."""
    names = tuple(map(read_bot_name, bots))
    if len(names) not in (1, start.seats):
        raise BadInput("bot_count", bots=len(names), seats=start.seats)
    return names * (start.seats // len(names))


def plan_variants(
    board: BoardModel, options: Json, bots: Sequence[str], changes: Sequence[Change] = ()
) -> tuple[Variant, ...]:
    """Where the options do not say how many play, several bots do."""

    def variant(change: Change) -> Variant:
        chosen = change.board or board
        seats = len(change.bots if len(change.bots) > 1 else bots)
        seating = ANALYST.of(board.game).options_for_seats(chosen, seats) if seats > 1 else {}
        start = game_named(board.game).start(chosen, seating | options | change.options)
        seated, settled = seat_bots(start, change.bots or bots), start.options.to_json()
        changed = {
            "board": change.board_choice,
            "bot": ",".join(seated[: len(change.bots)]),
            **{key: spell_value(settled[key]) for key in change.options},
        }
        return Variant(start, seated, tuple(entry for entry in changed.items() if entry[1]))

    return tuple(map(variant, (Change({}), *changes)))


def spell(options: Mapping[str, object]) -> str:
    """Options as they are typed on the command line."""
    return " ".join(f"{key}={spell_value(value)}" for key, value in options.items())


def spell_value(value: object) -> str:
    return ",".join(map(spell_value, value)) if isinstance(value, list) else str(value).lower()
