"""The guided first game: a small board, and dice that are arranged to show each rule once."""

from dataclasses import dataclass

from dinotable.core.game import Json


@dataclass(frozen=True)
class Lesson:
    options: Json
    players: tuple[str, ...]
    opening: tuple[str | None, ...]
    """Chance's first moves. None leaves that one to chance."""
    refrain: tuple[str, ...]
    """Its moves from then on, over and over."""

    def arranged(self, chances: int) -> str | None:
        if chances < len(self.opening):
            return self.opening[chances]
        return self.refrain[(chances - len(self.opening)) % len(self.refrain)]
