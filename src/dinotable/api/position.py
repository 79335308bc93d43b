"""The `Position` that programs and users' bots see, which is the same class for both games."""

from __future__ import annotations

from random import Random
from typing import Any

from dinotable import art, bots
from dinotable.api.arguments import generator, text, whole, wrong_kind
from dinotable.art.positions import position_in_letters
from dinotable.core import game as referee
from dinotable.core.errors import IllegalMove, check_one_of
from dinotable.core.game import game_named
from dinotable.core.streams import kernel_seed

LISTED_AIMS = range(0, 360, 15)
PLAYOUTS_AT_ONCE = 20_000
"""Compiled code ignores Ctrl-C, so it returns after this many."""


class Position:
    """One moment of a game. It is immutable and hashable. Get the first from `Game`."""

    __slots__ = ("_inner",)

    def __init__(self, inner: referee.Position) -> None:
        if not hasattr(inner, "describe"):
            raise wrong_kind("position", inner, "position")
        self._inner = inner

    @property
    def game(self) -> str:
        """`dizzy` or `rallye`."""
        return self._inner.board.game

    @property
    def board(self) -> dict[str, Any]:
        """A copy of the board, as its file has it."""
        return self._inner.board.to_json()

    @property
    def options(self) -> dict[str, Any]:
        return self._inner.options.to_json()

    @property
    def seats(self) -> int:
        return self._inner.seats

    @property
    def seat(self) -> int | None:
        """Whose turn it is, from 0. None before the deal and after the end."""
        return self._inner.seat

    @property
    def next(self) -> str:
        """What is due: `move` or `aim` from a player, `deal`, `roll` or `run`, or `over`."""
        return self._inner.next.value

    @property
    def dice(self) -> tuple[int, ...]:
        """The numbers that are still to be played."""
        return self._inner.numbers

    @property
    def pieces(self) -> dict[str, Any]:
        """Where everything is, as `dinotable replay --json` prints it under `position`."""
        return self._inner.describe()

    @property
    def result(self) -> dict[str, Any] | None:
        """None until the game is over."""
        return self._inner.result

    @property
    def over(self) -> bool:
        return self._inner.next is referee.Kind.OVER

    @property
    def legal_moves(self) -> list[str]:
        """What the player may choose. Any aim is legal, and one in every 15 degrees is listed."""
        if self._inner.next is referee.Kind.AIM:
            return [f"aim {degrees}" for degrees in LISTED_AIMS]
        return [str(move) for move in game_named(self.game).legal_moves(self._inner)]

    def after(self, move: str) -> Position:
        """The position that a move leads to, be it a player's or chance's."""
        rules = game_named(self.game)
        return Position(rules.play(self._inner, rules.parse_move(text("move", move)))[0])

    def ask(self, bot: str = "careful", random: Random | None = None) -> str:
        """What `random`, `careful` or `expert` would play. Without a generator, luck is fresh."""
        name = text("bot", bot).strip().lower()
        check_one_of("bot", name, bots.BOT_NAMES)
        random = Random() if random is None else generator("random", random)
        self._check_due(not self._inner.next.is_chance)
        return str(bots.choose(self.game, self._inner, random, bots.NOBODY, name))

    def chance(self, random: Random) -> str:
        """Deal, roll or let the toy run, whichever is due, and return that move."""
        random = generator("random", random)
        self._check_due(self._inner.next.is_chance)
        return str(game_named(self.game).chance(self._inner, random).move)

    def roll_odds(self) -> dict[str, float]:
        """Where a roll is due, each that can come with its probability."""
        self._check_due(self._inner.next is referee.Kind.ROLL)
        odds = game_named(self.game).roll_odds(self._inner)
        return {str(roll): float(share) for roll, share in odds.items()}

    def win_chances(self, *, games: int = 2000, seed: int = 1) -> list[float]:
        """Each seat's share of wins when `careful` plays on from here so many times.

        A game that is stopped at the limit of moves is a draw, which all seats share equally.
        """
        playouts, seed = range(whole("games", games, least=1)), kernel_seed(whole("seed", seed))
        estimate = bots.Estimate([0] * self.seats, 0)
        for first in playouts[::PLAYOUTS_AT_ONCE]:
            some = playouts[first : first + PLAYOUTS_AT_ONCE]
            chances = bots.winning_chances(self.game, self._inner, seed, some)
            estimate = estimate.pooled_with(bots.Estimate(chances, len(some)))
        return estimate.chances

    def svg(self) -> str:
        """The picture that a notebook shows."""
        return art.draw_position(self._inner)

    _repr_svg_ = svg

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._inner == other._inner

    def __hash__(self) -> int:
        return hash(self._inner)

    def __repr__(self) -> str:
        return f"<{self.game}, {self._due()}: {self._inner}>"

    def __str__(self) -> str:
        return f"{position_in_letters(self._inner)}\n{self._due()}"

    def _check_due(self, is_due: bool) -> None:
        if self.over:
            raise IllegalMove("game_over")
        if not is_due:
            raise IllegalMove("not_due", due=self.next)

    def _due(self) -> str:
        if self.seat is None:
            return f"over, {self.result}" if self.result else self.next
        return " ".join(map(str, ("seat", self.seat, "to", self.next, *self.dice)))


def as_refereed(position: Position) -> referee.Position:
    """For our own layers above. It is no part of the public API."""
    return position._inner
