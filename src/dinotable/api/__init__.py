"""What `import dinotable` offers: a thin, stable front on the referee, with moves as text."""

from dinotable.api.game import Game
from dinotable.api.players import Bot
from dinotable.api.position import Position

__all__ = ["Bot", "Game", "Position"]
