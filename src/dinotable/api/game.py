"""A game in progress, for programs. Chance plays by itself, so a player is always to move."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import Any, Self

from dinotable.api import arguments
from dinotable.api.arguments import Board, first_position, whole
from dinotable.api.players import Bot, load_bot, read_bot
from dinotable.api.position import Position
from dinotable.core.errors import IllegalMove
from dinotable.core.files import read_file, write_file
from dinotable.core.game import game_named
from dinotable.core.streams import new_seed, stream
from dinotable.records.record import (
    RECORD_LIMIT,
    Entry,
    Moment,
    decode_record,
    read_record,
    write_record,
)


class Game:
    """`Game("rallye", board="short", seed=1, level="super")`

    `board` is a shipped board's name, a file's path, or a board's JSON. Other keywords are the
    game's options. The same seed brings the same dice, and without one they are fresh.
    """

    def __init__(
        self,
        game: str,
        *,
        board: Board = "full",
        seed: int | None = None,
        **options: Any,
    ) -> None:
        start = first_position(game, board, options)
        self._begin([Moment(game_named(start.board.game), start)], seed)

    @classmethod
    def load(cls, file: str | PathLike[str], *, seed: int | None = None) -> Self:
        """From a record's file. If chance is due at its end, that is played."""
        text = decode_record(read_file(arguments.path("file", file), RECORD_LIMIT))
        return cls.from_record(text, seed=seed)

    @classmethod
    def from_record(cls, text: str, *, seed: int | None = None) -> Self:
        game = cls.__new__(cls)
        game._begin(list(read_record(arguments.text("text", text))), seed)
        return game

    @property
    def position(self) -> Position:
        return Position(self._moments[-1].position)

    @property
    def history(self) -> list[Position]:
        """The first position, and the one after each of `moves`."""
        return [Position(moment.position) for moment in self._moments]

    @property
    def moves(self) -> list[str]:
        """All so far, those of chance included."""
        return [str(moment.move) for moment in self._moments[1:]]

    @property
    def legal_moves(self) -> list[str]:
        return self.position.legal_moves

    @property
    def result(self) -> dict[str, Any] | None:
        return self.position.result

    @property
    def over(self) -> bool:
        return self.position.over

    def play(self, move: str) -> None:
        """Make a move. One that is refused changes nothing."""
        self._moments.append(self._moments[-1].after(Entry(arguments.text("move", move))))
        self._let_chance_play()

    def undo(self) -> None:
        """Take back the last choice, and the chance that followed it. The dice stay the same."""
        for ply in reversed(range(len(self._moments) - 1)):
            if not self._moments[ply].position.next.is_chance:
                del self._moments[ply + 1 :]
                self._chances = _chances_in(self._moments)
                return
        raise IllegalMove("nothing_to_take_back")

    def fork(self, moves: int, *, seed: int | None = None) -> Self:
        """A new game from the first so many of `self.moves`. Without a seed its dice are fresh."""
        kept = whole("moves", moves, least=0, most=len(self._moments) - 1)
        game = type(self).__new__(type(self))
        game._begin(self._moments[: kept + 1], seed)
        return game

    def ask(self, bot: str | Bot | type[Any] = "careful") -> str:
        """What `random`, `careful`, `expert` or a bot of one's own would play."""
        if self.over:
            raise IllegalMove("game_over")
        position = self._moments[-1].position
        random = stream(self._seed, "computer", len(self._moments) - 1)
        return str(load_bot(read_bot("bot", bot))(position, random))

    def record(self) -> str:
        """The text that `save` writes."""
        first, *others = self._moments
        entries = (Entry(str(moment.move), moment.film) for moment in others)
        return write_record(first.game, first.position, entries)

    def save(self, file: str | PathLike[str]) -> None:
        """As a record, which the page can import."""
        write_file(arguments.path("file", file), self.record().encode())

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _moments=list(self._moments))
        return twin

    def __repr__(self) -> str:
        return f"<Game after {len(self._moments) - 1} moves, at {self.position!r}>"

    def __str__(self) -> str:
        return str(self.position)

    def _repr_svg_(self) -> str:
        return self.position.svg()

    def _begin(self, moments: Sequence[Moment], seed: int | None) -> None:
        self._inherited, self._moments = tuple(moments), list(moments)
        self._seed = new_seed() if seed is None else whole("seed", seed)
        self._chances = _chances_in(moments)
        self._let_chance_play()

    def _let_chance_play(self) -> None:
        while (last := self._moments[-1]).position.next.is_chance:
            self._moments.append(self._inherited_next() or self._draw(last))
            self._chances += 1

    def _inherited_next(self) -> Moment | None:
        """The dice of a record or a fork are not this seed's, yet must come again after undo."""
        ply, pairs = len(self._moments), zip(self._moments, self._inherited, strict=False)
        if ply < len(self._inherited) and all(now.move == then.move for now, then in pairs):
            return self._inherited[ply]
        return None

    def _draw(self, last: Moment) -> Moment:
        move, film = last.game.chance(last.position, stream(self._seed, "chance", self._chances))
        return last.after(Entry(str(move), film))


def _chances_in(moments: Sequence[Moment]) -> int:
    return sum(moment.position.next.is_chance for moment in moments[:-1])
