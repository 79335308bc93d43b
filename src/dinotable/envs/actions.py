"""The referee's moves as numbered actions, without any compiled code.

A move is built from several actions, so that action spaces stay small. Each game subclasses
`BasePartialMove` as `PartialMove` in its `envs/actions.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, Self

from dinotable.api import position as public
from dinotable.api.arguments import wrong_kind
from dinotable.core.errors import IllegalMove, quote
from dinotable.core.game import Move, Position, game_named
from dinotable.core.parts import Part

MOST_STEPS = 10_000
"""After this many an episode is truncated, unless `max_episode_steps` says otherwise."""


class BasePartialMove(ABC):
    """A position with the part of a move that is chosen so far. Immutable and hashable.

    Each move on offer is reached by exactly one sequence of actions, and there are no dead ends.
    """

    NAMES: ClassVar[tuple[str, ...]]
    """One for each action, the same on any board."""
    LONGEST: ClassVar[int]
    """The most actions that one move takes."""
    position: Position

    @abstractmethod
    def legal_actions(self) -> list[int]:
        """Ascending. There are none while chance is due, or when the game is over."""

    @abstractmethod
    def action_name(self, action: int) -> str:
        """What a legal action means here, or the fixed name of any other."""

    @abstractmethod
    def _after(self, action: int) -> Self | Move: ...

    @staticmethod
    def nearest(move: Move) -> Move:
        """For a legal move, the most similar that actions can play."""
        return move

    def step(self, action: int) -> Self | Move:
        """Add a legal action. This gives a longer partial move, or the finished move."""
        if action not in (legal := self.legal_actions()):
            raise illegal_action(action, legal)
        return self._after(int(action))


def illegal_action(action: object, legal: list[int]) -> IllegalMove:
    return IllegalMove("illegal_action", action=quote(action), legal=str(legal))


PARTIAL_MOVE = Part[type[BasePartialMove]]("envs.actions", "PartialMove")


def action_count(game: str) -> int:
    return len(PARTIAL_MOVE.of(game).NAMES)


def begin_move(game: str, position: Position) -> BasePartialMove:
    """The move that is due in this position, with no action chosen yet."""
    begin: Callable[..., BasePartialMove] = PARTIAL_MOVE.of(game)
    return begin(position)


def moves_from(partial: BasePartialMove) -> Iterator[tuple[Move, tuple[int, ...]]]:
    """Every move that this partial move can become, with the actions that finish it."""
    for action in partial.legal_actions():
        after = partial.step(action)
        if isinstance(after, BasePartialMove):
            yield from ((move, (action, *rest)) for move, rest in moves_from(after))
        else:
            yield after, (action,)


def actions_of(position: public.Position, move: str) -> tuple[int, ...]:
    """The actions that play a move, such as a bot's, from its beginning."""
    if not isinstance(position, public.Position):
        raise wrong_kind("position", position, "position")
    position.after(move)  # The referee says best what is wrong with a move.
    wanted = game_named(position.game).parse_move(move)
    return actions_reaching(public.as_refereed(position), wanted)


def actions_reaching(position: Position, move: Move) -> tuple[int, ...]:
    for reached, actions in moves_from(begin_move(position.board.game, position)):
        if reached == move:
            return actions
    raise IllegalMove("no_actions_for", move=quote(move))
