"""What a game must provide to be an environment.

Its `envs/engine.py` has a `BatchEngine`, whose compiled code plays many games at once. For
OpenSpiel, its `envs/model.py` has a `GameModel`, which above all knows the odds of its chance.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate
from typing import Any, ClassVar, Generic, NamedTuple, Self

from numpy.typing import NDArray

from dinotable.api.arguments import first_position, text
from dinotable.core.game import Json, Move, P, Position, game_named
from dinotable.core.parts import Part
from dinotable.sim.compiler import Ints, kernel

Floats = NDArray[Any]
Flags = NDArray[Any]


class Rows(NamedTuple):
    """The inputs and outputs of one step. Each array has a row for each game."""

    states: Ints
    random_states: Ints
    waiting: Flags
    """Rows that are left as they are."""
    actions: Ints
    """A legal action to play, or a negative number for none."""
    observations: Floats
    masks: Ints
    seats: Ints
    """Who decides next."""
    over: Flags
    payoffs: Floats
    """By seat. Zero until the game is over."""


class Log(NamedTuple):
    """The moves of one call, for a record. Without lines, nothing is logged."""

    lines: Ints
    """For each move a state, and then the move as one integer."""
    used: Ints


@kernel
def log_move(log: Log, state: Ints, move: int) -> None:
    if log.used[0] < len(log.lines):
        for index in range(len(state)):
            log.lines[log.used[0], index] = state[index]
        log.lines[log.used[0], len(state)] = move
        log.used[0] += 1


class BatchEngine(ABC):
    """Plays games of one kind: the same board, the same options and the same bots."""

    GAME: ClassVar[str]
    AGENT_KEYWORDS: ClassVar[tuple[str, ...]] = ()
    """The environment's keywords that are no options, and go to `for_one_agent`."""

    start: Position
    first_state: Ints
    parts: dict[str, slice]
    """The observation's sections, by name."""
    agent_seat = 0
    """Whose payoff a single agent gets."""
    own_bots: Mapping[int, str] = {}
    """Users' bots, by seat. `play` stops where one is due."""
    _tables: Any
    _play: Callable[[Any, Rows, Log, int], None]

    def __init__(self, start: Position) -> None:
        self.start = start

    @classmethod
    def for_one_agent(cls, start: Any, keywords: Json) -> Self:
        """An engine for Gymnasium's single agent, who by default plays every seat."""
        return cls(start)

    @abstractmethod
    def move_of(self, state: Ints, move: int) -> Move:
        """The referee's move for a line of the log."""

    def play(self, rows: Rows, log: Log, viewer: int = -1) -> None:
        """Play each row's action, then chance and bots up to the next decision, and observe.

        `viewer` is the seat whose observation is wanted, if not that of the agent who is due.
        """
        self._play(self._tables, rows, log, viewer)

    @property
    def observation_size(self) -> int:
        return int(max(part.stop for part in self.parts.values()))


ENGINE = Part[type[BatchEngine]]("envs.engine", "Engine")


def engine_for_all_seats(game: str, keywords: Json) -> BatchEngine:
    """From an environment's keywords, an engine that has an agent in every seat."""
    return ENGINE.of(game_named(text("game", game)).name)(_start(game, keywords))


def engine_for_one_agent(game: str, keywords: Json) -> BatchEngine:
    """From an environment's keywords, an engine that has a single agent."""
    kind = ENGINE.of(game_named(text("game", game)).name)
    return kind.for_one_agent(_start(game, keywords, kind.AGENT_KEYWORDS), keywords)


def _start(game: str, keywords: Json, others: Collection[str] = ()) -> Position:
    return first_position(game, keywords.get("board", "full"), keywords, ("board", *others))


def sections(sizes: Mapping[str, int]) -> dict[str, slice]:
    """Lay out named parts of these sizes one after another."""
    ends = accumulate(sizes.values())
    return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}


Drawn = tuple[int, ...]
"""The outcomes drawn so far for a chance move that takes several, such as a deal."""
Observe = Callable[[Any, Drawn, int, Ints, Any], None]
"""Takes the position, the actions so far, the viewer and the mask, and fills in the observation."""


class GameModel(ABC, Generic[P]):
    """Each game has one, as `MODEL` in its `envs/model.py`."""

    TITLE: ClassVar[str]
    SEATS: ClassVar[range]
    COOPERATIVE: ClassVar[bool]
    """If so, all get the same return, from 0 to 1. If not, returns lie within ±1 and sum to 0."""
    OUTCOMES: ClassVar[int]
    """Every outcome of chance has a number below this."""

    @abstractmethod
    def longest(self, start: P) -> int:
        """The most actions in a game, those of chance included."""

    @abstractmethod
    def details(self, position: P) -> str:
        """Whatever else matters that `str(position)`, the seat and the dice do not say."""

    @abstractmethod
    def returns(self, position: P) -> list[float]:
        """Each seat's return in a finished game."""

    @abstractmethod
    def odds(self, position: P, drawn: Drawn) -> Mapping[int, float]:
        """The probability of each possible outcome, in ascending order of their numbers."""

    @abstractmethod
    def move(self, position: P, drawn: Drawn) -> Move | None:
        """The referee's move for these outcomes, or None if more must be drawn."""

    @abstractmethod
    def outcome_name(self, position: P, outcome: int) -> str: ...

    @abstractmethod
    def observer(self, start: P) -> tuple[dict[str, slice], Observe]:
        """The observation's sections, and a function that fills it as the other environments do."""


MODEL = Part[GameModel[Any]]("envs.model", "MODEL")
